#include "scene-driver.h"
#include "signals.h"

static void test_delay(void) {
  g_auto(TwSceneDriver) driver = tw_scene_driver_start(tw_test_find_scene("shift"), NULL);
  for (int delay = 0; delay < 16; delay++) {
    tw_scene_driver_set(&driver, "delay", delay);
    for (int n = 0; n < 16; n++)
      tw_assert_near(tw_scene_driver_y(&driver, 0, 1, (n + delay) % 16),
                     tw_scene_driver_y(&driver, 0, 0, n), 0);
    for (int k = 0; k <= 8; k++) {
      g_assert_cmpfloat(fabs(tw_scene_driver_y(&driver, 2, 1, k)), <=, 180);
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
      double in_bins = 0, plain_sum = 0;
      for (int k = 0; k < 16; k++) {
        in_bins += tw_scene_driver_y(&driver, 2, 0, k);
        plain_sum += tw_scene_driver_y(&driver, 0, 0, k);
      }
      tw_assert_near(plain_sum, 0, 1e-9);
      tw_assert_near(in_bins, tw_scene_driver_reading(&driver), 1e-9);
      tw_assert_near(in_bins, 2 * (first * first + second * second), 1e-9);
    }
}

static void test_sound(void) {
  g_auto(TwSceneDriver) driver = tw_scene_driver_start(tw_test_find_scene("shift"), NULL);
  tw_scene_driver_set(&driver, "delay", 5);
  g_autoptr(TwSource) sound = driver.scene->make_sound(&driver.context, NULL);
  for (int k = 1; k <= 8; k += 3) {
    double before = tw_test_hear(sound, 0.1, 220 * k);
    g_assert_cmpfloat(before, >, 0.01);
    tw_assert_near(tw_test_hear(sound, 1.6, 220 * k), before, 1e-5);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/learn/shift/delay", test_delay);
  g_test_add_func("/learn/shift/parseval", test_parseval);
  g_test_add_func("/learn/shift/sound", test_sound);
  return g_test_run();
}
