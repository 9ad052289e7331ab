#include "learn/lessons/bin/tw-bin-model.h"
#include "learn/lessons/sampling/tw-aliasing-model.h"
#include "learn/lessons/sampling/tw-resolution-model.h"
#include "scene-driver.h"
#include "signals.h"

static void assert_same_samples(const TwAliasingModel *aliasing) {
  for (int n = 0; n < aliasing->rate; n++) {
    int step = n * TW_ALIASING_STEPS / aliasing->rate;
    tw_assert_near(aliasing->wave[step], tw_aliasing_model_get_sample(aliasing, n), 1e-9);
    tw_assert_near(aliasing->alias_wave[step], aliasing->wave[step], 1e-9);
  }
}

static void test_aliasing(void) {
  const double cases[][2] = {{3, 3}, {8, 8}, {9, -7}, {15.5, -0.5}, {16, 0}, {19, 3}};
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(TwAliasingModel) tone = tw_aliasing_model_new_for_tone(cases[i][0], 0, 16);
    tw_assert_near(tone->partials[0].alias, cases[i][1], 0);
    tw_assert_near(tone->aliased, cases[i][0] > 8, 0);
    assert_same_samples(tone);
  }

  g_autoptr(TwLessonSignal) signal = tw_test_make_noise(64);
  g_autoptr(TwAliasingModel) noise = tw_aliasing_model_new(signal, 16, NULL, NULL);
  assert_same_samples(noise);
  for (int n = 0; n < 16; n++)
    tw_assert_near(tw_aliasing_model_get_sample(noise, n), signal->samples[4 * n], 1e-5);
}

static void test_resolution(void) {
  TwSignalSpec spec = {.size = 32, .extra_frames = TW_RESOLUTION_MAX_FRAMES - 1};
  spec.waves[0] = (TwWave){.frequency = 8, .amplitude = 1, .phase = G_PI / 2};
  spec.waves[1] = (TwWave){.frequency = 8.5, .amplitude = 1};
  g_autoptr(TwLessonSignal) signal = tw_test_make_signal(spec);
  g_autoptr(TwResolutionModel) resolution = tw_resolution_model_new(signal, 8, NULL, NULL);

  g_assert_cmpuint(resolution->length, ==, 256);
  g_assert_cmpint(resolution->padded.n_peaks, ==, 1);
  g_assert_cmpint(resolution->longer.n_peaks, ==, 2);
  tw_assert_near(resolution->longer.bins[64], 1, 1e-5);
  tw_assert_near(resolution->longer.bins[66], 0, 1e-5);
  tw_assert_near(resolution->longer.bins[68], 1, 1e-5);

  /* Padding only reads the short frame's curve at more places. */
  g_autoptr(TwBinModel) probe = tw_bin_model_new(signal, 67 / 8.0, 0, NULL, NULL);
  tw_assert_near(resolution->padded.bins[67], cabs(tw_bin_model_get_sum(probe, 32)) / 16, 1e-5);
}

/* Each exercise has the answer that its text and the lecturer's guide lead to. */
static void test_exercises(void) {
  tw_assert_answer("aliasing", "frequency", 13, "those of a tone of 3.00 cycles");
  tw_assert_answer("aliasing", "frequency", 16, "those of a tone of 0.00 cycles");
  tw_assert_answer("resolution", "stretch", 1, "zero padding: 1. Peaks with the longer frame: 1");
  tw_assert_answer("resolution", "stretch", 2, "zero padding: 1. Peaks with the longer frame: 2");
  tw_assert_answer("resolution", "stretch", 8, "zero padding: 1. Peaks with the longer frame: 2");
}

static void test_at_nyquist(void) {
  for (int rate = 2; rate <= 48; rate++) {
    g_auto(TwSceneDriver) driver = tw_scene_driver_start(tw_test_find_scene("aliasing"), NULL);
    tw_scene_driver_set(&driver, "rate", rate);
    tw_scene_driver_set(&driver, "frequency", rate / 2.0);
    tw_scene_driver_assert_says(&driver, "its samples are ±1.00");
    tw_scene_driver_set(&driver, "phase", -90);
    tw_scene_driver_assert_says(&driver, "its samples are ±0.00");
    for (int n = 0; n < rate; n++)
      tw_assert_near(tw_aliasing_model_get_sample(driver.context.model, n), 0, 1e-12);
  }
}

static void test_sounds(void) {
  g_auto(TwSceneDriver) aliasing = tw_scene_driver_start(tw_test_find_scene("aliasing"), NULL);
  tw_scene_driver_set(&aliasing, "frequency", 13);
  g_autoptr(TwSource) pair = aliasing.scene->make_sound(&aliasing.context, NULL);
  tw_assert_near(tw_test_hear(pair, 0.1, 13 * 110), 0.5, 1e-3);
  tw_assert_near(tw_test_hear(pair, 1.6, 3 * 110), 0.5, 1e-3);

  g_auto(TwSceneDriver) resolution = tw_scene_driver_start(tw_test_find_scene("resolution"), NULL);
  g_autoptr(TwSource) beats = resolution.scene->make_sound(&resolution.context, NULL);
  tw_assert_near(tw_test_hear(beats, 1, 440), 0.25, 1e-3);
  tw_assert_near(tw_test_hear(beats, 1, 442), 0.25, 1e-3);
}

