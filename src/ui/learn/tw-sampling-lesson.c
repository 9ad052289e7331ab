#include "learn/tw-aliasing-figure.h"
#include "learn/tw-resolution-figure.h"
#include "ui/learn/tw-lesson.h"

#include <glib/gi18n.h>

enum {
  TOP_FREQUENCY = 24,
  MAX_RATE = 48,
  SHORT_FRAME = 32,
  LOWER_TONE = 8
};

typedef struct {
  double frequency, rate, stretch, distance;
} State;

static void adapt_rate(const TwSceneContext *context, TwControl *control) {
  if (!context->is_preset && context->signal)
    control->max = MAX(context->signal->size, control->min);
}

static const TwControl frequency = {"frequency",
                                    N_("Tone’s frequency"),
                                    offsetof(State, frequency),
                                    .max = TOP_FREQUENCY,
                                    .step = 1,
                                    .digits = 2,
                                    .speed = 0.7,
                                    .glides = TRUE,
                                    .adapt = tw_control_for_preset};
static const TwControl rate = {"rate",     N_("Samples a frame"), offsetof(State, rate),
                               .min = 2,   .max = MAX_RATE,       .step = 1,
                               .speed = 3, .adapt = adapt_rate};
static const TwControl stretch = {"stretch",
                                  N_("Length, in frames"),
                                  offsetof(State, stretch),
                                  .min = 1,
                                  .max = TW_RESOLUTION_MAX_STRETCH,
                                  .step = 1,
                                  .digits = 2,
                                  .speed = 0.5,
                                  .glides = TRUE};
static const TwControl distance = {"distance",
                                   N_("Bins between the tones"),
                                   offsetof(State, distance),
                                   .min = 0.1,
                                   .max = 2,
                                   .step = 0.05,
                                   .digits = 2,
                                   .adapt = tw_control_for_preset};

static void prepare_aliasing(const TwSceneContext *context, TwRecipe *recipe) {
  recipe->size = MIN(recipe->size, TW_ALIASING_MAX_SIZE);
}

static gpointer compute_aliasing(const TwSceneContext *context, GCancellable *cancellable,
                                 GError **error) {
  const State *state = context->state;
  TwControl range = tw_control_adapt(&rate, context);
  int samples = tw_control_get(&range, state);
  return context->is_preset ? tw_aliasing_new_for_tone(state->frequency, samples)
                            : tw_aliasing_new(context->signal, samples, cancellable, error);
}

static TwAliasingFigure aliasing_figure(const TwSceneContext *context) {
  const TwAliasing *aliasing = context->model;
  const TwPartial *partials = aliasing->partials;
  double top = TOP_FREQUENCY;
  for (size_t i = 0; i < aliasing->n_partials; i++)
    if (cabs(partials[i].coefficient) > 0.01 * cabs(partials[0].coefficient))
      top = MAX(top, partials[i].frequency);
  return (TwAliasingFigure){aliasing, top + 1};
}

TW_DEFINE_FIGURE(aliasing, aliasing_figure)

static gboolean point_at_tone(const TwSceneContext *context, const TwTheme *theme, TwRect bounds,
                              const TwPointer *pointer) {
  TwAliasingFigure figure = aliasing_figure(context);
  double picked = 0;
  if (!context->is_preset || !tw_aliasing_figure_pick(theme, bounds, &figure, pointer, &picked))
    return FALSE;
  tw_control_set(&frequency, context->state, picked);
  return TRUE;
}

static void prepare_resolution(const TwSceneContext *context, TwRecipe *recipe) {
  const State *state = context->state;
  if (context->is_preset) {
    *recipe = (TwRecipe){
        .size = SHORT_FRAME,
        .voices = {tw_cosine(LOWER_TONE, 1), tw_cosine(LOWER_TONE + state->distance, 1)}};
    /* In step at the middle of the short frame, where they look most like one tone. */
    recipe->voices[1].phase -= G_PI * state->distance;
  }
  recipe->size = MIN(recipe->size, TW_RESOLUTION_MAX_SIZE);
  recipe->extra_frames = TW_RESOLUTION_MAX_STRETCH - 1;
}

static gpointer compute_resolution(const TwSceneContext *context, GCancellable *cancellable,
                                   GError **error) {
  const State *state = context->state;
  return tw_resolution_new(context->signal, state->stretch, cancellable, error);
}

static TwResolutionFigure resolution_figure(const TwSceneContext *context) {
  return (TwResolutionFigure){context->model, context->signal->recipe.voices,
                              context->is_preset ? 2 : 0};
}

TW_DEFINE_FIGURE(resolution, resolution_figure)

static const TwScene aliasing_scene = {
    "aliasing",
    N_("Aliasing"),
    N_("Samples say nothing of what happens between them. Up to half the sample rate, the Nyquist "
       "frequency, every tone has samples of its own. A faster tone gives exactly the samples of a "
       "slower one, its alias, and no transform can tell the two apart."),
    N_("Play, and watch the tone pass the Nyquist frequency and fold back. What do the samples "
       "look like when it reaches the sample rate?"),
    TW_SCENE_STATE(.frequency = 3, .rate = 16),
    TW_SCENE_CONTROLS(&frequency, &rate),
    prepare_aliasing,
    compute_aliasing,
    (GDestroyNotify)tw_aliasing_free,
    draw_aliasing,
    describe_aliasing,
    .point = point_at_tone,
    .own_exercise =
        N_("Take more and more samples. How many does this wave need before nothing folds back?"),
};

static const TwScene resolution_scene = {
    "resolution",
    N_("Resolution"),
    N_("There are two ways to get more bins. Padding the frame with zeros samples the same curve "
       "more finely, but adds no knowledge. Listening for longer makes the curve itself sharper. "
       "To tell two tones apart, the frame must last until one has gained about a cycle on the "
       "other."),
    N_("Lengthen both frames until one of them shows two peaks. Halve the distance between the "
       "tones: how long must it be now?"),
    TW_SCENE_STATE(.stretch = 1, .distance = 0.5),
    TW_SCENE_CONTROLS(&stretch, &distance),
    prepare_resolution,
    compute_resolution,
    (GDestroyNotify)tw_resolution_free,
    draw_resolution,
    .describe = describe_resolution,
    .own_exercise = N_("Lengthen both frames. Does the strongest peak only get narrower, or does "
                       "it split in two?"),
};

const TwLesson tw_sampling_lesson = {N_("Sampling and Resolution"),
                                     TW_LESSON_SCENES(&aliasing_scene, &resolution_scene)};
