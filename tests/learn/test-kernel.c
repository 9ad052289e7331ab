#include "scene-driver.h"
#include "signals.h"

static void test_coalescing(void) {
  g_auto(TwSceneDriver) driver = tw_scene_driver_start(tw_test_find_scene("coalescing"), NULL);
  for (int stride = 1; stride <= 6; stride++) {
    tw_scene_driver_set(&driver, "stride", stride);
    tw_assert_near(tw_scene_driver_reading(&driver), MIN(8 * stride, 32), 0);
    tw_assert_near(tw_scene_driver_y(&driver, 1, 1, 0), tw_scene_driver_reading(&driver), 0);
    g_assert_cmpint(tw_scene_driver_series(&driver, 0, 3)->points->len == 0, ==, stride == 1);
  }
  tw_scene_driver_turn(&driver, 1, 2);
  tw_scene_driver_assert_says(&driver, "use 50% of what they fetch");
}

static void test_traffic(void) {
  g_auto(TwSceneDriver) driver = tw_scene_driver_start(tw_test_find_scene("traffic"), NULL);
  tw_scene_driver_assert_says(&driver, "768 MB in 0.77 ms, and the transfers add 2.56 ms");
  for (int stages = 1; stages <= 12; stages++) {
    tw_scene_driver_set(&driver, "stages", stages);
    tw_assert_near(tw_scene_driver_reading(&driver), 64 * ceil(12.0 / stages), 0);
    tw_assert_near(tw_scene_driver_y(&driver, 1, 1, stages - 1),
                   tw_scene_driver_reading(&driver) / 1000, 1e-12);
    g_assert_cmpfloat(tw_scene_driver_y(&driver, 1, 0, stages - 1), >,
                      2 * tw_scene_driver_y(&driver, 1, 1, stages - 1));
  }
  for (int uses = 1; uses <= 20; uses++) {
    tw_scene_driver_set(&driver, "uses", uses);
    double kernels = tw_scene_driver_y(&driver, 1, 1, 0);
    tw_assert_near(tw_scene_driver_y(&driver, 1, 0, 0) - kernels, 2 * 32.0 / 25 / uses, 1e-12);
  }
  tw_scene_driver_assert_says(&driver, "the transfers add 0.13 ms");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/learn/kernel/coalescing", test_coalescing);
  g_test_add_func("/learn/kernel/traffic", test_traffic);
  return g_test_run();
}