/* One beat is enough to part two tones, whatever their distance. Padding never is. */
static void test_one_beat(void) {
  g_auto(TwSceneDriver) driver = tw_scene_driver_start(tw_test_find_scene("resolution"), NULL);
  for (int frames = 2; frames <= TW_RESOLUTION_MAX_FRAMES; frames++) {
    tw_scene_driver_set(&driver, "distance", 1.0 / frames);
    tw_scene_driver_set(&driver, "stretch", frames);
    tw_scene_driver_assert_says(&driver, "zero padding: 1. Peaks with the longer frame: 2");
  }
}

static gboolean has_same_samples(const TwAliasingModel *model, double frequency, double degrees) {
  for (int n = 0; n < model->rate + 8; n++) /* two or three samples can agree by chance */
    if (fabs(cos(2 * G_PI * (frequency * n / model->rate + degrees / 360)) -
             tw_aliasing_model_get_sample(model, n)) > 1e-9)
      return FALSE;
  return TRUE;
}

/* No tone slower than the one that the sentence names has the same samples. */
static void test_every_alias(void) {
  g_auto(TwSceneDriver) driver = tw_scene_driver_start(tw_test_find_scene("aliasing"), NULL);
  tw_scene_driver_set(&driver, "phase", 30);
  for (int rate = 2; rate <= 48; rate++) {
    tw_scene_driver_set(&driver, "rate", rate);
    for (int halves = 0; halves <= 48; halves++) {
      tw_scene_driver_set(&driver, "frequency", halves / 2.0);
      int slowest = 0;
      while (!has_same_samples(driver.context.model, slowest / 2.0, 30) &&
             !has_same_samples(driver.context.model, slowest / 2.0, -30))
        slowest++;
      g_autofree char *alias = g_strdup_printf("those of a tone of %.2f cycles", slowest / 2.0);
      g_assert_cmpint(slowest == halves, ==, halves <= rate);
      tw_scene_driver_assert_says(&driver, halves < rate    ? "No slower tone"
                                           : halves == rate ? "±0.87"
                                                            : alias);
    }
  }
}

static void test_every_length(void) {
  g_auto(TwSceneDriver) driver = tw_scene_driver_start(tw_test_find_scene("resolution"), NULL);
  for (int tenths = 1; tenths <= 20; tenths++) {
    tw_scene_driver_set(&driver, "stretch", 1);
    tw_scene_driver_set(&driver, "distance", tenths / 10.0);
    TwExtendedFrame plain = ((const TwResolutionModel *)driver.context.model)->padded;
    for (int frames = 1; frames <= TW_RESOLUTION_MAX_FRAMES; frames++) {
      tw_scene_driver_set(&driver, "stretch", frames);
      const TwResolutionModel *model = driver.context.model;
      g_assert_cmpuint(model->first_bin, ==, 5);
      g_assert_cmpmem(model->padded.curve, sizeof plain.curve, plain.curve, sizeof plain.curve);
      double beats = tenths * frames / 10.0;
      if (beats < 0.55 || beats >= 1.5)
        g_assert_cmpint(model->longer.n_peaks, ==, beats < 1 ? 1 : 2);
    }
  }
  tw_scene_driver_drag(&driver, 0.8, 0.3, 0, 0.3);
  tw_assert_near(tw_scene_driver_get(&driver, "distance"), 0.1, 0);
}

static void test_silent_sine(void) {
  g_auto(TwSceneDriver) driver = tw_scene_driver_start(tw_test_find_scene("aliasing"), NULL);
  tw_scene_driver_set(&driver, "frequency", 8);
  tw_scene_driver_set(&driver, "phase", -90);
  g_autoptr(TwSource) sound = driver.scene->make_sound(&driver.context, NULL);
  tw_assert_near(tw_test_hear(sound, 0.1, 880), 0.5, 1e-3);
  tw_assert_near(tw_test_hear(sound, 1.6, 880), 0, 1e-6);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/learn/sampling/aliasing", test_aliasing);
  g_test_add_func("/learn/sampling/resolution", test_resolution);
  g_test_add_func("/learn/sampling/exercises", test_exercises);
  g_test_add_func("/learn/sampling/at-nyquist", test_at_nyquist);
  g_test_add_func("/learn/sampling/sounds", test_sounds);
  g_test_add_func("/learn/sampling/one-beat", test_one_beat);
  g_test_add_func("/learn/sampling/every-alias", test_every_alias);
  g_test_add_func("/learn/sampling/every-length", test_every_length);
  g_test_add_func("/learn/sampling/silent-sine", test_silent_sine);
  return g_test_run();
}
