#include "learn/tw-exercise.h"
#include "learn/tw-lesson-sound.h"
#include "learn/tw-pen-text.h"
#include "learn/tw-sketch.h"

#include <glib/gi18n.h>

enum {
  SIZE = 24
};

/* The zeros at the end leave room for the output, which is longer than the input. */
static const double input[SIZE] = {0, 0, 2, 4, 0, 5, 1, 6, 2, 4, 0, 5, 1, 3};

typedef struct {
  double position, taps;
} State;

static const TwControl position = {TW_CONTROL("position", N_("Sample n"), position),
                                   .max = SIZE - 1, .step = 1, .speed = 2};
static const TwControl taps = {TW_CONTROL("taps", N_("Taps"), taps), .min = 1, .max = 8, .step = 1};

/* The output must start as zeros. */
static void smooth(int n_taps, double *output) {
  for (int m = 0; m < n_taps; m++)
    for (int n = m; n < SIZE; n++)
      output[n] += input[n - m] / n_taps;
}

static char *write_sum(int now, int n_taps, double output) {
  g_autoptr(GString) terms = g_string_new(NULL);
  for (int n = now - n_taps + 1; n <= now; n++)
    g_string_append_printf(terms, "%s%.0f", terms->len ? " + " : "", n < 0 ? 0 : input[n]);
  return g_strdup_printf("y[%d] = (%s) / %d = %.2f", now, terms->str, n_taps, output);
}

static gpointer compute(const TwSceneContext *context, GCancellable *cancellable, GError **error) {
  const State *state = context->state;
  TwSketch *sketch = g_new0(TwSketch, 1);
  int now = state->position, n_taps = state->taps;
  double weights[SIZE] = {0}, output[SIZE] = {0};
  for (int m = 0; m < n_taps; m++)
    weights[m] = 1.0 / n_taps;
  smooth(n_taps, output);

  TwPanel *in = tw_sketch_add_panel(sketch, .x = tw_axis_of_samples(SIZE), .y = {.max = 7},
                                    .dragged = &position);
  TwPanel *out =
      tw_sketch_add_panel(sketch, .x = in->x, .y = in->y, .idea = 2, .dragged = &position);
  TwSeries *under = tw_panel_add_series(in, .mark = TW_MARK_BANDS, .hue = TW_WEIGHT_HUE,
                                        .label = N_("Taps")),
           *samples = tw_panel_add_series(in, .mark = TW_MARK_STEMS, .hue = TW_SIGNAL_HUE,
                                          .label = N_("Signal")),
           *done = tw_panel_add_series(out, .mark = TW_MARK_STEMS, .hue = TW_RESULT_HUE,
                                       .label = N_("Filtered"));
  for (int n = 0; n < SIZE; n++) {
    tw_series_add(samples, n, input[n]);
    if (n <= now)
      tw_series_add(done, n, output[n]);
    if (n <= now && n > now - n_taps)
      tw_series_add(under, n, weights[now - n]);
  }

  TwPanel *bins = tw_sketch_add_panel(sketch, .x = tw_axis_of_bins(SIZE / 2 + 1),
                                      .y = {.max = 1.15}, .idea = 3);
  TwSeries *gain = tw_panel_add_series(bins, .mark = TW_MARK_CURVE, .hue = TW_WEIGHT_HUE,
                                       .label = N_("Gain of the taps")),
           *ratio = tw_panel_add_series(bins, .mark = TW_MARK_STEMS, .hue = TW_RESULT_HUE,
                                        .label = N_("Output’s bins / input’s bins"));
  for (int i = 0; i <= 4 * SIZE; i++)
    tw_series_add(gain, i / 8.0, cabs(tw_sum_at(weights, SIZE, i / 8.0)));
  for (int k = 0; k <= SIZE / 2; k++)
    tw_series_add(ratio, k, cabs(tw_sum_at(output, SIZE, k) / tw_sum_at(input, SIZE, k)));

  sketch->formula = "y[n] = Σ h[m]·x[n − m]";
  sketch->formula_idea = 2;
  sketch->reading = output[now];
  sketch->summary = write_sum(now, n_taps, output[now]);
  out->result = g_strdup_printf("y[%d] = %.2f", now, output[now]);
  return sketch;
}

static TwSource *make_sound(const TwSceneContext *context, GError **error) {
  double frames[2 * SIZE] = {0};
  memcpy(frames, input, sizeof input);
  smooth(((const State *)context->state)->taps, frames + SIZE);
  return tw_sound_new_from_frames(frames, 2, SIZE);
}

static TwProblem pose_convolution(int variant) {
  int n = 6 + variant;
  double sum = input[n - 2] + input[n - 1] + input[n];
  return (TwProblem){.numbers = {input[n - 2], input[n - 1], input[n]},
                     .given = {{"position", n}},
                     .answer = sum / 3,
                     .mistake = sum};
}

static const TwExercise convolution_exercise = {
    .question = N_("The filter has three taps of ⅓. The samples under them are $1, $2 and $3. What "
                   "is the output, to two decimals?"),
    .hint = N_("Each sample is multiplied by its tap before they are added."),
    .solution = N_("($1 + $2 + $3) / 3 = $0."),
    .n_variants = 6,
    .pose = pose_convolution,
    .measure = tw_exercise_read_sketch,
    .tolerance = 0.01,
};

const TwScene tw_convolution_scene = {
    .name = "convolution",
    .title = N_("Convolution"),
    TW_SCENE_IDEAS(N_("To smooth a signal, replace each sample by the mean of the last few. Their "
                      "weights h[m], all equal here, are the filter’s {taps|tap}."),
                   N_("Press Play. The taps slide along, and at each place they multiply and add. "
                      "That is {convolution}."),
                   N_("In the {spectrum} it is simpler: each bin is multiplied by the DFT of the "
                      "taps, whose magnitude is the filter’s {gain}. Averaging keeps the low "
                      "frequencies and weakens the high ones.")),
    TW_SCENE_CUES({3, {"position", 13}}),
    .exercise = &convolution_exercise,
    TW_SCENE_STATE(.position = 5, .taps = 3),
    TW_SCENE_CONTROLS(&position, &taps),
    TW_SCENE_SKETCH(compute),
    .ignores_choice = TRUE,
    .make_sound = make_sound,
    .sound_label = N_("Hear It Before and After"),
};
