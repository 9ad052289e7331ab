#include "learn/tw-exercise.h"
#include "learn/tw-lesson-sound.h"
#include "learn/tw-pen-text.h"
#include "learn/tw-sketch.h"

#include <glib/gi18n.h>

enum {
  SIZE = 16,
  MAX_RATE = 16000
};

#define PHASE_TURNS 0.1 /* so that the bins have both a real and an imaginary part */

typedef struct {
  double turns, bin, rate;
} State;

static const TwControl turns = {TW_CONTROL("time", N_("Time, in cycles"), turns),
                                .max = 1,
                                .step = 1.0 / 32,
                                .digits = 2,
                                .speed = 0.2,
                                .loops = TRUE};
static const TwControl bin = {TW_CONTROL("bin", N_("Bin k"), bin), .min = 1, .max = SIZE - 1,
                              .step = 1};
static const TwControl rate = {TW_CONTROL("rate", N_("Samples a second"), rate), .min = 4000,
                               .max = MAX_RATE, .step = 1000};

static double hertz_of(const State *state, double k) {
  return (2 * k > SIZE ? k - SIZE : k) * state->rate / SIZE;
}

static gpointer compute(const TwSceneContext *context, GCancellable *cancellable, GError **error) {
  const State *state = context->state;
  TwSketch *sketch = g_new0(TwSketch, 1);
  double complex half = tw_turn(state->turns) / 2;
  TwPanel *plane = tw_sketch_add_panel(sketch, .plane_limit = TW_PLANE_MARGIN, .dragged = &turns);
  tw_series_join(tw_panel_add_series(plane, .mark = TW_MARK_LINES, .hue = TW_COSINE_HUE,
                                     .label = N_("Their sum")),
                 0, half + conj(half));
  tw_series_join(
      tw_panel_add_series(plane, .mark = TW_MARK_ARROWS, .hue = TW_SIGNAL_HUE, .label = "+k"), 0,
      half);
  tw_series_join(
      tw_panel_add_series(plane, .mark = TW_MARK_ARROWS, .hue = TW_SECOND_HUE, .label = "−k"), 0,
      conj(half));

  double samples[SIZE];
  for (int n = 0; n < SIZE; n++)
    samples[n] = creal(tw_turn(state->bin * n / SIZE + PHASE_TURNS));
  TwPanel *parts = tw_sketch_add_panel(sketch, .x = tw_axis_of_bins(SIZE),
                                       .y = tw_axis_around_zero(0.9 * SIZE, TW_TICKS_PLAIN),
                                       .idea = 2, .dragged = &bin, .result_is_given = TRUE);
  TwPanel *hertz = tw_sketch_add_panel(
      sketch,
      .x = {.min = -0.55 * MAX_RATE, .max = 0.55 * MAX_RATE, .title = _("Frequency, in Hz")},
      .y = {.max = 0.9 * SIZE}, .idea = 3);
  TwSeries *real = tw_panel_add_series(parts, .mark = TW_MARK_STEMS, .hue = TW_COSINE_HUE,
                                       .label = N_("● real"), .nudge = -0.15);
  TwSeries *imaginary =
      tw_panel_add_series(parts, .mark = TW_MARK_STEMS, .hue = TW_SINE_HUE,
                          .label = N_("○ imaginary"), .is_hollow = TRUE, .nudge = 0.15);
  TwSeries *stems = tw_panel_add_series(hertz, .mark = TW_MARK_STEMS, .hue = TW_RESULT_HUE,
                                        .label = N_("Magnitude"), .spacing = state->rate / SIZE);
  parts->result = g_strdup_printf("N = %d, k = %.0f", SIZE, state->bin);
  for (int k = 0; k < SIZE; k++) {
    double complex sum = tw_sum_at(samples, SIZE, k);
    tw_series_add(real, k, creal(sum));
    tw_series_add(imaginary, k, cimag(sum));
    tw_series_add(stems, hertz_of(state, k), cabs(sum));
  }

  sketch->formula = _("cos θ = ½·e<sup>iθ</sup> + ½·e<sup>−iθ</sup>");
  sketch->reading = hertz_of(state, state->bin);
  sketch->summary =
      2 * state->bin == SIZE
          ? tw_text_format(_("Bin %.0f stands for %g Hz, the Nyquist frequency. It is its own "
                             "mirror image, so it is real."),
                           state->bin, sketch->reading)
          : tw_text_format(_("Bin %.0f stands for %g Hz. Its mirror image is bin %.0f."),
                           state->bin, sketch->reading, SIZE - state->bin);
  return sketch;
}

static TwSource *make_sound(const TwSceneContext *context, GError **error) {
  const State *state = context->state;
  TwWave tones[1][TW_LESSON_MAX_WAVES] = {{tw_cosine(fabs(hertz_of(state, state->bin)), 1)}};
  return tw_sound_new_from_waves(tones, 1, 1.5);
}

static TwProblem pose_mirror(int variant) {
  int k = 10 + variant, per_second = 8000 * (1 + variant % 2);
  return (TwProblem){.numbers = {k, per_second},
                     .given = {{"bin", k}, {"rate", per_second}},
                     .answer = (k - 16) * per_second / 16.0,
                     .mistake = k * per_second / 16.0};
}

static const TwExercise mirror_exercise = {
    .question = N_("N is 16, and there are $2 samples a second. Which frequency does bin $1 stand "
                   "for, in hertz?"),
    .hint = N_("Bin $1 is past the middle, so it is a negative frequency."),
    .solution = N_("($1 − 16) × $2 / 16 = $0 Hz."),
    .n_variants = 6,
    .pose = pose_mirror,
    .measure = tw_exercise_read_sketch,
    .tolerance = 0.5,
};

static const TwScene scene = {
    .name = "mirror",
    .title = N_("Mirror Images"),
    TW_SCENE_IDEAS(
        N_("A real cosine is two {phasors|phasor} of half its size that turn in "
           "opposite ways. Press Play: their heights always cancel. The one that turns "
           "clockwise has a negative frequency."),
        N_("So a tone of k cycles fills two {bins|bin}. A step of −k/N of a turn ends where a step "
           "of (N − k)/N does, so the second lands in bin N − k. This mirror image has the same "
           "real part and the opposite imaginary part."),
        N_("With a {sample rate} of f<sub>s</sub>, bin k stands for k·f<sub>s</sub>/N "
           "hertz. That holds up to f<sub>s</sub>/2, the {Nyquist} frequency. For the bins above "
           "it, subtract f<sub>s</sub>.")),
    .exercise = &mirror_exercise,
    TW_SCENE_STATE(.turns = 0.125, .bin = 3, .rate = 8000),
    TW_SCENE_CONTROLS(&turns, &bin, &rate),
    TW_SCENE_SKETCH(compute),
    .ignores_choice = TRUE,
    .make_sound = make_sound,
};

const TwLesson tw_mirror_lesson = {
    .title = N_("Negative Frequencies"),
    TW_LESSON_SCENES(&scene),
};
