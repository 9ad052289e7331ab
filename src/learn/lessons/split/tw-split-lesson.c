#include "learn/tw-exercise.h"
#include "learn/tw-lesson-sound.h"
#include "learn/tw-pen-text.h"
#include "learn/tw-sketch.h"

#include <glib/gi18n.h>

enum {
  SIZE = 16,
  HALF = SIZE / 2
};

static const double input[SIZE] = {3, 1, 2, 4, 1, 2, -1, 0, -2, 1, -3, -2, 1, -1, 0, 2};

typedef struct {
  double bin;
} State;

static const TwControl bin = {TW_CONTROL("bin", N_("Bin k"), bin), .max = HALF - 1, .step = 1,
                              .speed = 0.7};

/* Bin k of the DFT of the even samples, or of the odd ones. */
static double complex half_bin(int is_odd, int k) {
  double half[HALF];
  for (int n = 0; n < HALF; n++)
    half[n] = input[2 * n + is_odd];
  return tw_sum_at(half, HALF, k);
}

static double complex turned_odd_bin(int k) {
  return tw_turn(-(double)k / SIZE) * half_bin(TRUE, k);
}

static gpointer compute(const TwSceneContext *context, GCancellable *cancellable, GError **error) {
  const State *state = context->state;
  TwSketch *sketch = g_new0(TwSketch, 1);
  int k = state->bin;
  TwPanel *wave = tw_sketch_add_panel(sketch, .x = tw_axis_of_samples(SIZE),
                                      .y = tw_axis_around_zero(4.5, TW_TICKS_PLAIN));
  TwPanel *halves = tw_sketch_add_panel(sketch, .x = tw_axis_of_bins(SIZE), .y = {.max = 12},
                                        .idea = 2, .dragged = &bin);
  for (int is_odd = 0; is_odd <= 1; is_odd++) {
    TwSeries style = {.mark = TW_MARK_STEMS,
                      .hue = is_odd ? TW_SECOND_HUE : TW_SIGNAL_HUE,
                      .is_hollow = is_odd,
                      .label = is_odd ? N_("○ odd") : N_("● even")};
    TwSeries *samples = tw_panel_append_series(wave, &style);
    for (int n = is_odd; n < SIZE; n += 2)
      tw_series_add(samples, n, input[n]);
    style.label = is_odd ? "○ |O[k]|" : "● |E[k]|";
    style.nudge = is_odd ? 0.15 : -0.15;
    TwSeries *bins = tw_panel_append_series(halves, &style);
    for (int each = 0; each < SIZE; each++)
      tw_series_add(bins, each, cabs(half_bin(is_odd, each)));
  }
  TwSeries *markers =
      tw_panel_add_series(halves, .mark = TW_MARK_MARKER, .is_grey = TRUE, .idea = 3);
  tw_series_add(markers, k, 0);
  tw_series_add(markers, k + HALF, 0);

  double complex even = half_bin(FALSE, k), odd = turned_odd_bin(k);
  double complex low = tw_sum_at(input, SIZE, k), high = tw_sum_at(input, SIZE, k + HALF);
  TwPanel *plane = tw_sketch_add_panel(
      sketch, .plane_limit = TW_PLANE_MARGIN * MAX(cabs(low), cabs(high)), .idea = 3);
  tw_series_join(
      tw_panel_add_series(plane, .mark = TW_MARK_ARROWS, .hue = TW_SIGNAL_HUE, .label = "E[k]"), 0,
      even);
  tw_series_join(tw_panel_add_series(plane, .mark = TW_MARK_ARROWS, .hue = TW_WEIGHT_HUE,
                                     .label = "W<sup>k</sup>·O[k]"),
                 even, even + odd);
  tw_series_join(tw_panel_add_series(plane, .mark = TW_MARK_ARROWS, .hue = TW_WEIGHT_HUE, .idea = 4,
                                     .is_faint = TRUE),
                 even, even - odd);
  tw_series_add(
      tw_panel_add_series(plane, .mark = TW_MARK_DOTS, .hue = TW_RESULT_HUE, .label = "● Y[k]"),
      creal(low), cimag(low));
  tw_series_add(tw_panel_add_series(plane, .mark = TW_MARK_DOTS, .hue = TW_RESULT_HUE,
                                    .label = "○ Y[k + 8]", .idea = 4, .is_hollow = TRUE),
                creal(high), cimag(high));

  g_autofree char *low_text = tw_complex_format(even + odd, 2);
  g_autofree char *high_text = tw_complex_format(even - odd, 2);
  sketch->formula = "Y[k] = E[k] + W<sup>k</sup>·O[k]       Y[k + N/2] = E[k] − W<sup>k</sup>·O[k]";
  sketch->formula_idea = 4;
  sketch->reading = creal(high);
  sketch->summary = g_strdup_printf(_("One multiplication gives both Y[%d] = %s and Y[%d] = %s."),
                                    k, low_text, k + HALF, high_text);
  return sketch;
}

/* All the samples, and then each pile with zeros in the other's places. */
static TwSource *make_sound(const TwSceneContext *context, GError **error) {
  double frames[3 * SIZE] = {0};
  for (int n = 0; n < SIZE; n++)
    frames[n] = frames[(1 + n % 2) * SIZE + n] = input[n];
  return tw_sound_new_from_frames(frames, 3, SIZE);
}

static TwProblem pose_split(int variant) {
  static const int bins[] = {2, 3, 5};
  int k = bins[variant];
  double even = tw_rounded(creal(half_bin(FALSE, k)), 2),
         odd = tw_rounded(creal(turned_odd_bin(k)), 2);
  return (TwProblem){.numbers = {k, even, odd, k + HALF},
                     .given = {{"bin", k}},
                     .answer = even - odd,
                     .mistake = even + odd};
}

static const TwExercise split_exercise = {
    .question = N_("At k = $1, the real part of E[k] is $2, and that of the turned O[k] is $3. "
                   "What is the real part of Y[$4]?"),
    .hint = N_("That is Y[$1]. In the upper half, the turned arrow is subtracted."),
    .solution = N_("$2 − ($3) = $0."),
    .n_variants = 3,
    .pose = pose_split,
    .measure = tw_exercise_read_sketch,
    .tolerance = 0.02,
};

static const TwScene scene = {
    .name = "split",
    .title = N_("Even and Odd"),
    TW_SCENE_IDEAS(
        N_("The {DFT} of N samples takes N² multiplications. To save some, deal the samples into "
           "two piles: those at an even n, and those at an odd n."),
        N_("Each pile has a DFT of half the length, E and O, for a quarter of the work. Their bins "
           "repeat after N/2."),
        N_("The odd samples come one step later, and a delay is a turn. So turn O[k] by the "
           "{twiddle} W<sup>k</sup>, where W = e<sup>−2πi/N</sup>, and add it to E[k]. That is "
           "Y[k]."),
        N_("N/2 bins further on, only the twiddle’s sign differs. One product gives two bins: a "
           "{butterfly}. Doing the same to each pile, again and again, is the {FFT}.")),
    .timeline_idea = 3,
    .exercise = &split_exercise,
    TW_SCENE_STATE(.bin = 1),
    TW_SCENE_CONTROLS(&bin),
    TW_SCENE_SKETCH(compute),
    .ignores_choice = TRUE,
    .make_sound = make_sound,
    .sound_label = N_("Hear All, Then Each Pile"),
};

const TwLesson tw_split_lesson = {
    .title = N_("Half the Work"),
    TW_LESSON_SCENES(&scene),
};
