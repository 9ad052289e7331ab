#include "learn/lessons/leakage/tw-leakage-figure.h"
#include "learn/tw-exercise.h"
#include "learn/tw-lesson-sound.h"

#include <glib/gi18n.h>

enum {
  PRESET_SIZE = 256
};

typedef struct {
  double frequency, beta, weak_distance, weak_level;
} State;

static const TwControl frequency = {TW_CONTROL("frequency", N_("Tone’s frequency"), frequency),
                                    .min = 2,
                                    .max = 12,
                                    .step = 0.25,
                                    .digits = 2,
                                    .speed = 0.25,
                                    .animates_steps = TRUE,
                                    .adapt = tw_control_for_preset};
static const TwControl beta = {TW_CONTROL("beta", N_("Kaiser β"), beta),
                               .max = 20,
                               .step = 1,
                               .digits = 1,
                               .speed = 1,
                               .animates_steps = TRUE};
static const TwControl weak_distance = {
    TW_CONTROL("distance", N_("Bins between the tones"), weak_distance),
    .min = 1,
    .max = 15,
    .step = 0.5,
    .digits = 1,
    .adapt = tw_control_for_preset};
static const TwControl weak_level = {TW_CONTROL("level", N_("Weak tone, in dB"), weak_level),
                                     .min = -110, .max = -10, .step = 5,
                                     .adapt = tw_control_for_preset};

static void prepare_signal(const TwSceneContext *context, TwSignalSpec *spec) {
  const State *state = context->state;
  if (context->is_preset)
    *spec = (TwSignalSpec){.size = PRESET_SIZE, .waves = {tw_cosine(state->frequency, 1)}};
  if (context->is_preset && state->weak_distance)
    spec->waves[1] =
        tw_cosine(state->frequency + state->weak_distance, pow(10, state->weak_level / 20));
  spec->size = MIN(spec->size, TW_LEAKAGE_MAX_SIZE);
  spec->extra_frames = 1;
}

static gpointer compute(const TwSceneContext *context, GCancellable *cancellable, GError **error) {
  const State *state = context->state;
  TwLeakageModel *model = tw_leakage_model_new(context->signal, state->beta, cancellable, error);
  if (model && context->is_preset && state->weak_distance)
    tw_leakage_model_measure_tones(model);
  return model;
}

static TwLeakageFigure figure_of(const TwSceneContext *context) {
  const TwWave *tones = context->signal->spec.waves;
  return (TwLeakageFigure){.idea = context->idea,
                           .model = context->model,
                           .tone = context->is_preset ? &tones[0] : NULL,
                           .weak_tone =
                               context->is_preset && tones[1].amplitude ? &tones[1] : NULL};
}

TW_DEFINE_FIGURE(leakage, figure_of)

static void tabulate_leakage(const TwSceneContext *context, TwTable *table) {
  const TwLeakageModel *model = context->model;
  for (size_t n = 0; n < model->signal->size; n++)
    tw_scene_add_point(table, "windowed_signal", n,
                       model->window[n] * crealf(model->signal->samples[n]));
  for (size_t i = 0; i < model->n_levels; i++)
    tw_scene_add_point(table, "level_db", (double)i / TW_LEAKAGE_STEPS_PER_BIN, model->levels[i]);
}

static gboolean handle_pointer(const TwSceneContext *context, const TwTheme *theme, TwRect bounds,
                               const TwPointer *pointer) {
  State *state = context->state;
  TwLeakageFigure figure = figure_of(context);
  double picked = 0, level = NAN;
  if (!figure.tone || !tw_leakage_figure_pick(theme, bounds, &figure, pointer, &picked, &level))
    return FALSE;
  if (!isnan(level))
    tw_control_set(&weak_level, state, round(level));
  if (figure.weak_tone)
    tw_control_set(&weak_distance, state, picked - state->frequency);
  else
    tw_control_set(&frequency, state, picked);
  return TRUE;
}

/* The frame as it is drawn: windowed and repeated, so that its seams buzz. */
static TwSource *hear_repeats(const TwSceneContext *context, GError **error) {
  const TwLeakageModel *model = context->model;
  TwSignalSpec spec = model->signal->spec;
  spec.window = (TwWindow){TW_WINDOW_KAISER, model->beta};
  spec.extra_frames = 0;
  g_autoptr(TwLessonSignal) windowed = tw_lesson_signal_new(&spec, NULL, error);
  return windowed ? tw_sound_new_from_signal(windowed, error) : NULL;
}

static TwProblem pose_seams(int variant) {
  int low = 5 + variant;
  return (TwProblem){
      .numbers = {low, low + 1}, .given = {{"beta", 0}}, .answer = low + 0.5, .mistake = low};
}

