/* What the CPU backend and its peers promise beyond the conformance suite. */

#include "base/tw-clock.h"
#include "base/tw-error.h"
#include "base/tw-float-mode.h"
#include "compute/cpu/tw-isa.h"
#include "compute/tw-test-data.h"
#include "compute/tw-test-reference.h"

#include <sys/resource.h>

static TwPlan *plan_on(const char *id, TwAlgorithm algorithm, size_t size, TwReduction reduction) {
  TwPlanSpec spec = tw_test_spec(algorithm, size, reduction);
  g_autoptr(GError) error = NULL;
  TwPlan *plan = tw_plan_new(tw_device_find(id, NULL), &spec, NULL, &error);
  g_assert_no_error(error);
  return plan;
}

static gboolean set_isa_variable(const char *value, GError **error) {
  g_setenv("TWIDDLE_CPU_ISA", value, TRUE);
  gboolean is_set = tw_isa_set_from_environment(error);
  g_unsetenv("TWIDDLE_CPU_ISA");
  return is_set;
}

static void test_isa_variable(void) {
  g_assert_true(set_isa_variable(" Baseline", NULL));
  g_assert_cmpint(tw_isa_get(), ==, TW_ISA_BASELINE);

  g_autoptr(GError) error = NULL;
  g_assert_false(set_isa_variable("mmx", &error));
  g_assert_error(error, TW_ERROR, TW_ERROR_USAGE);
  g_assert_nonnull(strstr(error->message, "avx512"));
  g_assert_cmpint(tw_isa_get(), ==, TW_ISA_BASELINE);

  TwIsa widest = tw_isa_get_widest();
  g_assert_cmpint(set_isa_variable("avx512", NULL), ==, widest == TW_ISA_AVX512);
  g_assert_true(set_isa_variable(tw_isa_names[widest].name, NULL));
  g_assert_cmpint(tw_isa_get(), ==, widest);
}

/* In a process of its own, since a backend is probed only once. */
static void test_peers_refuse_unknown_isa(void) {
  if (!g_test_subprocess()) {
    g_test_trap_subprocess(NULL, 0, G_TEST_SUBPROCESS_DEFAULT);
    g_test_trap_assert_passed();
    return;
  }
  g_setenv("TWIDDLE_CPU_ISA", "avx3", TRUE);
  for (const char **id = (const char *[]){"fftw", "ipp", "mkl", NULL}; *id; id++) {
    g_autoptr(GError) error = NULL;
    g_assert_null(tw_device_find(*id, &error));
    g_assert_error(error, TW_ERROR, TW_ERROR_USAGE);
  }
}

/* Large enough for several strips a call and several threads a transform, with strips that
 * overlap. */
static void test_large_grids(void) {
  g_autoptr(TwPlan) transform = plan_on("cpu", TW_ALGORITHM_TUNED, 945 * 625, TW_REDUCTION_NONE);
  tw_test_check_transform(transform, 1, &(TwRun){.threads = 3});
  g_autoptr(TwPlan) power = plan_on("cpu", TW_ALGORITHM_TUNED, 1 << 20, TW_REDUCTION_POWER_MAX);
  tw_test_check_power(power, &(TwFrames){.hop = 1001, .n_frames = 3}, &(TwRun){.threads = 3});
}

static void test_same_result_each_time(void) {
  g_autoptr(TwPlan) plan = plan_on("cpu", TW_ALGORITHM_TUNED, 1024, TW_REDUCTION_POWER_SUM);
  TwFrames frames = {.hop = 7, .n_frames = 5000};
  g_auto(TwTestBuffer) samples = tw_test_buffer_new_random(tw_frames_span(&frames, 1024), 0);
  frames.samples = samples.floats;
  float rows[8][1024 / 2 + 1];
  for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
    g_assert_true(tw_plan_power(plan, &frames, rows[i], &(TwRun){.threads = 5}, NULL));
    g_assert_cmpmem(rows[i], sizeof rows[i], rows[0], sizeof rows[0]);
  }
}

/* These powers would be near 1e-40, on every thread that shares the transform. */
static void test_denormals(void) {
  if (!TW_FLUSH_DENORMALS) {
    g_test_skip("Denormals are flushed only on x86.");
    return;
  }
  enum {
    SIZE = 1 << 19
  };
  g_autoptr(TwPlan) plan = plan_on("cpu", TW_ALGORITHM_TUNED, SIZE, TW_REDUCTION_POWER_SUM);
  g_auto(TwTestBuffer) samples = tw_test_buffer_new_random(SIZE, 0);
  g_auto(TwTestBuffer) row = tw_test_buffer_new(tw_bin_count(SIZE), 0);
  for (size_t n = 0; n < SIZE; n++)
    samples.floats[n] *= 4e-23F;
  g_assert_true(tw_plan_power(plan, &(TwFrames){.samples = samples.floats, .hop = 1, .n_frames = 1},
                              row.floats, NULL, NULL));
  g_assert_cmphex(tw_float_mode_get() & TW_FLUSH_DENORMALS, ==, 0);
  for (size_t k = 0; k < row.n_floats; k++)
    g_assert_cmpfloat(row.floats[k], ==, 0);
}

