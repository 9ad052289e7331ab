#include "learn/lessons/sampling/tw-aliasing-figure.h"
#include "learn/lessons/sampling/tw-resolution-figure.h"
#include "learn/tw-exercise.h"
#include "learn/tw-lesson-sound.h"

#include <glib/gi18n.h>

enum {
  TOP_FREQUENCY = 24,
  MAX_RATE = 48,
  SHORT_FRAME = 32,
  LOWER_TONE = 8
};

#define HERTZ_PER_CYCLE 110 /* for Hear, so that one cycle a frame sounds as a low A */
#define BEATING_HZ 440
#define BEATS_PER_BIN 4

typedef struct {
  double frequency, phase, rate, n_frames, distance;
} State;

static void adapt_rate(const TwSceneContext *context, TwControl *control) {
  if (!context->is_preset && context->signal)
    control->max = MAX(context->signal->size, control->min);
}

static const TwControl frequency = {TW_CONTROL("frequency", N_("Tone’s frequency"), frequency),
                                    .max = TOP_FREQUENCY,
                                    .step = 1,
                                    .digits = 2,
                                    .speed = 0.7,
                                    .animates_steps = TRUE,
                                    .adapt = tw_control_for_preset};
static const TwControl rate = {TW_CONTROL("rate", N_("Samples a frame"), rate),
                               .min = 2,
                               .max = MAX_RATE,
                               .step = 1,
                               .speed = 3,
                               .adapt = adapt_rate};
static const TwControl phase = {TW_PHASE_CONTROL, .adapt = tw_control_for_preset};
static const TwControl n_frames = {TW_CONTROL("stretch", N_("Length, in frames"), n_frames),
                                   .min = 1,
                                   .max = TW_RESOLUTION_MAX_FRAMES,
                                   .step = 1,
                                   .digits = 2,
                                   .speed = 0.5,
                                   .animates_steps = TRUE};
static const TwControl distance = {TW_CONTROL("distance", N_("Bins between the tones"), distance),
                                   .min = 0.1,
                                   .max = 2,
                                   .step = 0.05,
                                   .digits = 2,
                                   .adapt = tw_control_for_preset};

static void prepare_aliasing(const TwSceneContext *context, TwSignalSpec *spec) {
  spec->size = MIN(spec->size, TW_ALIASING_MAX_SIZE);
}

static gpointer compute_aliasing(const TwSceneContext *context, GCancellable *cancellable,
                                 GError **error) {
  const State *state = context->state;
  int samples = tw_control_get_in(&rate, context);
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
  return (TwAliasingFigure){.idea = context->idea, .model = model, .top_frequency = top + 1};
}

TW_DEFINE_FIGURE(aliasing, aliasing_figure)

static void tabulate_aliasing(const TwSceneContext *context, TwTable *table) {
  const TwAliasingModel *model = context->model;
  for (int n = 0; n < model->rate; n++)
    tw_scene_add_point(table, "sample", n, tw_aliasing_model_get_sample(model, n));
  for (int i = 0; i <= TW_ALIASING_STEPS; i++) {
    double n = (double)i * model->rate / TW_ALIASING_STEPS;
    tw_scene_add_point(table, "true_wave", n, model->wave[i]);
    tw_scene_add_point(table, "alias_wave", n, model->alias_wave[i]);
  }
  for (size_t i = 0; i < model->n_partials; i++)
    tw_scene_add_point(table, "alias", model->partials[i].frequency,
                       fabs(model->partials[i].alias));
}

static gboolean drag_tone(const TwSceneContext *context, const TwTheme *theme, TwRect bounds,
                          const TwPointer *pointer) {
  TwAliasingFigure figure = aliasing_figure(context);
  double picked = 0;
  if (!context->is_preset || !tw_aliasing_figure_pick(theme, bounds, &figure, pointer, &picked))
    return FALSE;
  tw_control_set(&frequency, context->state, picked);
  return TRUE;
}

