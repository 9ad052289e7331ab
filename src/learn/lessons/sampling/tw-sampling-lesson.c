#include "learn/lessons/sampling/tw-aliasing-figure.h"
#include "learn/lessons/sampling/tw-resolution-figure.h"
#include "learn/tw-lesson.h"

#include <glib/gi18n.h>

enum {
  TOP_FREQUENCY = 24,
  MAX_RATE = 48,
  SHORT_FRAME = 32,
  LOWER_TONE = 8
};

typedef struct {
  double frequency, phase, rate, n_frames, distance;
} State;

static void adapt_rate(const TwSceneContext *context, TwControl *control) {
  if (!context->is_preset && context->signal)
    control->max = MAX(context->signal->size, control->min);
}

static const TwControl frequency = {
    .name = "frequency",
    .label = N_("Tone’s frequency"),
    .offset = offsetof(State, frequency),
    .max = TOP_FREQUENCY,
    .step = 1,
    .digits = 2,
    .speed = 0.7,
    .animates_steps = TRUE,
    .adapt = tw_control_for_preset,
};
static const TwControl rate = {
    .name = "rate",
    .label = N_("Samples a frame"),
    .offset = offsetof(State, rate),
    .min = 2,
    .max = MAX_RATE,
    .step = 1,
    .speed = 3,
    .adapt = adapt_rate,
};
static const TwControl phase = {
    .name = "phase",
    .label = N_("Phase, in degrees"),
    .offset = offsetof(State, phase),
    .min = -180,
    .max = 180,
    .step = 15,
    .adapt = tw_control_for_preset,
};
static const TwControl n_frames = {
    .name = "stretch",
    .label = N_("Length, in frames"),
    .offset = offsetof(State, n_frames),
    .min = 1,
    .max = TW_RESOLUTION_MAX_FRAMES,
    .step = 1,
    .digits = 2,
    .speed = 0.5,
    .animates_steps = TRUE,
};
static const TwControl distance = {
    .name = "distance",
    .label = N_("Bins between the tones"),
    .offset = offsetof(State, distance),
    .min = 0.1,
    .max = 2,
    .step = 0.05,
    .digits = 2,
    .adapt = tw_control_for_preset,
};

static void prepare_aliasing(const TwSceneContext *context, TwSignalSpec *spec) {
  spec->size = MIN(spec->size, TW_ALIASING_MAX_SIZE);
}

static gpointer compute_aliasing(const TwSceneContext *context, GCancellable *cancellable,
                                 GError **error) {
  const State *state = context->state;
  TwControl range = tw_control_adapt(&rate, context);
  int samples = tw_control_get(&range, state);
  return context->is_preset
             ? tw_aliasing_model_new_for_tone(state->frequency, state->phase, samples)
             : tw_aliasing_model_new(context->signal, samples, cancellable, error);
}

static TwAliasingFigure aliasing_figure(const TwSceneContext *context) {
  const TwAliasingModel *model = context->model;
  const TwPartial *partials = model->partials;
  double top = TOP_FREQUENCY;
  for (size_t i = 0; i < model->n_partials; i++)
    if (cabs(partials[i].coefficient) > 0.01 * cabs(partials[0].coefficient))
      top = MAX(top, partials[i].frequency);
  return (TwAliasingFigure){.model = model, .top_frequency = top + 1};
}

TW_DEFINE_FIGURE(aliasing, aliasing_figure)

static gboolean drag_tone(const TwSceneContext *context, const TwTheme *theme, TwRect bounds,
                          const TwPointer *pointer) {
  TwAliasingFigure figure = aliasing_figure(context);
  double picked = 0;
  if (!context->is_preset || !tw_aliasing_figure_pick(theme, bounds, &figure, pointer, &picked))
    return FALSE;
  tw_control_set(&frequency, context->state, picked);
  return TRUE;
}

static void prepare_resolution(const TwSceneContext *context, TwSignalSpec *spec) {
  const State *state = context->state;
  if (context->is_preset) {
    *spec = (TwSignalSpec){
        .size = SHORT_FRAME,
        .waves = {tw_cosine(LOWER_TONE, 1), tw_cosine(LOWER_TONE + state->distance, 1)}};
    /* Put the tones in phase at the middle of the short frame, where they then look most like one.
     */
    spec->waves[1].phase -= G_PI * state->distance;
  }
  spec->size = MIN(spec->size, TW_RESOLUTION_MAX_SIZE);
  spec->extra_frames = TW_RESOLUTION_MAX_FRAMES - 1;
}

static gpointer compute_resolution(const TwSceneContext *context, GCancellable *cancellable,
                                   GError **error) {
  const State *state = context->state;
  return tw_resolution_model_new(context->signal, state->n_frames, cancellable, error);
}

static TwResolutionFigure resolution_figure(const TwSceneContext *context) {
  return (TwResolutionFigure){.model = context->model,
                              .tones = context->signal->spec.waves,
                              .n_tones = context->is_preset ? 2 : 0};
}

TW_DEFINE_FIGURE(resolution, resolution_figure)

static const TwScene aliasing_scene = {
    .name = "aliasing",
    .title = N_("Aliasing"),
    .text = N_(
        "Samples say nothing of what happens between them. Below half the sample rate, the Nyquist "
        "frequency, every tone has samples of its own. A faster tone gives exactly the samples of "
        "a "
        "slower one, its alias, and no transform can tell the two apart."),
    .exercise =
        N_("Play, and watch the tone pass the Nyquist frequency and fold back. What do the samples "
           "look like when it reaches the sample rate?"),
    TW_SCENE_STATE(.frequency = 3, .rate = 16),
    TW_SCENE_CONTROLS(&frequency, &rate, &phase),
    .prepare_signal = prepare_aliasing,
    .compute = compute_aliasing,
    .free_model = (GDestroyNotify)tw_aliasing_model_free,
    .draw = draw_aliasing,
    .describe = describe_aliasing,
    .handle_pointer = drag_tone,
    .chosen_signal_exercise =
        N_("Take more and more samples. How many does this wave need before nothing folds back?"),
};

static const TwScene resolution_scene = {
    .name = "resolution",
    .title = N_("Resolution"),
    .text = N_(
        "There are two ways to get more bins. Padding the frame with zeros samples the same curve "
        "more finely, but adds no knowledge. Listening for longer makes the curve itself sharper. "
        "To tell two tones apart, the frame must last until one has gained about a cycle on the "
        "other."),
    .exercise =
        N_("Lengthen both frames until one of them shows two peaks. Halve the distance between the "
           "tones: how long must it be now?"),
    TW_SCENE_STATE(.n_frames = 1, .distance = 0.5),
    TW_SCENE_CONTROLS(&n_frames, &distance),
    .prepare_signal = prepare_resolution,
    .compute = compute_resolution,
    .free_model = (GDestroyNotify)tw_resolution_model_free,
    .draw = draw_resolution,
    .describe = describe_resolution,
    .chosen_signal_exercise =
        N_("Lengthen both frames. Does the strongest peak only get narrower, or does "
           "it split in two?"),
};

const TwLesson tw_sampling_lesson = {
    .title = N_("Sampling and Resolution"),
    TW_LESSON_SCENES(&aliasing_scene, &resolution_scene),
};
