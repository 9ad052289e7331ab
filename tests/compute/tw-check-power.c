/* Power spectra of windowed real frames. */

#include "compute/tw-conformance.h"

#include <math.h>

static const TwReduction power_reductions[] = {TW_REDUCTION_POWER_SUM, TW_REDUCTION_POWER_MAX,
                                               TW_REDUCTION_POWER_BOTH};

/* A mild window, so that the ends of a frame count too. */
static TwPlanSpec power_spec(size_t size, TwReduction reduction) {
  return (TwPlanSpec){.size = size,
                      .input = TW_INPUT_REAL_FRAMES,
                      .reduction = reduction,
                      .window = {.kind = TW_WINDOW_KAISER, .beta = 3}};
}

static void check_sizes(const TwSubject *subject, TwReduction reduction) {
  g_autoptr(GArray) sizes = tw_subject_list_sizes(subject, reduction);
  for (guint i = 0; i < sizes->len; i++) {
    size_t size = g_array_index(sizes, size_t, i);
    g_autoptr(TwPlan) plan = tw_subject_plan(subject, power_spec(size, reduction));
    /* A pair and a single frame, which backends may treat differently. */
    TwFrames layout = {
        .hop = size / 4 + 1, .n_frames = 3, .n_groups = 2, .group_ends = (size_t[]){2, 3}};
    tw_test_check_power(plan, &layout, NULL);
  }
}

static void check_sum(const TwSubject *subject) {
  check_sizes(subject, TW_REDUCTION_POWER_SUM);
}

static void check_max(const TwSubject *subject) {
  check_sizes(subject, TW_REDUCTION_POWER_MAX);
}

static void check_both(const TwSubject *subject) {
  check_sizes(subject, TW_REDUCTION_POWER_BOTH);
}

static void check_layouts(const TwSubject *subject, size_t window_length, const TwFrames *layouts) {
  for (size_t i = 0; i < G_N_ELEMENTS(power_reductions); i++) {
    TwPlanSpec spec = power_spec(tw_subject_usual_size(subject), power_reductions[i]);
    spec.window_length = window_length;
    g_autoptr(TwPlan) plan = tw_subject_plan(subject, spec);
    for (const TwFrames *layout = layouts; layout->hop; layout++)
      tw_test_check_power(plan, layout, &(TwRun){.threads = g_test_rand_int_range(1, 5)});
  }
}

static void check_groups(const TwSubject *subject) {
  static const size_t singles[] = {1, 2, 3, 4, 5, 6, 7}, mixed[] = {1, 4, 5, 22, 24, 300, 301};
  check_layouts(
      subject, 0,
      (TwFrames[]){
          {.hop = 1024, .n_frames = 7, .n_groups = G_N_ELEMENTS(singles), .group_ends = singles},
          {.hop = 64, .n_frames = 301, .n_groups = G_N_ELEMENTS(mixed), .group_ends = mixed},
          {0}});
}

static void check_hops(const TwSubject *subject) {
  size_t size = tw_subject_usual_size(subject);
  check_layouts(subject, 0,
                (TwFrames[]){{.hop = 1, .n_frames = 5},
                             {.hop = 333, .n_frames = 18},
                             {.hop = size, .n_frames = 4},
                             {.hop = 3 * size + 1, .n_frames = 3},
                             {.hop = size, .n_frames = 1},
                             {0}});
}

static void check_short_window(const TwSubject *subject) {
  const TwFrames layouts[] = {{.hop = 1, .n_frames = 1}, {.hop = 77, .n_frames = 4}, {0}};
  check_layouts(subject, 1, layouts);
  check_layouts(subject, 501, layouts);
}

/* In single precision a sum stops growing long before this many frames. The signal repeats, so the
 * reference needs one period of them only. */
