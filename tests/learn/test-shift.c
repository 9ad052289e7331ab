#include "scene-driver.h"
#include "signals.h"

static void test_delay(void) {
  g_auto(TwSceneDriver) driver = tw_scene_driver_start(tw_test_find_scene("shift"), NULL);
  for (int delay = 0; delay < 16; delay++) {
    tw_scene_driver_set(&driver, "delay", delay);
    for (int k = 0; k <= 8; k++) {
      tw_assert_near(tw_scene_driver_y(&driver, 1, 0, k), tw_scene_driver_y(&driver, 1, 1, k),
                     1e-9);
      tw_assert_near(remainder(tw_scene_driver_y(&driver, 2, 1, k) + 360.0 * k * delay / 16, 360),
                     0, 1e-9);
    }
  }
}

static void test_parseval(void) {
  g_auto(TwSceneDriver) driver = tw_scene_driver_start(tw_test_find_scene("parseval"), NULL);
  for (int first = 0; first <= 4; first++)
    for (int second = 0; second <= 4; second++) {
      tw_scene_driver_set(&driver, "first", first / 2.0);
      tw_scene_driver_set(&driver, "second", second / 2.0);
      double in_bins = 0;
      for (int k = 0; k < 16; k++)
        in_bins += tw_scene_driver_y(&driver, 2, 0, k);
      tw_assert_near(in_bins, tw_scene_driver_reading(&driver), 1e-9);
      tw_assert_near(in_bins, 2 * (first * first + second * second), 1e-9);
    }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/learn/shift/delay", test_delay);
  g_test_add_func("/learn/shift/parseval", test_parseval);
  return g_test_run();
}
