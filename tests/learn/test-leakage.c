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
  tw_assert_near(tw_leakage_model_get_level_near(on_bin, 32), 0, 0.01);

  g_autoptr(TwLeakageModel) between = leak(31.5, 0, 0);
  tw_assert_near(between->seam, 2 * sin(1), 1e-6);
  tw_assert_near(between->leaked, 1 - 4 / (G_PI * G_PI), 0.01);
  g_autofree float complex *bins = tw_test_transform(between->signal, TW_ALGORITHM_RADIX2);
  for (size_t k = 1; k < 64; k++)
    tw_assert_near(between->levels[k * TW_LEAKAGE_STEPS_PER_BIN], 20 * log10(cabsf(bins[k]) / 64),
                   0.01);
}

static void test_weak_tone(void) {
  g_autoptr(TwLeakageModel) unwindowed = leak(20.5, 1e-3, 0);
  g_autoptr(TwLeakageModel) windowed = leak(20.5, 1e-3, 12);
  g_assert_cmpfloat(tw_leakage_model_get_level_near(unwindowed, 26.5), >, -30);
  tw_assert_near(tw_leakage_model_get_level_near(windowed, 26.5), -60, 0.2);
  g_assert_cmpfloat(windowed->seam, <, 1e-3);
}

/* Each exercise has the answer that its text and the lecturer's guide lead to. */
static void test_exercises(void) {
  tw_assert_answer("seams", "frequency", 5, "jumps by 0.000 at each seam, and 0.0%");
  tw_assert_answer("seams", "frequency", 4.5, "jumps by 2.000");
  tw_assert_answer("window", "beta", 7, "covers");
  tw_assert_answer("window", "beta", 12, "stands clear");
  tw_assert_answer("window", "beta", 20, "covers");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/learn/leakage/seam", test_seam);
  g_test_add_func("/learn/leakage/weak-tone", test_weak_tone);
  g_test_add_func("/learn/leakage/exercises", test_exercises);
  return g_test_run();
}
