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

static void test_smoothed_sound(void) {
  g_auto(TwSceneDriver) driver = tw_scene_driver_start(tw_test_find_scene("convolution"), NULL);
  tw_scene_driver_assert_says(&driver, "y[5] = (4 + 0 + 5) / 3 = 3.00");
  g_autoptr(TwSource) sound = driver.scene->make_sound(&driver.context, NULL);
  for (int k = 1; k <= 12; k += 3)
    tw_assert_near(tw_test_hear(sound, 1.6, 220 * k) / tw_test_hear(sound, 0.1, 220 * k),
                   tw_scene_driver_y(&driver, 2, 1, k), 1e-3);
}

/* The gain that the sentence gives holds up to half the rate. */
static void test_stopband(void) {
  g_auto(TwSceneDriver) driver = tw_scene_driver_start(tw_test_find_scene("lowpass"), NULL);
  const double cutoffs[] = {100, 3000, 7200}, widths[] = {40, 300, 1000};
  for (int i = 0; i < 27; i++) {
    double cutoff = cutoffs[i % 3], width = widths[i / 3 % 3],
           attenuation = 30 + 35 * floor(i / 9.0);
    tw_scene_driver_set(&driver, "cutoff", cutoff);
    tw_scene_driver_set(&driver, "width", width);
    tw_scene_driver_set(&driver, "attenuation", attenuation);
    g_autofree TwLowPass *filter = tw_low_pass_new(cutoff / 16000, width / 16000, attenuation);
    double edge = (cutoff + width / 2) / 16000, highest = -300;
    for (int step = 0; step <= 500; step++)
      highest =
          fmax(highest, tw_low_pass_get_level(filter, edge + (0.5 - edge) * pow(step / 500.0, 3)));
    g_autofree char *summary = driver.scene->describe(&driver.context);
    tw_assert_near(-g_ascii_strtod(strstr(summary, "−") + strlen("−"), NULL), highest, 0.3);
  }
}

static void test_other_signal(void) {
  TwSignalSpec drawing = {.kind = TW_SIGNAL_FROM_DRAWING, .size = 64};
  g_auto(TwSceneDriver) driver = tw_scene_driver_start(tw_test_find_scene("lowpass"), &drawing);
  g_assert_true(driver.context.is_preset);
  g_assert_cmpfloat(driver.context.signal->peak, >, 0.5);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/learn/filter/convolution", test_convolution);
  g_test_add_func("/learn/filter/design", test_design);
  g_test_add_func("/learn/filter/sound", test_sound);
  g_test_add_func("/learn/filter/smoothed-sound", test_smoothed_sound);
  g_test_add_func("/learn/filter/stopband", test_stopband);
  g_test_add_func("/learn/filter/other-signal", test_other_signal);
  return g_test_run();
}
