/* Samples that stay on a device give what the same samples give when they are uploaded. */

#include "compute/tw-conformance.h"
#include "compute/tw-resident.h"

#include <math.h>

enum {
  N_CHANNELS = 3,
  LENGTH = 40001,
  FIRST = 77,
  HOP = 333,
  N_FRAMES = 91,
};
#define FLOOR_DB (-300.0F)
#define LEVEL_TOLERANCE_DB 1e-4 /* a few roundings of a level, on the same powers */

static const size_t group_ends[] = {1, 4, 5, 88, N_FRAMES};

typedef struct {
  TwResident *resident;
  TwTestBuffer samples; /* channel after channel */
} Kept;

static void kept_clear(Kept *kept) {
  tw_resident_free(kept->resident);
  tw_test_buffer_clear(&kept->samples);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Kept, kept_clear)

/* Noise that has both extremes of the width, and silence in the first frame of the last channel. */
static Kept keep_noise(const TwSubject *subject, TwWidth width) {
  g_autoptr(GError) error = NULL;
  Kept kept = {.resident =
                   tw_resident_new(subject->device, width, N_CHANNELS, LENGTH, NULL, &error),
               .samples = tw_test_buffer_new_random(N_CHANNELS * LENGTH, 0)};
  g_assert_no_error(error);
  g_assert_cmpuint(kept.resident->length, ==, LENGTH);
  float *samples = kept.samples.floats;
  double scale = exp2(8 * width - 1);
  if (width != TW_WIDTH_FLOAT) {
    g_assert_false(tw_width_holds(width, samples, LENGTH));
    g_assert_false(tw_width_holds(width, &(float){1}, 1));
    for (size_t n = 0; n < kept.samples.n_floats; n++)
      samples[n] = MIN(floor(samples[n] * scale), scale - 1) / scale;
    samples[LENGTH / 2] = -1;
    samples[LENGTH / 2 + 1] = (scale - 1) / scale;
  }
  memset(samples + (N_CHANNELS - 1) * LENGTH, 0,
         (FIRST + tw_subject_usual_size(subject)) * sizeof *samples);
  g_assert_true(tw_width_holds(width, samples, kept.samples.n_floats));

  for (size_t c = 0; c < N_CHANNELS; c++)
    for (size_t first = 0, count; first < LENGTH; first += count) {
      count = g_test_rand_int_range(1, LENGTH - first + 1);
      tw_resident_write(
          &(TwResidentSignal){.resident = kept.resident, .channel = c, .first = first},
          samples + c * LENGTH + first, count, NULL, &error);
      g_assert_no_error(error);
    }
  return kept;
}

static TwFrames lay_out_frames(const float *samples) {
  return (TwFrames){.samples = samples,
                    .hop = HOP,
                    .n_frames = N_FRAMES,
                    .n_groups = G_N_ELEMENTS(group_ends),
                    .group_ends = group_ends};
}

static TwPlan *plan_power(const TwSubject *subject, TwReduction reduction) {
  return tw_subject_plan(
      subject, tw_test_spec(subject->algorithm, tw_subject_usual_size(subject), reduction));
}

static void compare_with_streamed(const TwPlan *plan, const Kept *kept, size_t channel,
                                  float next_weight) {
  const float *own = kept->samples.floats + channel * LENGTH + FIRST;
  g_autofree float *samples = g_new(float, LENGTH - FIRST);
  for (size_t n = 0; n < LENGTH - FIRST; n++)
    samples[n] = next_weight ? 0.5F * own[n] + next_weight * own[n + LENGTH] : own[n];
  TwFrames frames = lay_out_frames(samples), layout = lay_out_frames(NULL);
  size_t n_bins = tw_bin_count(plan->spec.size);
  g_auto(TwTestBuffer) streamed = tw_test_buffer_new(frames.n_groups * n_bins, 0);
  g_auto(TwTestBuffer) resident = tw_test_buffer_new(streamed.n_floats, 1);
  g_assert_true(tw_plan_power(plan, &frames, streamed.floats, NULL, NULL));
  TwResidentSignal signal = {kept->resident, channel, FIRST, next_weight};
  g_assert_true(tw_plan_power_resident(plan, &signal, &layout, NULL, resident.floats, NULL, NULL));

  g_autofree double *expected = g_new(double, streamed.n_floats);
  for (size_t i = 0; i < streamed.n_floats; i++)
    expected[i] = streamed.floats[i];
  for (size_t first = 0; first < streamed.n_floats; first += n_bins)
    tw_test_assert_within(tw_test_error(resident.floats + first, expected + first, n_bins),
                          tw_test_power_tolerance(&plan->spec), "resident power", plan->spec.size);
}

