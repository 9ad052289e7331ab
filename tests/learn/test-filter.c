#include "learn/lessons/filter/tw-low-pass.h"
#include "scene-driver.h"
#include "signals.h"

static void test_convolution(void) {
  g_auto(TwSceneDriver) driver = tw_scene_driver_start(tw_test_find_scene("convolution"), NULL);
  tw_scene_driver_set(&driver, "position", 23);
  for (int taps = 1; taps <= 8; taps++) {
    tw_scene_driver_set(&driver, "taps", taps);
    for (int n = 0; n < 24; n++) {
      double sum = 0;
      for (int m = MAX(n - taps + 1, 0); m <= n; m++)
        sum += tw_scene_driver_y(&driver, 0, 1, m);
      tw_assert_near(tw_scene_driver_y(&driver, 1, 0, n), sum / taps, 1e-12);
    }
    for (size_t k = 1; k <= 12; k++) {
      tw_assert_near(tw_scene_driver_y(&driver, 2, 1, k), tw_scene_driver_y(&driver, 2, 0, 8 * k),
                     1e-9);
      tw_assert_near(tw_scene_driver_y(&driver, 2, 1, k),
                     fabs(sin(G_PI * k * taps / 24) / (taps * sin(G_PI * k / 24))), 1e-9);
    }
  }
}

static void test_design(void) {
  double beta = 0;
  for (int attenuation = 30; attenuation <= 100; attenuation += 10) {
    size_t n_taps = 0;
    for (int fraction = 16; fraction <= 256; fraction *= 4) {
      g_autofree TwLowPass *filter = tw_low_pass_new(0.2, 1.0 / fraction, attenuation);
      g_assert_cmpuint(filter->n_taps, >, n_taps);
      g_assert_cmpfloat(filter->beta, >=, beta);
      n_taps = filter->n_taps;
      beta = filter->beta;
      tw_assert_near(tw_low_pass_get_level(filter, 0.2), -6.02, 0.15);
      tw_assert_near(tw_low_pass_get_level(filter, 0.1), 0, 0.3);
      /* Kaiser's formulas are a fit, which misses by a few decibels at the stopband's very edge. */
      for (int i = 0; i < 100; i++)
        g_assert_cmpfloat(tw_low_pass_get_level(filter, 0.2 + (0.5 + i / 20.0) / fraction), <,
                          3 - attenuation);
    }
  }
}

static void test_sound(void) {
  g_auto(TwSceneDriver) driver = tw_scene_driver_start(tw_test_find_scene("lowpass"), NULL);
  g_autoptr(TwSource) sound = driver.scene->make_sound(&driver.context, NULL);
  double tone = tw_test_hear(sound, 0.2, 440), whistle = tw_test_hear(sound, 0.2, 3000);
  tw_assert_near(whistle / tone, 0.5, 0.01);
  tw_assert_near(tw_test_hear(sound, 2, 440) / tone, 1, 0.01);
  g_assert_cmpfloat(tw_test_hear(sound, 2, 3000), <, 1e-3 * whistle);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/learn/filter/convolution", test_convolution);
  g_test_add_func("/learn/filter/design", test_design);
  g_test_add_func("/learn/filter/sound", test_sound);
  return g_test_run();
}