/* The three strongest partials, and then their aliases. */
static TwSource *hear_aliases(const TwSceneContext *context, GError **error) {
  const TwAliasingModel *model = context->model;
  TwWave sounds[2][TW_LESSON_MAX_WAVES] = {0};
  for (size_t i = 0; i < MIN(model->n_partials, TW_LESSON_MAX_WAVES); i++) {
    const TwPartial *partial = &model->partials[i];
    double frequencies[] = {fabs(partial->frequency), fabs(partial->alias)};
    /* At the Nyquist frequency, the samples keep only the cosine. */
    double amplitudes[] = {cabs(partial->coefficient), 2 * frequencies[1] == model->rate
                                                           ? fabs(creal(partial->coefficient))
                                                           : cabs(partial->coefficient)};
    for (int turn = 0; turn < 2; turn++)
      sounds[turn][i] =
          tw_cosine(HERTZ_PER_CYCLE * frequencies[turn], frequencies[turn] ? amplitudes[turn] : 0);
  }
  return tw_sound_new_from_waves(sounds, 2, 1.2);
}

static TwSource *hear_beats(const TwSceneContext *context, GError **error) {
  if (!context->is_preset)
    return tw_scene_hear_signal(context, error);
  double beats = BEATS_PER_BIN * ((const State *)context->state)->distance;
  TwWave tones[1][TW_LESSON_MAX_WAVES] = {
      {tw_cosine(BEATING_HZ, 0.5), tw_cosine(BEATING_HZ + beats, 0.5)}};
  return tw_sound_new_from_waves(tones, 1, 3);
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
  return (TwResolutionFigure){.idea = context->idea,
                              .model = context->model,
                              .hides_answers = context->hides_answers,
                              .tones = context->signal->spec.waves,
                              .n_tones = context->is_preset ? 2 : 0};
}

TW_DEFINE_FIGURE(resolution, resolution_figure)

static gboolean drag_upper_tone(const TwSceneContext *context, const TwTheme *theme, TwRect bounds,
                                const TwPointer *pointer) {
  TwResolutionFigure figure = resolution_figure(context);
  double picked = 0;
  if (!context->is_preset || !tw_resolution_figure_pick(theme, bounds, &figure, pointer, &picked))
    return FALSE;
  tw_control_set(&distance, context->state, picked - LOWER_TONE);
  return TRUE;
}

static void tabulate_resolution(const TwSceneContext *context, TwTable *table) {
  const TwResolutionModel *model = context->model;
  for (size_t i = 0; i <= model->span * TW_RESOLUTION_STEPS_PER_BIN; i++) {
    double cycles = model->first_bin + (double)i / TW_RESOLUTION_STEPS_PER_BIN;
    tw_scene_add_point(table, "padded", cycles, model->padded.curve[i]);
    tw_scene_add_point(table, "longer", cycles, model->longer.curve[i]);
  }
}

static TwProblem pose_aliasing(int variant) {
  int samples = 12 + 2 * variant, tone = samples - 1 - variant % 2 - variant / 2;
  return (TwProblem){.numbers = {tone, samples},
                     .given = {{"rate", samples}, {"frequency", tone}},
                     .answer = samples - tone,
                     .mistake = tone - samples / 2.0};
}

static double measure_aliasing(const TwSceneContext *context, const TwProblem *problem) {
  return fabs(((const TwAliasingModel *)context->model)->partials[0].alias);
}

static const TwExercise aliasing_exercise = {
    .question = N_(
        "A tone of $1 cycles a frame is sampled $2 times a frame. How many cycles has its alias?"),
    .hint = N_("The tone folds back from the Nyquist frequency. It does not start again from 0."),
    .solution = N_("It is as far below the Nyquist frequency as the tone is above: $2 − $1 = $0."),
    .n_variants = 6,
    .pose = pose_aliasing,
    .measure = measure_aliasing,
    .tolerance = 0.01,
};

