#include "learn/tw-exercise.h"
#include "learn/tw-lesson-sound.h"
#include "learn/tw-pen-text.h"
#include "learn/tw-sketch.h"

#include <glib/gi18n.h>

enum {
  SIZE = 16,
  FIRST_TONE = 2,
  SECOND_TONE = 5
};

typedef struct {
  double first, second;
} State;

static const TwControl first = {TW_CONTROL("first", N_("First tone’s amplitude"), first), .max = 2,
                                .step = 0.1, .digits = 1, .speed = 0.3};
static const TwControl second = {TW_CONTROL("second", N_("Second tone’s amplitude"), second),
                                 .max = 2, .step = 0.1, .digits = 1};

static gpointer compute(const TwSceneContext *context, GCancellable *cancellable, GError **error) {
  const State *state = context->state;
  TwSketch *sketch = g_new0(TwSketch, 1);
  double samples[SIZE], in_samples = 0, in_bins = 0, peak = MAX(state->first + state->second, 2);
  TwPanel *wave = tw_sketch_add_panel(sketch, .x = tw_axis_of_samples(SIZE),
                                      .y = tw_axis_around_zero(1.2 * peak, TW_TICKS_PLAIN));
  TwPanel *squares = tw_sketch_add_panel(
      sketch, .x = wave->x,
      .y = {.max = 1.1 * MAX(peak * peak, SIZE / 4.0 * pow(MAX(state->first, state->second), 2))},
      .idea = 2);
  TwPanel *bins =
      tw_sketch_add_panel(sketch, .x = tw_axis_of_bins(SIZE), .y = squares->y, .idea = 3);
  TwSeries *stems = tw_panel_add_series(wave, .mark = TW_MARK_STEMS, .hue = TW_SIGNAL_HUE,
                                        .label = N_("Signal")),
           *of_samples = tw_panel_add_series(squares, .mark = TW_MARK_BARS, .hue = TW_SIGNAL_HUE,
                                             .label = "x[n]²"),
           *of_bins = tw_panel_add_series(bins, .mark = TW_MARK_BARS, .hue = TW_RESULT_HUE,
                                          .label = "|Y[k]|² / N");
  for (int n = 0; n < SIZE; n++) {
    samples[n] = creal(state->first * tw_turn((double)FIRST_TONE * n / SIZE) +
                       state->second * tw_turn((double)SECOND_TONE * n / SIZE));
    tw_series_add(stems, n, samples[n]);
    tw_series_add(of_samples, n, samples[n] * samples[n]);
    in_samples += samples[n] * samples[n];
  }
  for (int k = 0; k < SIZE; k++) {
    double energy = tw_squared_magnitude(tw_sum_at(samples, SIZE, k)) / SIZE;
    tw_series_add(of_bins, k, energy);
    in_bins += energy;
  }

  squares->result = tw_text_format(_("Sum: %.2f"), in_samples);
  bins->result = tw_text_format(_("Sum: %.2f"), in_bins);
  sketch->formula = "Σ x[n]²  =  1/N · Σ |Y[k]|²";
  sketch->formula_idea = 3;
  sketch->reading = in_samples;
  sketch->summary = tw_text_format(_("The energy is %.2f in the samples, and %.2f in the bins."),
                                   in_samples, in_bins);
  return sketch;
}

static TwSource *make_sound(const TwSceneContext *context, GError **error) {
  const State *state = context->state;
  TwWave tones[1][TW_LESSON_MAX_WAVES] = {
      {tw_cosine(TW_HERTZ_PER_CYCLE * FIRST_TONE, state->first / 2),
       tw_cosine(TW_HERTZ_PER_CYCLE * SECOND_TONE, state->second / 2)}};
  return tw_sound_new_from_waves(tones, 1, 1.5);
}

static TwProblem pose_parseval(int variant) {
  double a = 0.5 * (variant + 1), b = 1.5;
  return (TwProblem){.numbers = {a, b},
                     .given = {{"first", a}, {"second", b}},
                     .answer = 8 * (a * a + b * b),
                     .mistake = 8 * (a + b) * (a + b)};
}

static const TwExercise parseval_exercise = {
    .question = N_("N is 16. The tones have amplitudes of $1 and $2. What is the frame’s energy?"),
    .hint = N_("Add the tones’ energies, not their amplitudes."),
    .solution = N_("Each tone gives N/2 times its amplitude squared: 8 × ($1² + $2²) = $0."),
    .n_variants = 4,
    .pose = pose_parseval,
    .measure = tw_exercise_read_sketch,
    .tolerance = 0.05,
};

const TwScene tw_parseval_scene = {
    .name = "parseval",
    .title = N_("Parseval’s Theorem"),
    TW_SCENE_IDEAS(
        N_("This frame holds two tones. How strong are they together? Adding up the samples is no "
           "use, since they cancel."),
        N_("Square each sample and add up: that is the {energy}. For one of these tones alone, it "
           "is N/2 times the {amplitude} squared."),
        N_("Square each bin’s {magnitude}, |Y[k]|, divide by N, and the bars add up to the very "
           "same total. That is Parseval’s theorem: the {DFT} only sorts the energy by "
           "frequency.")),
    .exercise = &parseval_exercise,
    TW_SCENE_STATE(.first = 1, .second = 0.5),
    TW_SCENE_CONTROLS(&first, &second),
    TW_SCENE_SKETCH(compute),
    .ignores_choice = TRUE,
    .make_sound = make_sound,
};
