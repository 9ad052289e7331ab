/* A laptop's limits, imposed on whichever OpenCL device there is. PoCL also plays an old driver. */

#include "base/tw-error.h"
#include "gpu/tw-test-gpu.h"

static void test_limits_hold(void) {
  TwDevice *device = tw_test_find_device("opencl");
  if (!device)
    return;
  g_assert_true(tw_device_open(device, NULL));
  const TwGpuLimits *limits = &((TwGpu *)device->state)->limits;
  g_assert_cmpuint(limits->local_bytes, ==, 32768);
  g_assert_cmpuint(limits->block_items, ==, 256);
  g_assert_cmpuint(limits->buffer_bytes, ==, 1 << 20);
}

static void test_size(gconstpointer data) {
  const TwPlanSpec *spec = data;
  TwDevice *device = tw_test_find_device("opencl");
  if (device)
    tw_test_check(device, spec->algorithm, spec->size, spec->reduction);
}

/* PoCL is slow to compile these, and test-races checks both ways of folding in any case. */
static void test_folded(gconstpointer spec) {
  if (g_test_thorough())
    test_size(spec);
  else
    g_test_skip("This needs -m thorough.");
}

/* Small buffers cut this work into many tasks, and groups begin and end all over them. */
static void test_tasks(void) {
  static const size_t ends[] = {1, 2, 63, 64, 65, 300, 301, 302, 450};
  TwDevice *device = tw_test_find_device("opencl");
  if (!device)
    return;
  g_autoptr(TwPlan) transform = tw_test_plan(device, TW_ALGORITHM_TUNED, 8192, TW_REDUCTION_NONE);
  g_autoptr(TwPlan) largest =
      tw_test_plan(device, TW_ALGORITHM_TUNED, 4096, TW_REDUCTION_POWER_MAX);
  g_autoptr(TwPlan) sum = tw_test_plan(device, TW_ALGORITHM_TUNED, 8192, TW_REDUCTION_POWER_SUM);
  const TwRun runs[] = {{.threads = 3}, {.timing = &(TwTiming){0}}};
  for (size_t i = 0; i < G_N_ELEMENTS(runs); i++) {
    tw_test_check_transform(transform, 41, &runs[i]);
    tw_test_check_power(largest,
                        &(TwFrames){.samples = NULL,
                                    .hop = 3001,
                                    .n_frames = 450,
                                    .n_groups = G_N_ELEMENTS(ends),
                                    .group_ends = ends},
                        &runs[i]);
    tw_test_check_power(
        sum,
        &(TwFrames){
            .samples = NULL, .hop = 9001, .n_frames = 300, .n_groups = 6, .group_ends = ends},
        &runs[i]);
  }
}

static void test_too_large(void) {
  TwDevice *device = tw_test_find_device("opencl");
  if (!device)
    return;
  g_autoptr(GError) error = NULL;
  TwPlanSpec spec = {.size = 1 << 18, .algorithm = TW_ALGORITHM_DFT};
  g_assert_null(tw_plan_new(device, &spec, NULL, &error));
  g_assert_error(error, TW_ERROR, TW_ERROR_DEVICE);
  g_assert_nonnull(strstr(error->message, "smaller N"));
}

int main(int argc, char **argv) {
  static const TwPlanSpec unpadded = {.size = 4096,
                                      .algorithm = TW_ALGORITHM_TUNED,
                                      .input = TW_INPUT_REAL_FRAMES,
                                      .reduction = TW_REDUCTION_POWER_MAX};
  static const TwPlanSpec halved = {.size = 8192, .algorithm = TW_ALGORITHM_TUNED};
  static const TwPlanSpec prime = {.size = 10007,
                                   .algorithm = TW_ALGORITHM_TUNED,
                                   .input = TW_INPUT_REAL_FRAMES,
                                   .reduction = TW_REDUCTION_POWER_SUM};
  static const TwPlanSpec folded_evenly = {.size = 16384,
                                           .algorithm = TW_ALGORITHM_TUNED,
                                           .input = TW_INPUT_REAL_FRAMES,
                                           .reduction = TW_REDUCTION_POWER_BOTH};
  static const TwPlanSpec folded_oddly = {.size = 15625,
                                          .algorithm = TW_ALGORITHM_TUNED,
                                          .input = TW_INPUT_REAL_FRAMES,
                                          .reduction = TW_REDUCTION_POWER_SUM};
  static const TwPlanSpec radix4 = {.size = 8192, .algorithm = TW_ALGORITHM_RADIX4};
  g_setenv("TWIDDLE_GPU_LOCAL_BYTES", "32768", TRUE);
  g_setenv("TWIDDLE_GPU_BLOCK_ITEMS", "256", TRUE);
  g_setenv("TWIDDLE_GPU_BUFFER_BYTES", "2^20", TRUE);
  g_setenv("POCL_EXTRA_BUILD_FLAGS", "-cl-std=CL1.1 -DLACKS_FMA", TRUE);
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/limits/hold", test_limits_hold);
  g_test_add_data_func("/limits/unpadded-tile", &unpadded, test_size);
  g_test_add_data_func("/limits/halved", &halved, test_size);
  g_test_add_data_func("/limits/folded-evenly", &folded_evenly, test_folded);
  g_test_add_data_func("/limits/folded-oddly", &folded_oddly, test_folded);
  g_test_add_data_func("/limits/prime-in-passes", &prime, test_size);
  g_test_add_data_func("/limits/radix4", &radix4, test_size);
  g_test_add_func("/limits/tasks", test_tasks);
  g_test_add_func("/limits/too-large", test_too_large);
  return g_test_run();
}
