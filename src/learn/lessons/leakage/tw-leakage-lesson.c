#include "learn/lessons/leakage/tw-leakage-figure.h"
#include "learn/tw-lesson.h"

#include <glib/gi18n.h>

enum {
  PRESET_SIZE = 256
};

typedef struct {
  double frequency, beta, weak_distance, weak_level;
} State;

static const TwControl frequency = {
    .name = "frequency",
    .label = N_("Tone’s frequency"),
    .offset = offsetof(State, frequency),
    .min = 2,
    .max = 12,
    .step = 0.25,
    .digits = 2,
    .speed = 0.25,
    .animates_steps = TRUE,
    .adapt = tw_control_for_preset,
};
static const TwControl beta = {
    .name = "beta",
    .label = N_("Kaiser β"),
    .offset = offsetof(State, beta),
    .max = 20,
    .step = 1,
    .digits = 1,
    .speed = 1,
    .animates_steps = TRUE,
};
static const TwControl weak_distance = {
    .name = "distance",
    .label = N_("Bins between the tones"),
    .offset = offsetof(State, weak_distance),
    .min = 1,
    .max = 15,
    .step = 0.5,
    .digits = 1,
    .adapt = tw_control_for_preset,
};
static const TwControl weak_level = {
    .name = "level",
    .label = N_("Weak tone, in dB"),
    .offset = offsetof(State, weak_level),
    .min = -110,
    .max = -10,
    .step = 5,
    .adapt = tw_control_for_preset,
};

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
  return (TwLeakageFigure){.model = context->model,
                           .tone = context->is_preset ? &tones[0] : NULL,
                           .weak_tone =
                               context->is_preset && tones[1].amplitude ? &tones[1] : NULL};
}

TW_DEFINE_FIGURE(leakage, figure_of)

static gboolean handle_pointer(const TwSceneContext *context, const TwTheme *theme, TwRect bounds,
                               const TwPointer *pointer) {
  State *state = context->state;
  TwLeakageFigure figure = figure_of(context);
  double picked = 0;
  if (!figure.tone || !tw_leakage_figure_pick(theme, bounds, &figure, pointer, &picked))
    return FALSE;
  if (figure.weak_tone)
    tw_control_set(&weak_distance, state, picked - state->frequency);
  else
    tw_control_set(&frequency, state, picked);
  return TRUE;
}

static const TwScene seams_scene = {
    .name = "seams",
    .title = N_("Seams"),
    .text = N_(
        "The DFT treats its frame as one period of a signal that repeats for ever. A tone with a "
        "whole number of cycles joins up smoothly and falls in a single bin. Any other tone breaks "
        "at each seam, in its value or its slope, and it takes every frequency to build a break. "
        "That spread is leakage."),
    .exercise =
        N_("Step the tone from 4 to 5. Where is the leakage worst? Stop there, and raise β to fade "
           "the seams away."),
    TW_SCENE_STATE(.frequency = 4),
    TW_SCENE_CONTROLS(&frequency, &beta),
    .prepare_signal = prepare_signal,
    .compute = compute,
    .free_model = (GDestroyNotify)tw_leakage_model_free,
    .draw = draw_leakage,
    .describe = describe_leakage,
    .handle_pointer = handle_pointer,
    .chosen_signal_exercise =
        N_("Find a frame whose ends do not meet. Then raise β, and watch the floor of "
           "the spectrum sink as the seams fade."),
};

static const TwScene window_scene = {
    .name = "window",
    .title = N_("Find the Weak Tone"),
    .text = N_(
        "A strong tone’s leakage can bury a weak one. A window fades the frame out at both ends, "
        "so that there is no jump. Kaiser’s β sets how firmly: more β lowers the sidelobes, and "
        "the price is a wider main lobe, which blurs close tones together."),
    .exercise = N_("Raise β until the weak tone stands clear. Then go on to 20. Why is its level "
                   "wrong again?"),
    TW_SCENE_STATE(.frequency = 8.5, .weak_distance = 5, .weak_level = -70),
    TW_SCENE_CONTROLS(&beta, &weak_distance, &weak_level),
    .prepare_signal = prepare_signal,
    .compute = compute,
    .free_model = (GDestroyNotify)tw_leakage_model_free,
    .draw = draw_leakage,
    .describe = describe_leakage,
    .handle_pointer = handle_pointer,
    .chosen_signal_exercise =
        N_("Raise β slowly. Which peaks come out of the leakage, and which ones merge "
           "with their neighbours?"),
};

const TwLesson tw_leakage_lesson = {
    .title = N_("Leakage and the Kaiser Window"),
    TW_LESSON_SCENES(&seams_scene, &window_scene),
};