static gboolean is_met_seams(const TwSceneContext *context, const TwProblem *problem) {
  const TwLeakageModel *model = context->model;
  return floor(context->signal->spec.waves[0].frequency) == problem->numbers[0] &&
         model->seam > 1.98;
}

static const TwExercise seams_exercise = {
    .question =
        N_("Set β to 0. Then move the tone to where it jumps most at the seams, between $1 and "
           "$2 cycles."),
    .hint = N_("A whole number of cycles joins up. Get as far from one as you can."),
    .solution = N_("At $0 cycles the frame starts on a crest and ends in a trough: a jump of 2."),
    .n_variants = 6,
    .pose = pose_seams,
    .control = "frequency",
    .is_met = is_met_seams,
};

static const TwScene seams_scene = {
    .name = "seams",
    .title = N_("Seams"),
    TW_SCENE_IDEAS(N_("The {DFT} treats its frame as one period of a signal that repeats for ever. "
                      "A tone with a whole number of cycles joins up. Step forward: any other "
                      "breaks at each seam, in its value or its slope."),
                   N_("It takes every frequency to build a break, so the tone spreads over the "
                      "bins. That is {leakage}. The scale is in {decibels|decibel}: each 20 dB "
                      "down is a tenth of the amplitude."),
                   N_("A {window} fades the frame out at both ends, and the break with it. This "
                      "one is Kaiser’s, and its β says how strongly: 0 is not at all. As β rises, "
                      "the tone’s own peak, the {main lobe}, gets wider, and the "
                      "{sidelobes|sidelobe} round it sink.")),
    TW_SCENE_CUES({2, {"frequency", 4.5}}, {3, {"beta", 4}}),
    .exercise = &seams_exercise,
    .make_sound = hear_repeats,
    TW_SCENE_STATE(.frequency = 4),
    TW_SCENE_CONTROLS(&frequency, &beta),
    .prepare_signal = prepare_signal,
    TW_SCENE_FIGURE(leakage, compute, tw_leakage_model_free),
    .handle_pointer = handle_pointer,
    .chosen_signal_exercise =
        N_("Find a frame whose ends do not meet. Then raise β, and watch the floor of "
           "the spectrum sink as the seams fade."),
};

static TwProblem pose_window(int variant) {
  static const double betas[] = {9, 12, 14, 16};
  int bins = 4 + variant, level = -50 - 15 * variant;
  return (TwProblem){.numbers = {bins, level},
                     .given = {{"distance", bins}, {"level", level}},
                     .answer = betas[variant],
                     .mistake = 5};
}

static gboolean is_met_window(const TwSceneContext *context, const TwProblem *problem) {
  return tw_leakage_model_is_weak_tone_clear(context->model);
}

static const TwExercise window_exercise = {
    .question =
        N_("Put the weak tone $1 bins away, at $2 dB. Then find a β at which it stands clear."),
    .hint = N_(
        "Read the line under the figure. Sidelobes call for more β, and the main lobe for less."),
    .solution = N_("One answer is β = $0: the sidelobes are well below $2 dB, and the main lobe "
                   "ends short of $1 bins."),
    .n_variants = 4,
    .pose = pose_window,
    .control = "beta",
    .is_met = is_met_window,
};

static const TwScene window_scene = {
    .name = "window",
    .title = N_("Find the Weak Tone"),
    TW_SCENE_IDEAS(
        N_("This frame holds two tones, but the second is far too weak to see in the wave."),
        N_("In the {spectrum}, the strong tone’s {leakage} buries it. The ring marks its true "
           "level. Step forward to raise the Kaiser {window}’s β."),
        N_("More β lowers the {sidelobes|sidelobe}, and the price is a wider {main lobe}. If that "
           "reaches the weak tone, a hump may remain, but its level cannot be trusted.")),
    .exercise = &window_exercise,
    .make_sound = hear_repeats,
    TW_SCENE_STATE(.frequency = 8.5, .weak_distance = 5, .weak_level = -70),
    TW_SCENE_CONTROLS(&beta, &weak_distance, &weak_level),
    .prepare_signal = prepare_signal,
    TW_SCENE_FIGURE(leakage, compute, tw_leakage_model_free),
    .handle_pointer = handle_pointer,
    .chosen_signal_exercise =
        N_("Raise β slowly. Which peaks come out of the leakage, and which ones merge "
           "with their neighbours?"),
};

extern const TwScene tw_hann_scene;

const TwLesson tw_leakage_lesson = {
    .title = N_("Leakage and Windows"),
    TW_LESSON_SCENES(&seams_scene, &window_scene, &tw_hann_scene),
};