static const TwScene aliasing_scene = {
    .name = "aliasing",
    .title = N_("Aliasing"),
    TW_SCENE_IDEAS(
        N_("{Samples|sample} say nothing of what happens between them. Press Play: as the tone "
           "gets faster, a slower wave begins to fit the same dots."),
        N_("Below half the {sample rate}, the {Nyquist} frequency, every tone has samples of its "
           "own. A faster one folds back, and gives exactly the samples of its {alias}."),
        N_("No transform can tell the two apart. Exactly at the Nyquist frequency the {phase} "
           "decides: a cosine’s samples alternate, and a sine’s are all zero.")),
    TW_SCENE_CUES({2, {"frequency", 13}}),
    .exercise = &aliasing_exercise,
    .make_sound = hear_aliases,
    .sound_label = N_("Hear the Tone, Then Its Alias"),
    TW_SCENE_STATE(.frequency = 3, .rate = 16),
    TW_SCENE_CONTROLS(&frequency, &rate, &phase),
    .prepare_signal = prepare_aliasing,
    TW_SCENE_FIGURE(aliasing, compute_aliasing, tw_aliasing_model_free),
    .handle_pointer = drag_tone,
    .chosen_signal_exercise =
        N_("Take more and more samples. How many does this wave need before nothing folds back?"),
};

static TwProblem pose_resolution(int variant) {
  double apart = variant % 2 ? 0.25 : 0.4;
  int times = 3 + variant;
  return (TwProblem){.numbers = {apart, times},
                     .given = {{"distance", apart}, {"stretch", times}},
                     .answer = apart * times,
                     .mistake = apart / times};
}

static double measure_resolution(const TwSceneContext *context, const TwProblem *problem) {
  const TwResolutionModel *model = context->model;
  const TwWave *tones = context->signal->spec.waves;
  return (tones[1].frequency - tones[0].frequency) * model->length / context->signal->size;
}

static const TwExercise resolution_exercise = {
    .question = N_("Two tones are $1 bins apart. The frame is made $2 times as long. How many bins "
                   "apart are they now?"),
    .hint = N_("A longer frame has narrower bins, so more of them fit between the tones."),
    .solution = N_("Each tone makes $2 times as many cycles in the frame: $1 × $2 = $0."),
    .n_variants = 6,
    .pose = pose_resolution,
    .measure = measure_resolution,
    .tolerance = 0.01,
};

static const TwScene resolution_scene = {
    .name = "resolution",
    .title = N_("Resolution"),
    TW_SCENE_IDEAS(
        N_("Two close tones make one peak. Would more {bins|bin} part them? Step forward to pad "
           "the frame with zeros: the same curve is only sampled more finely."),
        N_("Taking more of the signal makes the curve itself sharper. The longer frame also shows "
           "the {beats|beat}: close tones swell and fade as they drift in and out of step."),
        N_("To tell two tones apart, the frame must last about one beat: until one has gained a "
           "cycle on the other.")),
    TW_SCENE_CUES({2, {"stretch", 2}}),
    .handle_pointer = drag_upper_tone,
    .sound_label = N_("Hear the Beats"),
    .exercise = &resolution_exercise,
    .make_sound = hear_beats,
    TW_SCENE_STATE(.n_frames = 1, .distance = 0.5),
    TW_SCENE_CONTROLS(&n_frames, &distance),
    .prepare_signal = prepare_resolution,
    TW_SCENE_FIGURE(resolution, compute_resolution, tw_resolution_model_free),
    .chosen_signal_exercise =
        N_("Lengthen both frames. Does the strongest peak only get narrower, or does "
           "it split in two?"),
};

const TwLesson tw_sampling_lesson = {
    .title = N_("Sampling and Resolution"),
    TW_LESSON_SCENES(&aliasing_scene, &resolution_scene),
};