static void check_no_drift(const TwSubject *subject) {
  enum {
    PERIOD = 5,
    REPEATS = 420000
  };
  size_t size = subject->algorithm == TW_ALGORITHM_TUNED ? 15 : 8;
  g_autoptr(TwPlan) plan = tw_subject_plan(subject, power_spec(size, TW_REDUCTION_POWER_SUM));
  TwFrames frames = {.hop = 1, .n_frames = PERIOD * REPEATS};
  g_auto(TwTestBuffer) samples = tw_test_buffer_new_random(tw_frames_span(&frames, size), 0);
  g_auto(TwTestBuffer) row = tw_test_buffer_new(tw_bin_count(size), 0);
  for (size_t n = PERIOD; n < samples.n_floats; n++)
    samples.floats[n] = samples.floats[n - PERIOD];
  frames.samples = samples.floats;
  g_assert_true(tw_plan_power(plan, &frames, row.floats, NULL, NULL));

  frames.n_frames = PERIOD;
  g_autofree double *expected = tw_test_reference_power(&plan->spec, &frames);
  for (size_t k = 0; k < row.n_floats; k++)
    expected[k] *= REPEATS;
  g_assert_cmpfloat(tw_test_error(row.floats, expected, row.n_floats), <=, 1e-5);
}

/* Groups of odd length, so that a backend which pairs frames is tempted to pair across them. */
static void check_quiet_beside_loud(const TwSubject *subject) {
  static const size_t ends[] = {1, 2, 5, 8, 9, 10};
  static const float gains[] = {1, 1e-9F, 1, 1e-9F, 1, 0};
  size_t size = tw_subject_usual_size(subject), n_bins = tw_bin_count(size);
  g_auto(TwTestBuffer) samples = tw_test_buffer_new_random(10 * size, 0);
  TwFrames frames = {.samples = samples.floats,
                     .hop = size,
                     .n_frames = 10,
                     .n_groups = G_N_ELEMENTS(ends),
                     .group_ends = ends};
  for (size_t group = 0, n = 0; group < frames.n_groups; group++)
    for (; n < ends[group] * size; n++)
      samples.floats[n] *= gains[group];

  for (size_t i = 0; i < G_N_ELEMENTS(power_reductions); i++) {
    g_autoptr(TwPlan) plan = tw_subject_plan(subject, power_spec(size, power_reductions[i]));
    g_auto(TwTestBuffer) rows =
        tw_test_buffer_new(frames.n_groups * tw_row_length(size, power_reductions[i]), 0);
    g_assert_true(tw_plan_power(plan, &frames, rows.floats, NULL, NULL));
    g_autofree double *expected = tw_test_reference_power(&plan->spec, &frames);
    for (size_t first = 0; first < rows.n_floats; first += n_bins)
      g_assert_cmpfloat(tw_test_error(rows.floats + first, expected + first, n_bins), <=,
                        tw_test_power_tolerance(&plan->spec));
  }
}

/* Beside a full-scale tone, rounding adds less than a tone at −140 dB would to any other bin. */
static void check_dynamic_range(const TwSubject *subject) {
  enum {
    LOBE_BINS = 8
  };
  size_t size = tw_subject_usual_size(subject), tone_bin = size / 10;
  TwFrames frames = {.hop = size / 4, .n_frames = 16};
  g_auto(TwTestBuffer) samples = tw_test_buffer_new(tw_frames_span(&frames, size), 0);
  g_auto(TwTestBuffer) row = tw_test_buffer_new(tw_bin_count(size), 0);
  for (size_t n = 0; n < samples.n_floats; n++)
    samples.floats[n] = sin(2 * G_PI * ((double)tone_bin + 0.137) * (double)n / (double)size);
  frames.samples = samples.floats;
  TwPlanSpec spec = {.size = size,
                     .input = TW_INPUT_REAL_FRAMES,
                     .reduction = TW_REDUCTION_POWER_SUM,
                     .window = {.kind = TW_WINDOW_KAISER, .beta = 20}};
  g_autoptr(TwPlan) plan = tw_subject_plan(subject, spec);
  g_assert_true(tw_plan_power(plan, &frames, row.floats, NULL, NULL));
  for (size_t k = 0; k < row.n_floats; k++)
    if (k + LOBE_BINS < tone_bin || k > tone_bin + LOBE_BINS)
      g_assert_cmpfloat(10 * log10f(row.floats[k] / row.floats[tone_bin]), <, -140);
}

const TwCheck tw_power_checks[] = {
    {"power-sum", check_sum},
    {"power-max", check_max},
    {"power-both", check_both},
    {"groups", check_groups},
    {"hops", check_hops},
    {"short-window", check_short_window},
    {"no-drift", check_no_drift},
    {"quiet-beside-loud", check_quiet_beside_loud},
    {"dynamic-range", check_dynamic_range},
    {0},
};
