#include "learn/lessons/bin/tw-bin-model.h"
#include "learn/lessons/synthesis/tw-synthesis-model.h"
#include "learn/tw-lesson-sound.h"
#include "scene-driver.h"
#include "signals.h"

static void test_square(void) {
  TwWave square = {.shape = TW_WAVE_SQUARE, .frequency = 1, .amplitude = 1};
  g_autoptr(TwLessonSignal) signal =
      tw_test_make_signal((TwSignalSpec){.size = 64, .waves = {square}});
  double remainder = 1;
  for (size_t used = 1; used <= 16; used++) {
    g_autoptr(TwSynthesisModel) synthesis = tw_synthesis_model_new(signal, used, NULL, NULL, NULL);
    const TwComponent *newest = &synthesis->components[used - 1];
    g_assert_cmpuint(synthesis->n_significant, ==, 16);
    g_assert_cmpint(newest->frequency, ==, 2 * used - 1);
    tw_assert_near(cabs(newest->coefficient) * newest->frequency, synthesis->strongest, 1e-4);
    g_assert_cmpfloat(synthesis->remainder, <, remainder);
    remainder = synthesis->remainder;
  }
  g_assert_cmpfloat(remainder, <, 1e-11);
}

static void test_ignores_rounding(void) {
  g_autoptr(TwLessonSignal) tone =
      tw_test_make_signal((TwSignalSpec){.size = 64, .waves = {{.frequency = 3, .amplitude = 1}}});
  g_autoptr(TwSynthesisModel) synthesis = tw_synthesis_model_new(tone, 4, NULL, NULL, NULL);
  g_assert_cmpuint(synthesis->n_used, ==, 1);
}

static void test_whole(void) {
  TwLessonSignal *signals[] = {tw_test_make_example(), tw_test_make_noise(1),
                               tw_test_make_noise(33), tw_test_make_noise(4096)};
  for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
    g_autoptr(TwLessonSignal) signal = signals[i];
    g_autoptr(TwSynthesisModel) synthesis =
        tw_synthesis_model_new(signal, TW_SYNTHESIS_ALL, NULL, NULL, NULL);
    g_assert_cmpfloat(synthesis->remainder, <, 1e-11);

    size_t n = signal->size / 3;
    double complex tip = 0;
    for (size_t c = 0; c < synthesis->n_components; c++)
      tip += tw_component_at(&synthesis->components[c], (double)n / signal->size);
    tw_assert_near(creal(tip), crealf(signal->samples[n]), 1e-5);
  }
}

static void test_edits(void) {
  g_autoptr(TwLessonSignal) silence = tw_test_make_signal((TwSignalSpec){.size = 512});
  TwEdits edits = {0};
  for (int frequency = 0; frequency <= TW_SYNTHESIS_MAX_EDITS; frequency++)
    tw_edits_set(&edits, (TwComponent){frequency, frequency == 0});
  tw_edits_set(&edits, (TwComponent){3, 0.5 * I});
  g_assert_cmpuint(edits.count, ==, TW_SYNTHESIS_MAX_EDITS);

  g_autoptr(TwSynthesisModel) synthesis =
      tw_synthesis_model_new(silence, TW_SYNTHESIS_ALL, &edits, NULL, NULL);
  for (size_t n = 0; n < 512; n++)
    tw_assert_near(tw_synthesis_model_get_sample(synthesis, n), -0.5 * sin(2 * G_PI * 3 * n / 512),
                   1e-6);
}

static TwSource *hear(size_t size, TwWave first, TwWave second) {
  g_autoptr(TwLessonSignal) signal =
      tw_test_make_signal((TwSignalSpec){.size = size, .waves = {first, second}});
  g_auto(TwSceneDriver) edit = tw_scene_driver_start(tw_test_find_scene("edit"), &signal->spec);
  return edit.scene->make_sound(&edit.context, NULL);
}

