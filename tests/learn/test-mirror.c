#include "scene-driver.h"
#include "signals.h"

static void test_halves(void) {
  g_auto(TwSceneDriver) driver = tw_scene_driver_start(tw_test_find_scene("mirror"), NULL);
  for (int i = 0; i <= 32; i++) {
    tw_scene_driver_set(&driver, "time", i / 32.0);
    tw_assert_near(tw_series_get(tw_scene_driver_series(&driver, 0, 1), 1) +
                       tw_series_get(tw_scene_driver_series(&driver, 0, 2), 1),
                   cos(2 * G_PI * i / 32), 1e-12);
  }
}

static void test_symmetry(void) {
  g_auto(TwSceneDriver) driver = tw_scene_driver_start(tw_test_find_scene("mirror"), NULL);
  tw_scene_driver_set(&driver, "rate", 12000);
  for (int tone = 1; tone < 16; tone++) {
    tw_scene_driver_set(&driver, "bin", tone);
    tw_assert_near(tw_scene_driver_reading(&driver), 750 * (tone > 8 ? tone - 16 : tone), 0);
    for (int k = 1; k < 16; k++) {
      tw_assert_near(tw_scene_driver_y(&driver, 1, 0, k), tw_scene_driver_y(&driver, 1, 0, 16 - k),
                     1e-9);
      tw_assert_near(tw_scene_driver_y(&driver, 1, 1, k), -tw_scene_driver_y(&driver, 1, 1, 16 - k),
                     1e-9);
      g_assert_cmpint(tw_scene_driver_y(&driver, 2, 0, k) > 1e-9, ==, k == tone || k == 16 - tone);
    }
  }
}

static void test_hertz(void) {
  g_auto(TwSceneDriver) driver = tw_scene_driver_start(tw_test_find_scene("mirror"), NULL);
  for (int rate = 4000; rate <= 16000; rate += 1000) {
    tw_scene_driver_set(&driver, "rate", rate);
    for (int k = 0; k < 16; k++)
      tw_assert_near(creal(tw_series_get(tw_scene_driver_series(&driver, 2, 0), k)),
                     k * rate / 16.0 - (k > 8 ? rate : 0), 0);
  }
  tw_scene_driver_set(&driver, "bin", 8);
  tw_scene_driver_assert_says(&driver,
                              "8000 Hz, the Nyquist frequency. It is its own mirror image");
  tw_assert_near(tw_scene_driver_y(&driver, 1, 1, 8), 0, 1e-9);
  tw_scene_driver_drag(&driver, 0.2, 0.5, 0.2, -100);
  tw_assert_near(tw_scene_driver_get(&driver, "time"), 0.25, 1e-9);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/learn/mirror/halves", test_halves);
  g_test_add_func("/learn/mirror/symmetry", test_symmetry);
  g_test_add_func("/learn/mirror/hertz", test_hertz);
  return g_test_run();
}
