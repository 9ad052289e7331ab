#include "learn/lessons/bin/tw-bin-lesson.h"

#include "learn/lessons/bin/tw-bin-figure.h"
#include "learn/tw-exercise.h"

#include <glib/gi18n.h>

#define PLAY_SECONDS 14

typedef struct {
  double count, frequency, amplitude, window, beta, in_decibels;
  double centre; /* of the spectrum in view */
  gboolean shows_spectrum, as_density;
} State;

static void adapt_count(const TwSceneContext *context, TwControl *control) {
  control->max = context->signal ? context->signal->size : TW_MAX_SIZE;
  control->speed = MAX(control->max / PLAY_SECONDS, 1);
}

static void adapt_frequency(const TwSceneContext *context, TwControl *control) {
  control->max = context->signal ? tw_lesson_signal_top_bin(context->signal) : TW_MAX_SIZE;
  control->speed = MIN(control->max, TW_BIN_MAX_CURVE_BINS) / (3.0 * PLAY_SECONDS);
}

static void adapt_beta(const TwSceneContext *context, TwControl *control) {
  control->is_hidden = ((const State *)context->state)->window != TW_WINDOW_KAISER;
}

/* A later lesson explains windows. Here they serve to match a frame from the Analyse page. */
static void adapt_window(const TwSceneContext *context, TwControl *control) {
  control->is_hidden =
      context->is_preset && ((const State *)context->state)->window == TW_WINDOW_RECTANGULAR;
}

static const TwControl count = {TW_CONTROL("count", N_("Samples added"), count), .step = 1,
                                .stays_at_max = TRUE, .only_redraws = TRUE, .adapt = adapt_count};
static const TwControl frequency = {TW_CONTROL("frequency", N_("Frequency k"), frequency),
                                    .step = 0.25, .animates_steps = TRUE, .digits = 2,
                                    .adapt = adapt_frequency};
static const TwControl amplitude = {
    TW_CONTROL("amplitude", N_("First tone’s amplitude"), amplitude), .max = 2, .step = 0.1,
    .digits = 1, .adapt = tw_control_for_preset};
static const TwControl window = {TW_CONTROL("window", N_("Window"), window),
                                 .kind = TW_CONTROL_CHOICE, .choices = tw_window_names,
                                 .adapt = adapt_window};
static const TwControl beta = {TW_CONTROL("beta", N_("Kaiser β"), beta), .max = TW_MAX_BETA,
                               .step = 0.5, .digits = 1, .adapt = adapt_beta};
static const TwControl decibels = {TW_CONTROL("decibels", N_("Decibels"), in_decibels),
                                   .kind = TW_CONTROL_SWITCH, .only_redraws = TRUE};

static void prepare_signal(const TwSceneContext *context, TwSignalSpec *spec) {
  const State *state = context->state;
  if (context->is_preset)
    *spec =
        (TwSignalSpec){.size = 32,
                       .waves = {{.frequency = 2, .amplitude = state->amplitude, .phase = G_PI / 3},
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
  return (TwBinFigure){.idea = context->idea,
                       .hides_answers = context->hides_answers,
                       .model = context->model,
                       .count = MIN(state->count, context->signal->size),
                       .shows_spectrum = state->shows_spectrum,
                       .in_decibels = state->in_decibels,
                       .as_density = state->as_density};
}

TW_DEFINE_FIGURE(bin, figure_of)

static void tabulate_bin(const TwSceneContext *context, TwTable *table) {
  const TwBinModel *model = context->model;
  for (size_t n = 0; model->block_size == 1 && n < model->signal->size; n++)
    tw_scene_add_point(table, "signal", n, crealf(model->signal->samples[n]));
  for (size_t block = 1; block <= model->n_blocks; block++) {
    double last = MIN(block * model->block_size, model->signal->size) - 1.0;
    tw_scene_add_point(table, "running_sum_real", last, creal(model->running[block]));
    tw_scene_add_point(table, "running_sum_imaginary", last, cimag(model->running[block]));
  }
  for (size_t i = 0; i <= model->n_bins * model->steps_per_bin; i++)
    tw_scene_add_point(table, "magnitude", model->first_bin + (double)i / model->steps_per_bin,
                       cabs(model->curve[i]));
}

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
                   .amplitude = 1,
                   .window = settings->window.kind,
                   .beta = settings->window.beta,
                   .in_decibels = TRUE,
                   .centre = bin,
                   .shows_spectrum = state->shows_spectrum,
                   .as_density = settings->scaling.scale == TW_SCALE_DENSITY};
}

static TwProblem pose_sum(int variant) {
  double height = 0.3 * (variant + 1);
  return (TwProblem){.numbers = {height},
                     .given = {{"amplitude", height}},
                     .answer = 16 * height,
                     .mistake = 32 * height};
}

static double measure_sum(const TwSceneContext *context, const TwProblem *problem) {
  return cabs(tw_bin_model_get_sum(context->model, context->signal->size));
}

