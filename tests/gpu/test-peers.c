/* The peers on the GPU give right answers, so their times mean something. */

#include "compute/tw-test-data.h"
#include "gpu/tw-test-gpu.h"

static void test_cufft(void) {
  TwDevice *device = tw_test_find_device("cufft");
  if (!device)
    return;
  for (TwReduction reduction = TW_REDUCTION_NONE; reduction <= TW_REDUCTION_POWER_MAX;
       reduction++) {
    tw_test_check(device, TW_ALGORITHM_TUNED, 1024, reduction);
    tw_test_check(device, TW_ALGORITHM_TUNED, 75, reduction);
  }
  g_autoptr(TwPlan) inverse = tw_plan_new(
      device, &(TwPlanSpec){.size = 1024, .algorithm = TW_ALGORITHM_TUNED, .inverse = TRUE}, NULL,
      NULL);
  tw_test_check_transform(inverse, 3000, NULL);
}

static void test_copy(void) {
  TwDevice *device = tw_test_find_device("copy");
  if (!device)
    return;
  g_autoptr(TwPlan) plan = tw_test_plan(device, TW_ALGORITHM_TUNED, 1000, TW_REDUCTION_NONE);
  g_auto(TwTestBuffer) in = tw_test_buffer_new_random(2 * 1000 * 3000, 0);
  g_auto(TwTestBuffer) out = tw_test_buffer_new(in.n_floats, 0);
  g_assert_true(tw_plan_transform(plan, in.points, out.points, 3000,
                                  &(TwRun){.timing = &(TwTiming){0}}, NULL));
  g_assert_cmpmem(in.floats, in.n_floats * sizeof(float), out.floats, out.n_floats * sizeof(float));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/peers/cufft", test_cufft);
  g_test_add_func("/peers/copy", test_copy);
  return g_test_run();
}
