#include "learn/tw-exercise.h"
#include "learn/tw-pen-text.h"
#include "learn/tw-sketch.h"

#include <glib/gi18n.h>

enum {
  SIZE = 256,
  SPAN = 16,
  STEPS = 16
};

typedef struct {
  double distance;
} State;

static const TwControl distance = {
    .name = "distance",
    .label = N_("Bins from the tone"),
    .offset = offsetof(State, distance),
    .min = 2.5,
    .max = SPAN - 0.5,
    .step = 1,
    .digits = 1,
    .speed = 2,
};

static double level_at(TwWindowKind kind, double bins) {
  double weights[SIZE];
  tw_window_fill_double(&(TwWindow){.kind = kind}, SIZE, weights);
  return tw_amplitude_level(cabs(tw_sum_at(weights, SIZE, bins) / tw_sum_at(weights, SIZE, 0)));
}

static void add_window(TwSketch *sketch, TwWindowKind kind, TwSeries style) {
  double weights[SIZE];
  tw_window_fill_double(&(TwWindow){.kind = kind}, SIZE, weights);
  style.label = _(tw_window_names[kind].label);
  TwSeries *shape = tw_panel_append_series(&sketch->panels[0], &style),
           *response = tw_panel_append_series(&sketch->panels[1], &style);
  for (int n = 0; n < SIZE; n++)
    tw_series_add(shape, n, weights[n]);
  double gain = 1 / cabs(tw_sum_at(weights, SIZE, 0));
  for (int i = 0; i <= SPAN * STEPS; i++)
    tw_series_add(response, (double)i / STEPS,
                  tw_amplitude_level(gain * cabs(tw_sum_at(weights, SIZE, (double)i / STEPS))));
}

static gpointer compute(const TwSceneContext *context, GCancellable *cancellable, GError **error) {
  const State *state = context->state;
  TwSketch *sketch = g_new0(TwSketch, 1);
  tw_sketch_add_panel(sketch, .x = tw_axis_of_samples(SIZE), .y = {.max = 1.1});
  TwPanel *lobes = tw_sketch_add_panel(sketch, .x = {.max = SPAN, .title = _("Bins from the tone")},
                                       .y = {.min = -100, .max = 5, .title = "dB"}, .idea = 2,
                                       .dragged = &distance);
  add_window(sketch, TW_WINDOW_RECTANGULAR, (TwSeries){.is_grey = TRUE, .is_faint = TRUE});
  add_window(sketch, TW_WINDOW_HANN, (TwSeries){.hue = TW_WEIGHT_HUE});
  add_window(sketch, TW_WINDOW_HAMMING, (TwSeries){.hue = TW_SECOND_HUE, .idea = 3});
  tw_series_add(tw_panel_add_series(lobes, .mark = TW_MARK_MARKER, .is_grey = TRUE),
                state->distance, 0);

  /* Each of these sidelobes peaks about halfway between two bins. */
  double middle = floor(state->distance) + 0.5;
  sketch->reading = middle;
  sketch->summary =
      tw_text_format(_("%.1f bins away, a tone leaks %.0f dB with no window, %.0f dB with Hann and "
                       "%.0f dB with Hamming."),
                     middle, level_at(TW_WINDOW_RECTANGULAR, middle),
                     level_at(TW_WINDOW_HANN, middle), level_at(TW_WINDOW_HAMMING, middle));
  return sketch;
}

static TwProblem pose_hann(int variant) {
  static const double lobes[] = {3.5, 5.5, 7.5, 10.5};
  return (TwProblem){
      .numbers = {-40 - 10 * variant}, .answer = lobes[variant], .mistake = lobes[variant] - 1.5};
}

static gboolean is_met_hann(const TwSceneContext *context, const TwProblem *problem) {
  double middle = tw_exercise_read_sketch(context, problem);
  return level_at(TW_WINDOW_HANN, middle) < problem->numbers[0] &&
         level_at(TW_WINDOW_HANN, middle - 1) >= problem->numbers[0];
}

static const TwExercise hann_exercise = {
    .question = N_("Move the marker to the first of Hann’s sidelobes that stays below $1 dB."),
    .hint = N_("Follow the tops of Hann’s lobes, not the gaps between them."),
    .solution = N_("The lobe at $0 bins is the first below $1 dB."),
    .n_variants = 4,
    .pose = pose_hann,
    .control = "distance",
    .is_met = is_met_hann,
};

const TwScene tw_hann_scene = {
    .name = "hann",
    .title = N_("Hann and Hamming"),
    TW_SCENE_IDEAS(
        N_("The Hann {window} has nothing to adjust. It is one cycle of a cosine, raised so that "
           "its ends touch zero."),
        N_("Its {main lobe} is 4 bins wide, twice that with no window. Its highest {sidelobe} is "
           "at −31 dB instead of −13, and the rest fall quickly."),
        N_("Hamming stops at 0.08 instead of zero. That brings the highest sidelobe down to −43 "
           "dB, but the small jump that is left makes the far ones fall slowly.")),
    .exercise = &hann_exercise,
    TW_SCENE_STATE(.distance = 2.5),
    TW_SCENE_CONTROLS(&distance),
    TW_SCENE_SKETCH(compute),
    .ignores_choice = TRUE,
};
