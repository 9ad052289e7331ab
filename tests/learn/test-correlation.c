#include "scene-driver.h"
#include "signals.h"

static void test_sums(void) {
  g_auto(TwSceneDriver) driver = tw_scene_driver_start(tw_test_find_scene("correlation"), NULL);
  for (int n = 0; n < 32; n++)
    g_assert_cmpfloat(tw_scene_driver_y(&driver, 1, 0, n), >=, -1e-12);
  for (int k = 1; k <= 8; k++)
    for (int degrees = -180; degrees <= 180; degrees += 15) {
      tw_scene_driver_set(&driver, "frequency", k);
      tw_scene_driver_set(&driver, "phase", degrees);
      tw_assert_near(tw_series_get(tw_scene_driver_series(&driver, 3, 2), 1),
                     k == 3 ? 16 * cexp(I * degrees * G_PI / 180) : 0, 1e-9);
    }
}

/* Each idea's figure shows what its text says, also on the way back. */
static void test_story(void) {
  g_auto(TwSceneDriver) driver = tw_scene_driver_start(tw_test_find_scene("correlation"), NULL);
  tw_scene_driver_set(&driver, "frequency", 5);
  tw_scene_driver_turn(&driver, 1, 3);
  tw_scene_driver_assert_says(&driver, "add up to 0.00, and the sine’s to −16.00");
  g_assert_cmpstr(((const TwSketch *)driver.context.model)->panels[2].result, ==, "Sum: −16.00");
  for (int n = 0; n < 32; n++)
    tw_assert_near(tw_scene_driver_y(&driver, 0, 2, n), cos(2 * G_PI * (3.0 * n / 32 - 0.25)),
                   1e-12);
  tw_scene_driver_turn(&driver, 3, 2);
  tw_scene_driver_assert_says(&driver, "add up to 16.00, and the sine’s to 0.00");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/learn/correlation/sums", test_sums);
  g_test_add_func("/learn/correlation/story", test_story);
  return g_test_run();
}
