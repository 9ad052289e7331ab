#include "scene-driver.h"
#include "signals.h"

static void test_euler(void) {
  g_auto(TwSceneDriver) driver = tw_scene_driver_start(tw_test_find_scene("circle"), NULL);
  for (int degrees = 0; degrees <= 360; degrees += 15) {
    tw_scene_driver_set(&driver, "angle", degrees);
    double complex tip = cexp(I * degrees * G_PI / 180);
    tw_assert_near(tw_series_get(tw_scene_driver_series(&driver, 0, 2), 1), tip, 1e-12);
    tw_assert_near(tw_scene_driver_y(&driver, 1, 0, degrees / 3) +
                       I * tw_scene_driver_y(&driver, 2, 0, degrees / 3),
                   tip, 1e-12);
    tw_assert_near(tw_scene_driver_y(&driver, 2, 0, (degrees + 90) % 360 / 3),
                   tw_scene_driver_y(&driver, 1, 0, degrees / 3), 1e-12);
  }
  tw_scene_driver_drag(&driver, 0.2, 0.5, 0.2, 100);
  tw_assert_near(tw_scene_driver_get(&driver, "angle"), 270, 0);
}

static void test_samples(void) {
  g_auto(TwSceneDriver) driver = tw_scene_driver_start(tw_test_find_scene("samples"), NULL);
  for (int quarters = 0; quarters <= 28; quarters++) {
    double amplitude = 1 - quarters / 32.0, degrees = 12 * quarters - 180;
    tw_scene_driver_set(&driver, "frequency", quarters / 4.0);
    tw_scene_driver_set(&driver, "amplitude", amplitude);
    tw_scene_driver_set(&driver, "phase", degrees);
    for (int n = 0; n < 16; n++)
      tw_assert_near(tw_scene_driver_y(&driver, 0, 1, n),
                     amplitude * cos(2 * G_PI * quarters / 4 * n / 16 + degrees * G_PI / 180),
                     1e-12);
    tw_assert_near(tw_scene_driver_reading(&driver), 90.0 * quarters / 16, 1e-9);
  }
}

static void test_dragged_arrow(void) {
  g_auto(TwSceneDriver) driver = tw_scene_driver_start(tw_test_find_scene("samples"), NULL);
  tw_scene_driver_drag(&driver, 0.2, 0.5, 0.21, 0.62);
  tw_assert_near(tw_scene_driver_get(&driver, "phase"), -90, 10);
  g_assert_cmpfloat(tw_scene_driver_get(&driver, "amplitude"), <, 0.8);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/learn/circles/euler", test_euler);
  g_test_add_func("/learn/circles/samples", test_samples);
  g_test_add_func("/learn/circles/dragged-arrow", test_dragged_arrow);
  return g_test_run();
}