static const TwExercise sum_exercise = {
    .question = N_("The tone of 2 cycles is given an amplitude of $1, and N is 32. What is the "
                   "magnitude of bin 2?"),
    .hint = N_("A wave is not always at its crest. On average, a product adds only half of the "
               "amplitude."),
    .solution = N_("N/2 × $1 = $0."),
    .n_variants = 6,
    .pose = pose_sum,
    .measure = measure_sum,
    .tolerance = 0.05,
};

static const TwScene sum_scene = {
    .name = "sum",
    .title = N_("Add It Up"),
    TW_SCENE_IDEAS(
        N_("Here is one {frame} of a signal, x[n]. The lesson’s own is two tones, of 2 and 5 "
           "cycles. Could we tell that from the samples alone?"),
        N_("Take a {probe} of one frequency, k: a cosine, and a sine with a minus sign. Together "
           "they are the {phasor} e<sup>−2πi·kn/N</sup>."),
        N_("Multiply each {sample} by the probe. Where the signal keeps step with it, the products "
           "fall mostly on one side of zero. Press Play to watch them appear."),
        N_("Add them up. The total is one {bin}, and the {DFT} is this sum for each k from 0 to N "
           "− 1:\n<b>Y[k] = Σ x[n]·e<sup>−2πi·kn/N</sup></b>,\nwith n from 0 to N − 1."),
        N_("On the plane, the products are the signal wound k times round a circle. A tone of k "
           "cycles pulls their mean off the centre, and the bin’s {magnitude} is N/2 times its "
           "{amplitude}, or N times at k = 0 and N/2. Any other whole number of cycles cancels.")),
    .timeline_idea = 3,
    .exercise = &sum_exercise,
    .make_sound = tw_scene_hear_signal,
    TW_SCENE_STATE(.count = INFINITY, .frequency = 2, .amplitude = 1, .beta = 12),
    TW_SCENE_CONTROLS(&count, &frequency, &amplitude, &window, &beta),
    .prepare_signal = prepare_signal,
    TW_SCENE_FIGURE(bin, compute, tw_bin_model_free),
    .handle_pointer = handle_pointer,
    .sync_state = sync_state,
    .chosen_signal_exercise =
        N_("Play the sum. Does it climb steadily, or wander and come back? Then move k "
           "a few bins away and play it again."),
};

static TwProblem pose_trace(int variant) {
  static const double heights[] = {0.1, 0.6, 0.2, 1.5, 0.3, 0.8};
  double height = heights[variant];
  return (TwProblem){.numbers = {height},
                     .given = {{"amplitude", height}},
                     .answer = height > 0.4 ? 2 : 5,
                     .mistake = height > 0.4 ? 5 : 2};
}

static gboolean is_met_trace(const TwSceneContext *context, const TwProblem *problem) {
  const TwBinModel *model = context->model;
  size_t strongest = 0;
  for (size_t k = 1; k <= model->n_bins; k++)
    if (cabs(model->curve[k * model->steps_per_bin]) >
        cabs(model->curve[strongest * model->steps_per_bin]))
      strongest = k;
  return fabs(model->frequency - strongest) < 0.05;
}

static const TwExercise trace_exercise = {
    .question = N_("Set the first tone’s amplitude to $1. Then move k to the strongest bin."),
    .hint = N_("Bins lie at whole k, and the second tone has an amplitude of 0.4."),
    .solution = N_("The tones have amplitudes of $1 and 0.4, so bin $0 is the strongest."),
    .n_variants = 6,
    .pose = pose_trace,
    .control = "frequency",
    .is_met = is_met_trace,
};

static const TwScene trace_scene = {
    .name = "trace",
    .title = N_("Trace the Spectrum"),
    TW_SCENE_IDEAS(
        N_("The {probe}’s frequency need not be a whole number. Slide k, and watch the products "
           "change."),
        N_("The {magnitude} of their sum traces a smooth curve, the {spectrum}. You can drag along "
           "it."),
        N_("The curve peaks near each tone, where the wound-up signal bunches to one side. The "
           "{DFT} keeps only the values at whole k: its {bins|bin} are samples of this curve.")),
    TW_SCENE_CUES({2, {"frequency", 3.5}}, {3, {"frequency", 2.25}}),
    .exercise = &trace_exercise,
    .make_sound = tw_scene_hear_signal,
    TW_SCENE_STATE(.count = INFINITY, .amplitude = 1, .beta = 12, .shows_spectrum = TRUE),
    TW_SCENE_CONTROLS(&frequency, &amplitude, &window, &beta, &decibels),
    .prepare_signal = prepare_signal,
    TW_SCENE_FIGURE(bin, compute, tw_bin_model_free),
    .handle_pointer = handle_pointer,
    .sync_state = sync_state,
};

const TwLesson tw_bin_lesson = {
    .title = N_("One Bin"),
    TW_LESSON_SCENES(&sum_scene, &trace_scene),
};