static void test_sound(void) {
  g_autoptr(TwSource) low = hear(32, tw_cosine(2, 40), (TwWave){0});
  tw_assert_near(tw_test_hear(low, 0.2, 440), 0.5, 1e-3);

  /* At 220 frames a second, 200 cycles would be 44 kHz, whose alias is 4 kHz. */
  g_autoptr(TwSource) high = hear(512, tw_cosine(200, 1), (TwWave){0});
  tw_assert_near(tw_test_hear(high, 0.2, 8000), 0.5, 1e-3);
  tw_assert_near(tw_test_hear(high, 0.2, 4000), 0, 1e-4);
  g_autoptr(TwSource) both = hear(512, tw_cosine(2, 0.6), tw_cosine(200, 0.4));
  tw_assert_near(tw_test_hear(both, 0.2, 440), 0.3, 1e-3);
  tw_assert_near(tw_test_hear(both, 0.2, 4000), 0, 1e-4);
}

/* Each exercise has the answer that its text and the lecturer's guide lead to. */
static void test_exercises(void) {
  tw_assert_answer("build", "count", 1, "16.5%");
  tw_assert_answer("build", "count", 4, "2.5%");
  tw_assert_answer("build", "count", 5, "1.6%");
  tw_assert_answer("build", "count", 99, "16 components give back every sample");
  tw_assert_answer("edit", "amplitude", 0, "9.2%");
}

static void test_pointer(void) {
  g_auto(TwSceneDriver) edit = tw_scene_driver_start(tw_test_find_scene("edit"), NULL);
  tw_scene_driver_drag(&edit, 0.6, 0.8, 0.6, 0.8);
  g_assert_cmpfloat(tw_scene_driver_get(&edit, "frequency"), >, 3);
  tw_scene_driver_assert_says(&edit, "every sample");
  tw_scene_driver_drag(&edit, 0.6, 0.8, 0.9, 0);
  g_assert_cmpfloat_with_epsilon(tw_scene_driver_get(&edit, "amplitude"),
                                 tw_scene_driver_adapt(&edit, "amplitude").max, 1e-9);
  tw_scene_driver_assert_says(&edit, "remainder");
}

static void test_arrow_length(void) {
  g_auto(TwSceneDriver) build = tw_scene_driver_start(tw_test_find_scene("build"), NULL);
  const TwSynthesisModel *model = build.context.model;
  g_autofree float complex *bins = tw_test_transform(model->signal, TW_ALGORITHM_DFT);
  tw_assert_near(cabsf(bins[1]), 40.7, 0.05);
  for (size_t i = 0; i < model->n_significant; i++)
    tw_assert_near(model->components[i].coefficient, bins[model->components[i].frequency] * 2 / 64,
                   1e-5);
}

static void test_dial(void) {
  g_auto(TwSceneDriver) edit = tw_scene_driver_start(tw_test_find_scene("edit"), NULL);
  tw_scene_driver_drag(&edit, 0.15, 0.6, 100, 0.6);
  tw_assert_near(tw_scene_driver_get(&edit, "phase"), 0, 0.1);
  tw_scene_driver_drag(&edit, 0.15, 0.6, 0.15, -100);
  tw_assert_near(tw_scene_driver_get(&edit, "phase"), 90, 0.1);
}

/* One sample reaches every coefficient, and no other sample. */
static void test_dragged_sample(void) {
  g_auto(TwSceneDriver) edit = tw_scene_driver_start(tw_test_find_scene("edit"), NULL);
  tw_scene_driver_assert_says(&edit, "16 components give back every sample");
  tw_scene_driver_drag(&edit, 0.5, 0.1, 0.5, 5);
  const TwSynthesisModel *model = edit.context.model;
  int n_moved = 0;
  for (size_t n = 0; n < 64; n++)
    if (cabs(tw_synthesis_model_get_sample(model, n) - model->signal->samples[n]) > 1e-5) {
      tw_assert_near(tw_synthesis_model_get_sample(model, n), -1.4, 1e-5);
      n_moved++;
    }
  g_assert_cmpint(n_moved, ==, 1);
  g_assert_cmpuint(model->n_present, ==, 33);
}

