#include "learn/tw-exercise.h"
#include "learn/tw-lesson-sound.h"
#include "learn/tw-pen-text.h"
#include "learn/tw-sketch.h"

#include <glib/gi18n.h>

enum {
  SIZE = 256,
  SPAN = 16,
  STEPS = 16,
  BURSTS = 5,
  BURST_LENGTH = TW_SOUND_RATE / 8,
  RUN_LENGTH = 2 * BURSTS * BURST_LENGTH,
  BURST_HZ = 240
};

typedef struct {
  double distance;
} State;

static const TwControl distance = {TW_CONTROL("distance", N_("Bins from the tone"), distance),
                                   .min = 2.5,
                                   .max = SPAN - 0.5,
                                   .step = 1,
                                   .digits = 1,
                                   .speed = 2};

static double level_of(const double *weights, double bins) {
  return tw_amplitude_level(cabs(tw_sum_at(weights, SIZE, bins) / tw_sum_at(weights, SIZE, 0)));
}

static double level_at(TwWindowKind kind, double bins) {
  double weights[SIZE];
  tw_window_fill_double(&(TwWindow){.kind = kind}, SIZE, weights);
  return level_of(weights, bins);
}

static void add_window(TwSketch *sketch, TwWindowKind kind, TwSeries style) {
  double weights[SIZE];
  tw_window_fill_double(&(TwWindow){.kind = kind}, SIZE, weights);
  style.label = tw_window_names[kind].label;
  TwSeries *shape = tw_panel_append_series(&sketch->panels[0], &style),
           *response = tw_panel_append_series(&sketch->panels[1], &style);
  for (int n = 0; n < SIZE; n++)
    tw_series_add(shape, n, weights[n]);
  for (int i = 0; i <= SPAN * STEPS; i++)
    tw_series_add(response, (double)i / STEPS, level_of(weights, (double)i / STEPS));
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

  double bins = sketch->reading = tw_rounded(state->distance, 1);
  sketch->summary =
      bins == round(bins)
          ? tw_text_format(_("Exactly %.0f bins away, all three have a gap between two sidelobes."),
                           bins)
          : tw_text_format(_("%.1f bins away, a tone leaks %.0f dB with no window, %.0f dB with "
                             "Hann and %.0f dB with Hamming."),
                           bins, level_at(TW_WINDOW_RECTANGULAR, bins),
                           level_at(TW_WINDOW_HANN, bins), level_at(TW_WINDOW_HAMMING, bins));
  return sketch;
}

/* Bursts of a low tone, cut out by each window in turn. Their leakage is heard as clicks. */
static TwSource *make_sound(const TwSceneContext *context, GError **error) {
  static const TwWindowKind kinds[] = {TW_WINDOW_RECTANGULAR, TW_WINDOW_HANN, TW_WINDOW_HAMMING};
  g_autofree float *runs = g_new0(float, G_N_ELEMENTS(kinds) * RUN_LENGTH);
  for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
    for (size_t burst = 0; burst < BURSTS; burst++) {
      float *samples = runs + i * RUN_LENGTH + 2 * burst * BURST_LENGTH + BURST_LENGTH / 2;
      tw_window_fill(&(TwWindow){.kind = kinds[i]}, BURST_LENGTH, samples);
      for (int n = 0; n < BURST_LENGTH; n++)
        samples[n] *= cos(2 * G_PI * BURST_HZ * n / TW_SOUND_RATE);
    }
  return tw_sound_new_from_runs(runs, G_N_ELEMENTS(kinds), RUN_LENGTH, TW_SOUND_RATE);
}

static TwProblem pose_hann(int variant) {
  static const double lobes[] = {3.5, 5.5, 7.5, 10.5};
  return (TwProblem){
      .numbers = {-40 - 10 * variant}, .answer = lobes[variant], .mistake = lobes[variant] - 1.5};
}

static gboolean is_met_hann(const TwSceneContext *context, const TwProblem *problem) {
  /* Each of these sidelobes peaks about halfway between two bins. */
  double bins = tw_exercise_read_sketch(context, problem), middle = floor(bins) + 0.5;
  return fabs(bins - middle) < 0.35 && level_at(TW_WINDOW_HANN, middle) < problem->numbers[0] &&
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
           "its ends touch zero. Using no window is the same as using a rectangular one."),
        N_("Its {main lobe} is 4 bins wide, twice that with no window. Its highest {sidelobe} is "
           "at −31 dB instead of −13, and the rest fall quickly."),
        N_("Hamming stops at 0.08 instead of zero. That brings the highest sidelobe down to −43 "
           "dB, but the small jump that is left makes the far ones fall slowly.")),
    .timeline_idea = 2,
    .exercise = &hann_exercise,
    TW_SCENE_STATE(.distance = 2.5),
    TW_SCENE_CONTROLS(&distance),
    TW_SCENE_SKETCH(compute),
    .ignores_choice = TRUE,
    .make_sound = make_sound,
    .sound_label = N_("Hear a Tone Cut by Each"),
};