static void test_cancel_inside_a_transform(void) {
  g_autoptr(TwPlan) plan = plan_on("cpu", TW_ALGORITHM_DFT, TW_MAX_DFT_SIZE, TW_REDUCTION_NONE);
  g_autofree TwComplex *points = g_new0(TwComplex, 2 * TW_MAX_DFT_SIZE);
  g_auto(TwTestCanceller) canceller = tw_test_canceller_start();
  g_autoptr(GError) error = NULL;
  TwRun run = {.cancellable = canceller.cancellable, .threads = 1};
  double start = tw_clock_now();
  g_assert_false(tw_plan_transform(plan, points, points + TW_MAX_DFT_SIZE, 1, &run, &error));
  g_assert_cmpfloat(tw_clock_now() - start, <, 15); /* all of it takes minutes */
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void test_cancel_planning(void) {
  TwPlanSpec spec = {.size = TW_MAX_SIZE - 3,
                     .algorithm = TW_ALGORITHM_TUNED,
                     .input = TW_INPUT_REAL_FRAMES,
                     .reduction = TW_REDUCTION_POWER_SUM,
                     .window = {.kind = TW_WINDOW_HANN}};
  g_auto(TwTestCanceller) canceller = tw_test_canceller_start();
  g_autoptr(GError) error = NULL;
  g_assert_null(tw_plan_new(tw_device_find("cpu", NULL), &spec, canceller.cancellable, &error));
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void run_out_of_memory(void) {
  g_autoptr(TwPlan) plan = plan_on("cpu", TW_ALGORITHM_TUNED, TW_MAX_SIZE, TW_REDUCTION_NONE);
  g_autofree TwComplex *points = g_new0(TwComplex, 2 * TW_MAX_SIZE);
  g_autofree char *sizes = NULL;
  g_assert_true(g_file_get_contents("/proc/self/statm", &sizes, NULL, NULL));
  rlim_t limit = g_ascii_strtoull(sizes, NULL, 10) * getpagesize() + (32 << 20);
  g_assert_no_errno(setrlimit(RLIMIT_AS, &(struct rlimit){limit, limit}));

  g_autoptr(GError) error = NULL;
  g_assert_false(tw_plan_transform(plan, points, points + TW_MAX_SIZE, 1, NULL, &error));
  g_assert_error(error, TW_ERROR, TW_ERROR_MEMORY);
  const TwPlanSpec specs[] = {
      {.size = TW_MAX_SIZE, .algorithm = TW_ALGORITHM_RADIX4},
      {.size = TW_MAX_SIZE - 3, .algorithm = TW_ALGORITHM_TUNED},
      {.size = TW_MAX_SIZE,
       .algorithm = TW_ALGORITHM_TUNED,
       .input = TW_INPUT_REAL_FRAMES,
       .reduction = TW_REDUCTION_POWER_SUM},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(specs); i++) {
    g_clear_error(&error);
    g_assert_null(tw_plan_new(plan->device, &specs[i], NULL, &error));
    g_assert_error(error, TW_ERROR, TW_ERROR_MEMORY);
  }
}

static void test_out_of_memory(void) {
#if TW_TEST_HAS_ASAN || TW_TEST_HAS_TSAN
  g_test_skip("Sanitizers cannot run under a limit on address space.");
  return;
#endif
  if (g_test_subprocess()) {
    run_out_of_memory();
    return;
  }
  g_test_trap_subprocess(NULL, 0, G_TEST_SUBPROCESS_DEFAULT);
  g_test_trap_assert_passed();
}

static void test_peer(gconstpointer id) {
  g_autoptr(GError) error = NULL;
  TwDevice *peer = tw_device_find(id, &error);
  if (!peer) {
    g_test_skip(error->message);
    return;
  }
  g_assert_true(!g_str_equal(id, "fftw") || g_str_has_prefix(peer->name, "fftw-3"));
  static const size_t sizes[] = {1, 15, 256};
  for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
    for (gboolean inverse = FALSE; inverse <= TRUE; inverse++) {
      TwPlanSpec spec = {.size = sizes[i], .algorithm = TW_ALGORITHM_TUNED, .inverse = inverse};
      g_autoptr(TwPlan) plan = tw_plan_new(peer, &spec, NULL, NULL);
      tw_test_check_transform(plan, 1, NULL);
      tw_test_check_transform(plan, 5, NULL);
      tw_test_check_transform(plan, 300, NULL); /* whole batches of the library's, and a rest */
    }
    for (TwReduction reduction = TW_REDUCTION_POWER_SUM; reduction <= TW_REDUCTION_POWER_MAX;
         reduction++) {
      g_autoptr(TwPlan) plan = plan_on(id, TW_ALGORITHM_TUNED, sizes[i], reduction);
      TwFrames layout = {
          .hop = 33, .n_frames = 900, .n_groups = 2, .group_ends = (size_t[]){1, 900}};
      tw_test_check_power(plan, &layout, NULL);
    }
  }
  if (g_test_thorough()) { /* FFTW takes seconds to measure a plan for threads */
    g_autoptr(TwPlan) plan = plan_on(id, TW_ALGORITHM_TUNED, 1 << 17, TW_REDUCTION_NONE);
    tw_test_check_transform(plan, 1, &(TwRun){.threads = 2});
  }
}

/* In a process of its own, since the abandoned measurement goes on for minutes. */
static void test_free_while_fftw_measures(void) {
  g_autoptr(GError) error = NULL;
  TwDevice *fftw = tw_device_find("fftw", &error);
  if (!fftw) {
    g_test_skip(error->message);
    return;
  }
  if (!g_test_subprocess()) {
    g_test_trap_subprocess(NULL, 20 * G_USEC_PER_SEC, G_TEST_SUBPROCESS_DEFAULT);
    g_test_trap_assert_passed();
    return;
  }
  TwPlan *earlier = plan_on("fftw", TW_ALGORITHM_TUNED, 16, TW_REDUCTION_NONE);
  TwPlanSpec huge = {.size = TW_MAX_SIZE, .algorithm = TW_ALGORITHM_TUNED};
  g_auto(TwTestCanceller) canceller = tw_test_canceller_start();
  g_assert_null(tw_plan_new(fftw, &huge, canceller.cancellable, &error));
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  tw_plan_unref(earlier);
}

/* Each power of two has its own folds, and frames and transforms go through some sizes in twos and
 * in sixteens. */
static void test_fused_grids(void) {
  for (TwIsa isa = 0; isa <= tw_isa_get_widest(); isa++) {
    g_assert_true(tw_isa_set(isa, NULL));
    for (size_t size = 4; size <= 1 << 18; size *= 2) {
      gboolean is_small = size <= 2048;
      TwFrames layout = {.hop = size / 2 + 1, .n_frames = is_small ? 35 : 2};
      for (TwReduction reduction = TW_REDUCTION_POWER_SUM; reduction <= TW_REDUCTION_POWER_BOTH;
           reduction++) {
        g_autoptr(TwPlan) plan = plan_on("cpu", TW_ALGORITHM_TUNED, size, reduction);
        tw_test_check_power(plan, &layout, NULL);
      }
      for (gboolean inverse = FALSE; inverse <= TRUE && size <= 1 << 15; inverse++) {
        TwPlanSpec spec = {.size = size, .algorithm = TW_ALGORITHM_TUNED, .inverse = inverse};
        g_autoptr(TwPlan) plan = tw_plan_new(tw_device_find("cpu", NULL), &spec, NULL, NULL);
        tw_test_check_transform(plan, is_small ? 5 : 1, NULL);
      }
    }
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/cpu/isa-variable", test_isa_variable);
  g_test_add_func("/cpu/peers-refuse-unknown-isa", test_peers_refuse_unknown_isa);
  g_test_add_func("/cpu/large-grids", test_large_grids);
  g_test_add_func("/cpu/same-result-each-time", test_same_result_each_time);
  g_test_add_func("/cpu/denormals", test_denormals);
  g_test_add_func("/cpu/cancel-inside-a-transform", test_cancel_inside_a_transform);
  g_test_add_func("/cpu/cancel-planning", test_cancel_planning);
  g_test_add_func("/cpu/out-of-memory", test_out_of_memory);
  g_test_add_func("/cpu/fused-grids", test_fused_grids);
  g_test_add_data_func("/cpu/mkl", "mkl", test_peer); /* before FFTW, whose names it also has */
  g_test_add_data_func("/cpu/fftw", "fftw", test_peer);
  g_test_add_func("/cpu/free-while-fftw-measures", test_free_while_fftw_measures);
  g_test_add_data_func("/cpu/ipp", "ipp", test_peer);
  return g_test_run();
}
