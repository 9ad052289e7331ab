#include "learn/tw-exercise.h"
#include "learn/tw-lesson-sound.h"
#include "learn/tw-pen-text.h"
#include "learn/tw-sketch.h"

#include <glib/gi18n.h>

enum {
  SIZE = 16
};

#define DECAY 0.6 /* a pulse that dies away has something in every bin */

typedef struct {
  double delay, bin;
} State;

static const TwControl delay = {TW_CONTROL("delay", N_("Delay d, in samples"), delay),
                                .max = SIZE - 1, .step = 1, .speed = 1};
static const TwControl bin = {TW_CONTROL("bin", N_("Bin k"), bin), .max = SIZE / 2.0, .step = 1};

static void fill_pulse(int samples_late, double *samples) {
  for (int n = 0; n < SIZE; n++)
    samples[(n + samples_late) % SIZE] = pow(DECAY, n);
}

static gpointer compute(const TwSceneContext *context, GCancellable *cancellable, GError **error) {
  const State *state = context->state;
  TwSketch *sketch = g_new0(TwSketch, 1);
  double pulse[SIZE], delayed[SIZE];
  fill_pulse(0, pulse);
  fill_pulse(state->delay, delayed);
  TwPanel *wave = tw_sketch_add_panel(sketch, .x = tw_axis_of_samples(SIZE), .y = {.max = 1.2},
                                      .dragged = &delay);
  TwSeries *before = tw_panel_add_series(wave, .mark = TW_MARK_STEMS, .hue = TW_SIGNAL_HUE,
                                         .label = N_("Signal"), .nudge = -0.1),
           *after = tw_panel_add_series(wave, .mark = TW_MARK_STEMS, .hue = TW_SECOND_HUE,
                                        .label = N_("○ delayed"), .is_hollow = TRUE, .nudge = 0.1);
  for (int n = 0; n < SIZE; n++) {
    tw_series_add(before, n, pulse[n]);
    tw_series_add(after, n, delayed[n]);
  }

  TwAxis bins = tw_axis_of_bins(SIZE / 2 + 1);
  TwPanel *sizes =
      tw_sketch_add_panel(sketch, .x = bins, .y = {.max = 3}, .idea = 2, .dragged = &bin);
  TwPanel *angles = tw_sketch_add_panel(
      sketch, .x = bins, .y = tw_axis_around_zero(180, TW_TICKS_PLAIN), .idea = 3, .dragged = &bin);
  tw_series_add(tw_panel_add_series(angles, .mark = TW_MARK_MARKER, .is_grey = TRUE), state->bin,
                0);
  TwSeries *old_sizes = tw_panel_add_series(sizes, .mark = TW_MARK_STEMS, .hue = TW_RESULT_HUE,
                                            .label = N_("Magnitude"), .nudge = -0.1),
           *new_sizes =
               tw_panel_add_series(sizes, .mark = TW_MARK_STEMS, .hue = TW_RESULT_HUE,
                                   .label = N_("○ delayed"), .is_hollow = TRUE, .nudge = 0.1);
  TwSeries *turned = tw_panel_add_series(angles, .mark = TW_MARK_STEMS, .hue = TW_RESULT_HUE,
                                         .label = N_("Change of phase, in degrees"));
  for (int k = 0; k <= SIZE / 2; k++) {
    double complex old_bin = tw_sum_at(pulse, SIZE, k), new_bin = tw_sum_at(delayed, SIZE, k);
    double degrees = tw_rounded(carg(new_bin / old_bin) * 180 / G_PI, 1);
    tw_series_add(old_sizes, k, cabs(old_bin));
    tw_series_add(new_sizes, k, cabs(new_bin));
    tw_series_add(turned, k, degrees > 179 ? -180 : degrees);
  }

  sketch->formula = "x[n − d]  ⟷  Y[k]·e<sup>−2πi·kd/N</sup>";
  sketch->formula_idea = 3;
  sketch->reading = cimag(tw_series_get(turned, state->bin));
  sketch->summary = tw_text_format(_("Bin %.0f keeps its magnitude, and turns by %.1f°."),
                                   state->bin, sketch->reading);
  return sketch;
}

static TwSource *make_sound(const TwSceneContext *context, GError **error) {
  double frames[2 * SIZE];
  fill_pulse(0, frames);
  fill_pulse(((const State *)context->state)->delay, frames + SIZE);
  return tw_sound_new_from_frames(frames, 2, SIZE);
}

static TwProblem pose_shift(int variant) {
  static const int cases[][2] = {{2, 1}, {2, 2}, {2, 3}, {4, 1}, {3, 2}};
  int late = cases[variant][0], k = cases[variant][1];
  return (TwProblem){.numbers = {late, k},
                     .given = {{"delay", late}, {"bin", k}},
                     .answer = -22.5 * k * late,
                     .mistake = 22.5 * k * late};
}

static const TwExercise shift_exercise = {
    .question = N_("N is 16, and the delay is $1 samples. By how many degrees does the phase of "
                   "bin $2 change?"),
    .hint = N_("A delay sets the phasor back, so the change is negative."),
    .solution = N_("−360° × $2 × $1 / 16 = $0°."),
    .n_variants = 5,
    .pose = pose_shift,
    .measure = tw_exercise_read_sketch,
    .tolerance = 0.1,
    .period = 360,
};

const TwScene tw_shift_scene = {
    .name = "shift",
    .title = N_("A Delay"),
    TW_SCENE_IDEAS(
        N_("Delay a pulse by d samples. What leaves the {frame} on the right comes back on the "
           "left."),
        N_("No {bin}’s {magnitude} changes. Magnitudes say what is in a frame, but not when. "
           "Played over and over, the two frames sound the same."),
        N_("The “when” is in the {phases|phase}. Bin k turns by −360°·k·d/N, so faster waves turn "
           "further. An angle past −180° shows at the top again.")),
    TW_SCENE_CUES({2, {"delay", 3}}),
    .exercise = &shift_exercise,
    TW_SCENE_STATE(.delay = 1, .bin = 1),
    TW_SCENE_CONTROLS(&delay, &bin),
    TW_SCENE_SKETCH(compute),
    .ignores_choice = TRUE,
    .make_sound = make_sound,
    .sound_label = N_("Hear It Before and After"),
};
