#include "learn/lessons/leakage/tw-leakage-model.h"
#include "scene-driver.h"
#include "signals.h"

static TwLeakageModel *leak(double frequency, double weak_amplitude, double beta) {
  TwWave strong = {.frequency = frequency, .amplitude = 1, .phase = 1};
  TwWave weak = {.frequency = frequency + 6, .amplitude = weak_amplitude};
  g_autoptr(TwLessonSignal) signal =
      tw_test_make_signal((TwSignalSpec){.size = 128, .extra_frames = 1, .waves = {strong, weak}});
  return tw_leakage_model_new(signal, beta, NULL, NULL);
}

static void test_seam(void) {
  g_autoptr(TwLeakageModel) on_bin = leak(32, 0, 0);
  g_assert_cmpfloat(on_bin->seam, <, 1e-6);
  g_assert_cmpfloat(on_bin->leaked, <, 1e-9);
  tw_assert_near(on_bin->levels[(size_t)32 * TW_LEAKAGE_STEPS_PER_BIN], 0, 0.01);

  g_autoptr(TwLeakageModel) between = leak(31.5, 0, 0);
  tw_assert_near(between->seam, 2 * sin(1), 1e-6);
  tw_assert_near(between->leaked, 1 - 8 / (G_PI * G_PI), 0.01);
  g_autofree float complex *bins = tw_test_transform(between->signal, TW_ALGORITHM_RADIX2);
  for (size_t k = 1; k < 64; k++)
    tw_assert_near(between->levels[k * TW_LEAKAGE_STEPS_PER_BIN], 20 * log10(cabsf(bins[k]) / 64),
                   0.01);
}

static void test_weak_tone(void) {
  g_autoptr(TwLeakageModel) unwindowed = leak(20.5, 1e-3, 0);
  g_autoptr(TwLeakageModel) windowed = leak(20.5, 1e-3, 12);
  tw_leakage_model_measure_tones(unwindowed);
  tw_leakage_model_measure_tones(windowed);
  g_assert_cmpfloat(unwindowed->weak_leakage, >, -30);
  tw_assert_near(windowed->weak_reading, -60, 0.2);
  g_assert_cmpfloat(windowed->seam, <, 1e-3);
}

/* Each exercise has the answer that its text and the lecturer's guide lead to. */
static void test_exercises(void) {
  tw_assert_answer("seams", "frequency", 5, "jumps by 0.000 at each seam, and 0.0%");
  tw_assert_answer("seams", "frequency", 4.5, "jumps by 2.000");
  tw_assert_answer("window", "beta", 7, "sidelobes reach");
  tw_assert_answer("window", "beta", 12, "stands clear");
  tw_assert_answer("window", "beta", 20, "main lobe reaches");
}

static void test_window_helps(void) {
  for (int quarters = 9; quarters < 48; quarters += 1 + (quarters % 4 == 3)) {
    g_autoptr(TwLeakageModel) plain = leak(quarters / 4.0, 0, 0);
    for (int beta = 2; beta <= 20; beta += 6) {
      g_autoptr(TwLeakageModel) windowed = leak(quarters / 4.0, 0, beta);
      g_assert_cmpfloat(windowed->leaked, <, plain->leaked / 2);
    }
  }
}

static void test_kink(void) {
  TwSignalSpec sine = {.size = 64, .waves = {{.frequency = 4.5, .amplitude = 1}}};
  g_auto(TwSceneDriver) driver = tw_scene_driver_start(tw_test_find_scene("seams"), &sine);
  tw_scene_driver_assert_says(&driver, "the slope jumps");
  sine.waves[0].frequency = 4;
  tw_scene_driver_compute(&driver);
  tw_scene_driver_assert_says(&driver, "jumps by 0.000 at each seam, and 0.0%");
}

/* The level quoted is the curve's at the weak tone, and is right whenever that is called clear. */
static void test_reading(void) {
  g_auto(TwSceneDriver) driver = tw_scene_driver_start(tw_test_find_scene("window"), NULL);
  for (int beta = 0; beta <= 20; beta += 2)
    for (int distance = 1; distance <= 15; distance += 2) {
      tw_scene_driver_set(&driver, "beta", beta);
      tw_scene_driver_set(&driver, "distance", distance);
      const TwLeakageModel *model = driver.context.model;
      size_t step = (8.5 + distance) * TW_LEAKAGE_STEPS_PER_BIN;
      tw_assert_near(model->weak_reading, model->levels[step], 0.1);
      if (tw_leakage_model_is_weak_tone_clear(model))
        tw_assert_near(model->weak_reading, -70, 1.8);
    }
}

static void test_hann_and_hamming(void) {
  static const double first_nulls[] = {1, 2, 2}, sidelobes[] = {-13, -31, -43},
                      ends[] = {1, 0, 0.08};
  g_auto(TwSceneDriver) driver = tw_scene_driver_start(tw_test_find_scene("hann"), NULL);
  for (int window = 0; window < 3; window++) {
    size_t null = 16 * first_nulls[window];
    double highest = -300;
    for (size_t i = null; i < tw_scene_driver_series(&driver, 1, window)->points->len; i++)
      highest = fmax(highest, tw_scene_driver_y(&driver, 1, window, i));
    tw_assert_near(highest, sidelobes[window], 0.5);
    tw_assert_near(tw_scene_driver_y(&driver, 0, window, 0), ends[window], 1e-9);
    g_assert_cmpfloat(tw_scene_driver_y(&driver, 1, window, null), <, -200);
  }
  /* At 15.5 bins. */
  g_assert_cmpfloat(tw_scene_driver_y(&driver, 1, 1, 248), <,
                    tw_scene_driver_y(&driver, 1, 2, 248) - 25);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/learn/leakage/seam", test_seam);
  g_test_add_func("/learn/leakage/weak-tone", test_weak_tone);
  g_test_add_func("/learn/leakage/exercises", test_exercises);
  g_test_add_func("/learn/leakage/window-helps", test_window_helps);
  g_test_add_func("/learn/leakage/kink", test_kink);
  g_test_add_func("/learn/leakage/reading", test_reading);
  g_test_add_func("/learn/leakage/hann-and-hamming", test_hann_and_hamming);
  return g_test_run();
}