static void test_every_coefficient(void) {
  g_autoptr(TwLessonSignal) signal = tw_test_make_noise(64);
  g_autofree float complex *bins = tw_test_transform(signal, TW_ALGORITHM_DFT);
  g_autoptr(TwSynthesisModel) model =
      tw_synthesis_model_new(signal, TW_SYNTHESIS_ALL, NULL, NULL, NULL);
  for (size_t i = 0; i < model->n_components; i++) {
    const TwComponent *each = &model->components[i];
    tw_assert_near(each->coefficient, bins[each->frequency] * (each->frequency % 32 ? 2 : 1) / 64,
                   1e-6);
    g_assert_cmpfloat(cabs(each->coefficient), <=,
                      cabs(model->components[i ? i - 1 : 0].coefficient));
  }
}

static void test_one_component(void) {
  for (int k = 0; k <= 32; k++) {
    g_auto(TwSceneDriver) driver = tw_scene_driver_start(tw_test_find_scene("edit"), NULL);
    tw_scene_driver_set(&driver, "frequency", k);
    double complex before = tw_synthesis_model_find(driver.context.model, k)->coefficient;
    tw_scene_driver_set(&driver, "amplitude", 1);
    tw_scene_driver_set(&driver, "phase", 30);
    const TwSynthesisModel *model = driver.context.model;
    for (size_t n = 0; n < 64; n++)
      tw_assert_near(tw_synthesis_model_get_sample(model, n) - model->signal->samples[n],
                     creal((cexp(I * G_PI / 6) - before) * cexp(2 * G_PI * I * k * n / 64)), 1e-5);
  }
}

/* The harmonics keep their balance. */
static void test_turned_phase(void) {
  g_auto(TwSceneDriver) driver = tw_scene_driver_start(tw_test_find_scene("edit"), NULL);
  for (int degrees = -90; degrees <= 90; degrees += 90) {
    tw_scene_driver_set(&driver, "phase", degrees);
    g_autoptr(TwSource) sound = driver.scene->make_sound(&driver.context, NULL);
    tw_assert_near(tw_test_hear(sound, 0.2, 660) / tw_test_hear(sound, 0.2, 220),
                   tan(G_PI / 64) / tan(3 * G_PI / 64), 1e-3);
  }
}

static void test_clicked_stem(void) {
  g_auto(TwSceneDriver) driver = tw_scene_driver_start(tw_test_find_scene("build"), NULL);
  tw_scene_driver_drag(&driver, 0.6, 0.8, 0.945, 0.8);
  tw_scene_driver_assert_says(&driver, "16 components");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/learn/synthesis/square", test_square);
  g_test_add_func("/learn/synthesis/ignores-rounding", test_ignores_rounding);
  g_test_add_func("/learn/synthesis/whole", test_whole);
  g_test_add_func("/learn/synthesis/edits", test_edits);
  g_test_add_func("/learn/synthesis/sound", test_sound);
  g_test_add_func("/learn/synthesis/exercises", test_exercises);
  g_test_add_func("/learn/synthesis/pointer", test_pointer);
  g_test_add_func("/learn/synthesis/arrow-length", test_arrow_length);
  g_test_add_func("/learn/synthesis/dial", test_dial);
  g_test_add_func("/learn/synthesis/dragged-sample", test_dragged_sample);
  g_test_add_func("/learn/synthesis/every-coefficient", test_every_coefficient);
  g_test_add_func("/learn/synthesis/one-component", test_one_component);
  g_test_add_func("/learn/synthesis/turned-phase", test_turned_phase);
  g_test_add_func("/learn/synthesis/clicked-stem", test_clicked_stem);
  return g_test_run();
}
