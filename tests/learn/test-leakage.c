#include "learn/lessons/leakage/tw-leakage-model.h"
#include "learn/tw-exercise.h"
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
      int level = -10 - 10 * ((beta + 3 * distance) % 11);
      tw_scene_driver_set(&driver, "beta", beta);
      tw_scene_driver_set(&driver, "distance", distance);
      tw_scene_driver_set(&driver, "level", level);
      const TwLeakageModel *model = driver.context.model;
      size_t step = (8.5 + distance) * TW_LEAKAGE_STEPS_PER_BIN;
      tw_assert_near(model->weak_reading, model->levels[step], level > -90 ? 0.1 : 1);
      if (tw_leakage_model_is_weak_tone_clear(model))
        tw_assert_near(model->weak_reading, level, 1.8);
      else
        tw_scene_driver_assert_says(&driver, "cannot be trusted");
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

static void test_every_tone(void) {
  g_auto(TwSceneDriver) driver = tw_scene_driver_start(tw_test_find_scene("seams"), NULL);
  for (int quarters = 8; quarters <= 48; quarters++) {
    tw_scene_driver_set(&driver, "frequency", quarters / 4.0);
    const TwLeakageModel *model = driver.context.model;
    tw_assert_near(model->seam, 1 - cos(G_PI * quarters / 2), 1e-5);
    for (size_t k = 13; k < 128; k++)
      g_assert_cmpint(model->levels[k * TW_LEAKAGE_STEPS_PER_BIN] > -100, ==, quarters % 4 != 0);
  }
}

static void test_every_beta(void) {
  g_auto(TwSceneDriver) driver = tw_scene_driver_start(tw_test_find_scene("seams"), NULL);
  tw_scene_driver_set(&driver, "frequency", 4.5);
  TwLeakageModel before = *(const TwLeakageModel *)driver.context.model;
  for (size_t n = 0; n < 256; n++)
    tw_assert_near(before.window[n], 1, 0);
  for (int beta = 1; beta <= 20; beta++) {
    tw_scene_driver_set(&driver, "beta", beta);
    const TwLeakageModel *model = driver.context.model;
    g_assert_cmpfloat(model->seam, <, before.seam);
    g_assert_cmpfloat(model->first_null, >, before.first_null);
    g_assert_cmpfloat(model->sidelobe_level, <, before.sidelobe_level);
    before = *model;
  }
}

static void test_worked_windows(void) {
  const TwScene *scene = tw_test_find_scene("window");
  for (int variant = 0; variant < scene->exercise->n_variants; variant++) {
    TwProblem problem = scene->exercise->pose(variant);
    g_autoptr(TwSceneResult) result =
        tw_problem_compute(scene, &problem, problem.answer, NULL, NULL);
    const TwLeakageModel *model = result->context.model;
    g_assert_cmpfloat(model->first_null, <, problem.numbers[0]);
    g_assert_cmpfloat(model->sidelobe_level, <, problem.numbers[1] - 10);
  }
  /* In a gap between sidelobes, the reading alone would make the weak tone look clear. */
  double leaked = 20 * log10((1 / 4.5 + 1 / 21.5) / G_PI); /* at bin 13, from +8.5 and −8.5 */
  g_autofree char *words =
      tw_text_format("rises to %.0f dB, so the reading of −70.0 dB cannot be trusted", leaked);
  tw_assert_answer("window", "beta", 0, words);
}

static void test_dragged_ring(void) {
  g_auto(TwSceneDriver) driver = tw_scene_driver_start(tw_test_find_scene("window"), NULL);
  tw_scene_driver_drag(&driver, 0.55, 0.68, 0.7, 0.68);
  tw_assert_near(tw_scene_driver_get(&driver, "level"), -70, 0);
  g_assert_cmpfloat(tw_scene_driver_get(&driver, "distance"), >, 7);
  tw_scene_driver_drag(&driver, 0.7, 0.68, 0.7, 0);
  tw_assert_near(tw_scene_driver_get(&driver, "level"), -10, 0);
}

/* The level of a window a + (1 − a)·cos, between two bins, in the limit of a long frame. */
static double closed_form(double a, double bins) {
  return 20 * log10(fabs(1 - (1 - a) / a * bins * bins / (bins * bins - 1)) / (G_PI * bins));
}

static void test_every_sidelobe(void) {
  g_auto(TwSceneDriver) driver = tw_scene_driver_start(tw_test_find_scene("hann"), NULL);
  for (size_t n = 0; n < 256; n++)
    tw_assert_near(tw_scene_driver_y(&driver, 0, 1, n), 0.5 - 0.5 * cos(2 * G_PI * n / 256), 1e-12);
  for (size_t whole = 3; whole <= 15; whole++) {
    const double shares[] = {1, 0.5, 0.54};
    double levels[3];
    for (int i = 0; i < 3; i++) {
      levels[i] = tw_scene_driver_y(&driver, 1, i, 16 * whole + 8);
      tw_assert_near(levels[i], closed_form(shares[i], whole + 0.5), 0.1);
      g_assert_cmpfloat(tw_scene_driver_y(&driver, 1, i, 16 * whole), <, -200);
    }
    g_autofree char *words = tw_text_format("%.0f dB with no window, %.0f dB with Hann and %.0f dB",
                                            levels[0], levels[1], levels[2]);
    tw_scene_driver_set(&driver, "distance", whole + 0.5);
    tw_scene_driver_assert_says(&driver, words);
  }
  tw_assert_answer("hann", "distance", 4, "a gap");
}

static void test_sounds(void) {
  g_auto(TwSceneDriver) driver = tw_scene_driver_start(tw_test_find_scene("seams"), NULL);
  tw_scene_driver_set(&driver, "frequency", 4.5);
  g_autoptr(TwSource) buzzing = driver.scene->make_sound(&driver.context, NULL);
  tw_scene_driver_set(&driver, "beta", 10);
  g_autoptr(TwSource) sound = driver.scene->make_sound(&driver.context, NULL);
  g_assert_cmpfloat(tw_test_hear(buzzing, 0.2, 15 * 220), >, 1e-2);
  g_assert_cmpfloat(tw_test_hear(sound, 0.2, 15 * 220), <, 1e-4);

  /* Far from the tone, Hann leaks least and Hamming has 0.08 of the bare cut's click. */
  g_auto(TwSceneDriver) hann = tw_scene_driver_start(tw_test_find_scene("hann"), NULL);
  g_autoptr(TwSource) bursts = hann.scene->make_sound(&hann.context, NULL);
  double click = tw_test_hear(bursts, 0, 2004);
  g_assert_cmpfloat(tw_test_hear(bursts, 1.55, 2004), <, 0.01 * click);
  tw_assert_near(tw_test_hear(bursts, 3.1, 2004) / click, 0.08, 0.005);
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
  g_test_add_func("/learn/leakage/every-tone", test_every_tone);
  g_test_add_func("/learn/leakage/every-beta", test_every_beta);
  g_test_add_func("/learn/leakage/worked-windows", test_worked_windows);
  g_test_add_func("/learn/leakage/dragged-ring", test_dragged_ring);
  g_test_add_func("/learn/leakage/every-sidelobe", test_every_sidelobe);
  g_test_add_func("/learn/leakage/sounds", test_sounds);
  return g_test_run();
}
