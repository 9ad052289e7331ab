/* How a plan runs: cancelled, timed, and from several threads at once. */

#include "base/tw-clock.h"
#include "base/tw-parallel.h"
#include "compute/tw-conformance.h"

static TwPlan *plan_usual(const TwSubject *subject, TwReduction reduction) {
  return tw_subject_plan(
      subject, tw_test_spec(subject->algorithm, tw_subject_usual_size(subject), reduction));
}

static void check_cancelled_before(const TwSubject *subject) {
  g_autoptr(TwPlan) plan = plan_usual(subject, TW_REDUCTION_NONE);
  g_auto(TwTestBuffer) in = tw_test_buffer_new_random(2 * plan->spec.size, 0);
  g_auto(TwTestBuffer) out = tw_test_buffer_new(2 * plan->spec.size, 0);
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_autoptr(GError) error = NULL;
  g_cancellable_cancel(cancellable);
  g_assert_false(tw_plan_transform(plan, in.points, out.points, 1,
                                   &(TwRun){.cancellable = cancellable}, &error));
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  tw_test_check_transform(plan, 1, NULL);
}

/* Left alone, this much work takes a GPU a tenth of a second and a processor most of a minute. */
static void check_cancelled_midway(const TwSubject *subject) {
  g_autoptr(TwPlan) plan = plan_usual(subject, TW_REDUCTION_POWER_SUM);
  TwFrames frames = {.hop = 1, .n_frames = 1 << 24};
  g_autofree float *silence = g_new0(float, tw_frames_span(&frames, plan->spec.size));
  g_auto(TwTestBuffer) row = tw_test_buffer_new(tw_bin_count(plan->spec.size), 0);
  g_autoptr(GError) error = NULL;
  frames.samples = silence;

  g_auto(TwTestCanceller) canceller = tw_test_canceller_start();
  TwRun run = {.cancellable = canceller.cancellable};
  double start = tw_clock_now();
  g_assert_false(tw_plan_power(plan, &frames, row.floats, &run, &error));
  g_assert_cmpfloat(tw_clock_now() - start, <, 15); /* that it stopped, not how promptly */
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  tw_test_check_power(plan, &(TwFrames){.hop = 100, .n_frames = 3}, NULL);
}

static void check_timing(const TwSubject *subject) {
  g_autoptr(TwPlan) transform = plan_usual(subject, TW_REDUCTION_NONE);
  g_autoptr(TwPlan) power = plan_usual(subject, TW_REDUCTION_POWER_SUM);
  TwTiming timings[2];
  double start = tw_clock_now();
  tw_test_check_transform(transform, 4, &(TwRun){.timing = &timings[0]});
  tw_test_check_power(power, &(TwFrames){.hop = 100, .n_frames = 4},
                      &(TwRun){.timing = &timings[1]});
  double elapsed = tw_clock_now() - start;
  for (size_t i = 0; i < G_N_ELEMENTS(timings); i++) {
    g_assert_cmpfloat(timings[i].compute, >, 0);
    g_assert_cmpfloat(MIN(timings[i].upload, timings[i].download), >=, 0);
    g_assert_cmpfloat(timings[i].upload + timings[i].compute + timings[i].download, <, elapsed);
  }
}

enum {
  N_CALLERS = 4,
  N_CALLS = 32,
  FRAMES_PER_CALL = 6
};

typedef struct {
  const TwPlan *plan;
  const float *samples;
  float *rows;
} SharedPlan;

static void call_shared_plan(size_t call, unsigned worker, gpointer data) {
  const SharedPlan *shared = data;
  size_t size = shared->plan->spec.size;
  TwFrames frames = {.samples = shared->samples + call * FRAMES_PER_CALL * size,
                     .hop = size,
                     .n_frames = FRAMES_PER_CALL};
  g_assert_true(tw_plan_power(shared->plan, &frames, shared->rows + call * tw_bin_count(size),
                              &(TwRun){.threads = 1}, NULL));
}

static void check_concurrent(const TwSubject *subject) {
  g_autoptr(TwPlan) plan = plan_usual(subject, TW_REDUCTION_POWER_SUM);
  size_t size = plan->spec.size, ends[N_CALLS];
  g_auto(TwTestBuffer) samples = tw_test_buffer_new_random(size * FRAMES_PER_CALL * N_CALLS, 0);
  g_auto(TwTestBuffer) rows = tw_test_buffer_new(tw_bin_count(size) * N_CALLS, 0);
  tw_parallel_for(N_CALLERS, N_CALLS, call_shared_plan,
                  &(SharedPlan){.plan = plan, .samples = samples.floats, .rows = rows.floats});

  for (size_t call = 0; call < N_CALLS; call++)
    ends[call] = (call + 1) * FRAMES_PER_CALL;
  TwFrames frames = {.samples = samples.floats,
                     .hop = size,
                     .n_frames = ends[N_CALLS - 1],
                     .n_groups = N_CALLS,
                     .group_ends = ends};
  g_autofree double *expected = tw_test_reference_power(&plan->spec, &frames);
  g_assert_cmpfloat(tw_test_error(rows.floats, expected, rows.n_floats), <=,
                    tw_test_power_tolerance(&plan->spec));
}

const TwCheck tw_run_checks[] = {
    {"cancelled-before", check_cancelled_before},
    {"cancelled-midway", check_cancelled_midway},
    {"timing", check_timing},
    {"concurrent", check_concurrent},
    {0},
};