static void check_widths(const TwSubject *subject) {
  g_autoptr(TwPlan) sum = plan_power(subject, TW_REDUCTION_POWER_SUM);
  g_autoptr(TwPlan) largest = plan_power(subject, TW_REDUCTION_POWER_MAX);
  /* Unpacking is the same before any algorithm, so the slow ones get one width. */
  gboolean is_tuned = subject->algorithm == TW_ALGORITHM_TUNED;
  for (TwWidth width = TW_WIDTH_16_BITS; width <= (is_tuned ? TW_WIDTH_FLOAT : TW_WIDTH_16_BITS);
       width++) {
    g_auto(Kept) kept = keep_noise(subject, width);
    compare_with_streamed(sum, &kept, 0, 0.5F);
    compare_with_streamed(largest, &kept, N_CHANNELS - 1, 0);
    if (is_tuned) {
      compare_with_streamed(sum, &kept, 0, 0);
      compare_with_streamed(largest, &kept, 1, -0.5F);
    }
  }
}

static void check_total(const TwPlan *plan, const TwFrames *frames, const float *total) {
  TwPlanSpec spec = plan->spec;
  if (spec.reduction == TW_REDUCTION_POWER_BOTH)
    spec.reduction = TW_REDUCTION_POWER_SUM;
  g_autofree double *expected = tw_test_reference_power(
      &spec, &(TwFrames){.samples = frames->samples, .hop = HOP, .n_frames = N_FRAMES});
  tw_test_assert_within(tw_test_error(total, expected, tw_bin_count(spec.size)),
                        tw_test_power_tolerance(&spec), "total power", spec.size);
}

static void compare_cells(const TwSubject *subject, TwReduction reduction) {
  g_autoptr(TwPlan) plan = plan_power(subject, reduction);
  size_t row_length = tw_row_length(plan->spec.size, reduction);
  g_auto(Kept) kept = keep_noise(subject, TW_WIDTH_16_BITS);
  size_t n_bins = tw_bin_count(plan->spec.size);
  const guint32 edges[] = {2, 3, 4, 9, 100, 101, n_bins};
  g_autofree float *weights = g_new(float, n_bins);
  for (size_t bin = 0; bin < n_bins; bin++)
    weights[bin] = bin == 3 ? 0 : g_test_rand_double();
  TwCells cells = {G_N_ELEMENTS(edges) - 1, edges, weights, -47.5F, FLOOR_DB, TRUE};

  TwFrames frames = lay_out_frames(kept.samples.floats + (N_CHANNELS - 1) * LENGTH + FIRST);
  g_auto(TwTestBuffer) powers = tw_test_buffer_new(frames.n_groups * row_length, 0);
  g_auto(TwTestBuffer) levels = tw_test_buffer_new(frames.n_groups * cells.n_cells + n_bins, 0);
  g_assert_true(tw_plan_power(plan, &frames, powers.floats, NULL, NULL));
  TwResidentSignal signal = {.resident = kept.resident, .channel = N_CHANNELS - 1, .first = FIRST};
  g_assert_true(tw_plan_power_resident(plan, &signal, &frames, &cells, levels.floats, NULL, NULL));
  for (size_t i = 0; i < levels.n_floats - n_bins; i++) {
    double highest = 0;
    for (size_t bin = edges[i % cells.n_cells]; bin < edges[i % cells.n_cells + 1]; bin++)
      highest = fmax(highest, powers.floats[i / cells.n_cells * row_length + bin] * weights[bin]);
    g_assert_cmpfloat_with_epsilon(
        levels.floats[i], fmax(cells.gain_db + 10 * log10(highest), FLOOR_DB), LEVEL_TOLERANCE_DB);
  }
  g_assert_cmpfloat(levels.floats[0], ==, FLOOR_DB);
  check_total(plan, &frames, levels.floats + levels.n_floats - n_bins);
}

static void check_cells(const TwSubject *subject) {
  compare_cells(subject, TW_REDUCTION_POWER_MAX);
  compare_cells(subject, TW_REDUCTION_POWER_BOTH);
}

const TwCheck tw_resident_checks[] = {
    {"resident", check_widths},
    {"resident-cells", check_cells},
    {0},
};
