#include "learn/lessons/bin/tw-bin-lesson.h"

#include "learn/lessons/bin/tw-bin-figure.h"

#include <glib/gi18n.h>

#define PLAY_SECONDS 14

typedef struct {
  double count, frequency, window, beta, in_decibels;
  double centre; /* of the spectrum in view */
  gboolean shows_spectrum, as_density;
} State;

static void adapt_count(const TwSceneContext *context, TwControl *control) {
  control->max = context->signal ? context->signal->size : 1;
  control->speed = MAX(control->max / PLAY_SECONDS, 1);
}

static void adapt_frequency(const TwSceneContext *context, TwControl *control) {
  control->max = context->signal ? tw_lesson_signal_top_bin(context->signal) : TW_MAX_SIZE;
  control->speed = MIN(control->max, TW_BIN_MAX_CURVE_BINS) / (3.0 * PLAY_SECONDS);
}

static void adapt_beta(const TwSceneContext *context, TwControl *control) {
  control->is_hidden = ((const State *)context->state)->window != TW_WINDOW_KAISER;
}

static const TwControl count = {
    .name = "count",
    .label = N_("Samples added"),
    .offset = offsetof(State, count),
    .step = 1,
    .stays_at_max = TRUE,
    .only_redraws = TRUE,
    .adapt = adapt_count,
};
static const TwControl frequency = {
    .name = "frequency",
    .label = N_("Frequency k"),
    .offset = offsetof(State, frequency),
    .step = 0.25,
    .animates_steps = TRUE,
    .digits = 2,
    .adapt = adapt_frequency,
};
static const TwControl window = {
    .name = "window",
    .label = N_("Window"),
    .offset = offsetof(State, window),
    .kind = TW_CONTROL_CHOICE,
    .choices = tw_window_names,
};
static const TwControl beta = {
    .name = "beta",
    .label = N_("Kaiser β"),
    .offset = offsetof(State, beta),
    .max = TW_MAX_BETA,
    .step = 0.5,
    .digits = 1,
    .adapt = adapt_beta,
};
static const TwControl decibels = {
    .name = "decibels",
    .label = N_("Decibels"),
    .offset = offsetof(State, in_decibels),
    .kind = TW_CONTROL_SWITCH,
    .only_redraws = TRUE,
};

static void prepare_signal(const TwSceneContext *context, TwSignalSpec *spec) {
  const State *state = context->state;
  if (context->is_preset)
    *spec = (TwSignalSpec){.size = 32,
                           .waves = {{.frequency = 2, .amplitude = 1, .phase = G_PI / 3},
                                     {.frequency = 5, .amplitude = 0.4}}};
  spec->window = (TwWindow){state->window, state->beta};
}

static gpointer compute(const TwSceneContext *context, GCancellable *cancellable, GError **error) {
  const State *state = context->state;
  return tw_bin_model_new(context->signal, state->frequency, state->centre, cancellable, error);
}

static void sync_state(const TwSceneContext *context, const TwControl *changed) {
  const TwBinModel *model = context->model;
  if (!changed)
    ((State *)context->state)->centre = model->first_bin + model->n_bins / 2.0;
}

static TwBinFigure figure_of(const TwSceneContext *context) {
  const State *state = context->state;
  return (TwBinFigure){.model = context->model,
                       .count = MIN(state->count, context->signal->size),
                       .shows_spectrum = state->shows_spectrum,
                       .in_decibels = state->in_decibels,
                       .as_density = state->as_density};
}

TW_DEFINE_FIGURE(bin, figure_of)

static gboolean handle_pointer(const TwSceneContext *context, const TwTheme *theme, TwRect bounds,
                               const TwPointer *pointer) {
  State *state = context->state;
  TwBinFigure figure = figure_of(context);
  return tw_bin_figure_pick(theme, bounds, &figure, pointer,
                            state->shows_spectrum ? &state->frequency : &state->count);
}

void tw_bin_lesson_explain(gpointer data, const TwSettings *settings, size_t bin) {
  State *state = data;
  *state = (State){.count = INFINITY,
                   .frequency = bin,
                   .window = settings->window.kind,
                   .beta = settings->window.beta,
                   .in_decibels = TRUE,
                   .centre = bin,
                   .shows_spectrum = state->shows_spectrum,
                   .as_density = settings->scaling.scale == TW_SCALE_DENSITY};
}

static const TwScene sum_scene = {
    .name = "sum",
    .title = N_("Add It Up"),
    .text = N_(
        "One bin of the DFT asks how much of one frequency a signal holds. Multiply each sample by "
        "a cosine and a sine of that frequency, and add up the products. Where the signal keeps "
        "step with the probe they pile up; elsewhere they cancel. Drawn as points on a plane, the "
        "same products are the signal wound k times round a circle, and their average is its "
        "centre of mass."),
    .exercise =
        N_("Play the sum at k = 2 and watch it grow. Then set k to 3 and play it again. Where does "
           "the centre of mass end up?"),
    TW_SCENE_STATE(.count = INFINITY, .frequency = 2, .beta = 12),
    TW_SCENE_CONTROLS(&count, &frequency, &window, &beta),
    .prepare_signal = prepare_signal,
    .compute = compute,
    .free_model = (GDestroyNotify)tw_bin_model_free,
    .draw = draw_bin,
    .describe = describe_bin,
    .handle_pointer = handle_pointer,
    .sync_state = sync_state,
    .chosen_signal_exercise =
        N_("Play the sum. Does it climb steadily, or wander and come back? Then move k "
           "a few bins away and play it again."),
};

static const TwScene trace_scene = {
    .name = "trace",
    .title = N_("Trace the Spectrum"),
    .text = N_(
        "The probe’s frequency need not be a whole number. Slide it, and the size of the sum "
        "traces a smooth curve, which peaks wherever the wound-up signal bunches to one side. The "
        "DFT keeps only the values at whole k: its bins are samples of this curve."),
    .exercise = N_(
        "Play, and watch the centre of mass swing out as k passes each tone. What does the curve "
        "do at the other whole numbers?"),
    TW_SCENE_STATE(.count = INFINITY, .beta = 12, .shows_spectrum = TRUE),
    TW_SCENE_CONTROLS(&frequency, &window, &beta, &decibels),
    .prepare_signal = prepare_signal,
    .compute = compute,
    .free_model = (GDestroyNotify)tw_bin_model_free,
    .draw = draw_bin,
    .describe = describe_bin,
    .handle_pointer = handle_pointer,
    .sync_state = sync_state,
};

const TwLesson tw_bin_lesson = {
    .title = N_("One Bin"),
    TW_LESSON_SCENES(&sum_scene, &trace_scene),
};
