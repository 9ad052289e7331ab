#include "scene-driver.h"
#include "signals.h"

static void test_butterfly(void) {
  g_auto(TwSceneDriver) driver = tw_scene_driver_start(tw_test_find_scene("split"), NULL);
  for (int k = 0; k < 8; k++) {
    tw_scene_driver_set(&driver, "bin", k);
    double complex low = 0, high = 0;
    for (int n = 0; n < 16; n++) {
      low += tw_scene_driver_y(&driver, 0, n % 2, n / 2) * cexp(-2 * G_PI * I * k * n / 16);
      high += tw_scene_driver_y(&driver, 0, n % 2, n / 2) * cexp(-2 * G_PI * I * (k + 8) * n / 16);
    }
    tw_assert_near(tw_series_get(tw_scene_driver_series(&driver, 2, 1), 1), low, 1e-9);
    tw_assert_near(tw_series_get(tw_scene_driver_series(&driver, 2, 2), 1), high, 1e-9);
    for (int half = 0; half < 2; half++) {
      tw_assert_near(tw_scene_driver_y(&driver, 1, half, k),
                     tw_scene_driver_y(&driver, 1, half, k + 8), 1e-9);
      g_assert_cmpfloat(tw_scene_driver_y(&driver, 1, half, k), <,
                        ((const TwSketch *)driver.context.model)->panels[1].y.max);
    }
  }
}

/* Each pile sounds as its bins are drawn. */
static void test_sound(void) {
  g_auto(TwSceneDriver) driver = tw_scene_driver_start(tw_test_find_scene("split"), NULL);
  g_autoptr(TwSource) sound = driver.scene->make_sound(&driver.context, NULL);
  double unit = tw_test_hear(sound, 1.6, 220) / tw_scene_driver_y(&driver, 1, 0, 1);
  for (int k = 1; k < 8; k += 2)
    for (int pile = 0; pile < 2; pile++)
      tw_assert_near(tw_test_hear(sound, 1.6 + 1.5 * pile, 220 * k),
                     unit * tw_scene_driver_y(&driver, 1, pile, k), 1e-4);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/learn/split/butterfly", test_butterfly);
  g_test_add_func("/learn/split/sound", test_sound);
  return g_test_run();
}
