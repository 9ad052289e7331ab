#include "analysis/tw-curve.h"
#include "learn/lessons/bin/tw-bin-lesson.h"
#include "learn/lessons/bin/tw-bin-model.h"
#include "learn/tw-signal-choice.h"
#include "scene-driver.h"
#include "signals.h"

#include <glib/gstdio.h>
#include <sndfile.h>

static void test_example(void) {
  g_autoptr(TwLessonSignal) signal = tw_test_make_example();
  g_autoptr(TwBinModel) probe = tw_bin_model_new(signal, 7, 0, NULL, NULL);
  tw_assert_near(tw_bin_model_get_sum(probe, 8), -8.17107 - 1.44264 * I, 1e-5);
  tw_assert_near(probe->curve[0], 35.4 + 33.9 * I, 1e-5);
}

static void test_bins(void) {
  const size_t sizes[] = {1, 2, 7, 32, 1000, 1025, 4096, 65536};
  for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
    size_t size = sizes[i], bin = g_test_rand_int_range(0, size / 2 + 1);
    g_autoptr(TwLessonSignal) signal = tw_test_make_noise(size);
    g_autofree float complex *bins =
        tw_test_transform(signal, size > 2000 ? TW_ALGORITHM_RADIX2 : TW_ALGORITHM_DFT);
    g_autoptr(TwBinModel) probe = tw_bin_model_new(signal, bin, 0, NULL, NULL);

    tw_assert_near(tw_bin_model_get_sum(probe, size), bins[bin], tw_test_rounding_error(signal));
    g_assert_cmpuint(bin - probe->first_bin, <=, probe->n_bins);
    for (size_t k = 0; k <= probe->n_bins; k++)
      tw_assert_near(probe->curve[k * probe->steps_per_bin], bins[(probe->first_bin + k) % size],
                     tw_test_rounding_error(signal));
  }
}

static void test_between_bins(void) {
  g_autoptr(TwLessonSignal) signal = tw_test_make_noise(5000);
  g_autoptr(TwBinModel) probe = tw_bin_model_new(signal, 300.375, 0, NULL, NULL);
  double complex sum = 0;
  for (size_t n = 0; n < signal->size; n++) {
    tw_assert_near(tw_bin_model_get_sum(probe, n), sum, 1e-9);
    sum += signal->samples[n] * cexp(-2 * G_PI * I * 300.375 * n / 5000);
  }
  size_t step = lround((300.375 - probe->first_bin) * probe->steps_per_bin);
  tw_assert_near(probe->curve[step], sum, tw_test_rounding_error(signal));
}

/* Each exercise has the answer that its text and the lecturer's guide lead to. */
static void test_exercises(void) {
  tw_assert_answer("sum", "frequency", 2,
                   "magnitude 16.00 and phase −30.0°. That is an amplitude of 1.00");
  tw_assert_answer("sum", "frequency", 3, "the sum is zero");
  tw_assert_answer("sum", "count", 1, "Sample 0 adds 0.87 × (1.00 + 0.00i)");
  tw_assert_answer("trace", "frequency", 5, "magnitude 6.40 and phase −90.0°");
}

static void test_pointer(void) {
  g_auto(TwSceneDriver) trace = tw_scene_driver_start(tw_test_find_scene("trace"), NULL);
  tw_scene_driver_drag(&trace, 0.3, 0.7, 2, 0.7);
  g_assert_cmpfloat(tw_scene_driver_get(&trace, "frequency"), ==, 16);
}

static char *write_noise(size_t frames) {
  char *path = NULL;
  int descriptor = g_file_open_tmp("twiddle-XXXXXX.wav", &path, NULL);
  SF_INFO info = {.samplerate = 44100, .channels = 3, .format = SF_FORMAT_WAV | SF_FORMAT_FLOAT};
  SNDFILE *file = sf_open_fd(descriptor, SFM_WRITE, &info, TRUE);
  g_autofree float *samples = g_new(float, 3 * frames);
  tw_generator_fill(&(TwWave){.shape = TW_WAVE_NOISE, .amplitude = 0.5, .seed = 1}, 1, 1, 0,
                    3 * frames, samples);
  g_assert_cmpint(sf_writef_float(file, samples, frames), ==, frames);
  sf_close(file);
  return path;
}

static void test_explain(void) {
  static const struct {
    size_t size, count, bin; /* a size of 0 is a whole frame */
    TwWindow window;
    int channel;
    TwScale scale;
  } cases[] = {
      {4096, 4096, 100, {TW_WINDOW_KAISER, 12}, 1, TW_SCALE_DBFS},
      {4096, 4096, 0, {TW_WINDOW_HANN, 0}, 2, TW_SCALE_DBFS},
      {4096, 4096, 2048, {TW_WINDOW_FLAT_TOP, 0}, TW_CHANNEL_MID, TW_SCALE_DENSITY},
      {44100, 44100, 1000, {TW_WINDOW_RECTANGULAR, 0}, TW_CHANNEL_SIDE, TW_SCALE_DENSITY},
      {4096, 500, 77, {TW_WINDOW_KAISER, 8.6}, 2, TW_SCALE_DBFS},
      {0, 9001, 700, {TW_WINDOW_RECTANGULAR, 0}, 3, TW_SCALE_DBFS},
      {7, 2, 3, {TW_WINDOW_KAISER, 100}, 1, TW_SCALE_DBFS},
      {1 << 17, 1 << 17, 54321, {TW_WINDOW_KAISER, 20}, 1, TW_SCALE_DBFS},
  };
  enum {
    START = 1234
  };
  g_autofree char *path = write_noise(140000);
  g_autoptr(TwSource) source = tw_source_open(path, NULL, NULL);
  TwSignalChoice choice;
  tw_signal_choice_init(&choice);
  tw_signal_choice_set_source(&choice, source);

  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    TwSettings settings = tw_default_settings;
    settings.size = cases[i].size ?: settings.size;
    settings.is_whole = !cases[i].size;
    settings.window = cases[i].window;
    settings.channel = cases[i].channel;
    settings.scaling.scale = cases[i].scale;
    settings.start = START / 44100.0;
    settings.duration = cases[i].count / 44100.0;
    g_strlcpy(settings.backend, "cpu", sizeof settings.backend);
    g_autoptr(TwSpectrum) spectrum = tw_spectrum_compute(source, &settings, &(TwMonitor){0}, NULL);
    g_autoptr(TwCurve) curve = tw_curve_new(spectrum, &settings, NULL);

    TwSignalSpec spec;
    tw_signal_choice_set_frame(&choice, &settings, START, settings.channel);
    g_assert_true(tw_signal_choice_get_spec(&choice, NULL, &spec));
    g_auto(TwSceneDriver) driver = tw_scene_driver_start(tw_test_find_scene("sum"), &spec);
    tw_bin_lesson_explain(driver.state, &settings, cases[i].bin);
    tw_scene_driver_compute(&driver);
    g_autofree char *level =
        tw_text_format("a level of %.2f dBFS", tw_curve_get(curve, 0, cases[i].bin));
    tw_scene_driver_assert_says(&driver, level);
    tw_scene_driver_assert_says(&driver, "with no calibration or weighting");
  }
  tw_signal_choice_clear(&choice);
  g_unlink(path);
}

static void test_whole_bins(void) {
  g_auto(TwSceneDriver) driver = tw_scene_driver_start(tw_test_find_scene("sum"), NULL);
  for (int tenths = 0; tenths <= 20; tenths += 5)
    for (int k = 0; k <= 16; k++) {
      tw_scene_driver_set(&driver, "amplitude", tenths / 10.0);
      tw_scene_driver_set(&driver, "frequency", k);
      double amplitude = k == 2 ? tenths / 10.0 : k == 5 ? 0.4 : 0;
      tw_assert_near(cabs(tw_bin_model_get_sum(driver.context.model, 32)), 16 * amplitude, 1e-5);
    }
}

static void test_any_tone(void) {
  for (int tone = 0; tone <= 16; tone++) {
    g_autoptr(TwLessonSignal) signal =
        tw_test_make_signal((TwSignalSpec){.size = 32, .waves = {tw_cosine(tone, 0.7)}});
    for (int k = 0; k <= 16; k++) {
      g_autoptr(TwBinModel) model = tw_bin_model_new(signal, k, 0, NULL, NULL);
      double share = k % 16 ? 16 : 32;
      tw_assert_near(tw_bin_model_get_sum(model, 32), k == tone ? share * 0.7 : 0, 1e-5);
      for (size_t n = 0; k == tone && n < 32; n++)
        g_assert_cmpfloat(creal(tw_bin_model_get_term(model, n)), >, -1e-6);
    }
  }
}

static gboolean peaks_near(const TwBinModel *model, size_t k) {
  size_t half = model->steps_per_bin / 2;
  for (size_t i = (2 * k - 1) * half; i <= (2 * k + 1) * half; i++)
    if (cabs(model->curve[i]) > fmax(cabs(model->curve[i - 1]), cabs(model->curve[i + 1])))
      return TRUE;
  return FALSE;
}

static void test_peaks(void) {
  g_auto(TwSceneDriver) driver = tw_scene_driver_start(tw_test_find_scene("trace"), NULL);
  for (int tenths = 1; tenths <= 20; tenths++) {
    tw_scene_driver_set(&driver, "amplitude", tenths / 10.0);
    g_assert_true(peaks_near(driver.context.model, 2));
    g_assert_true(peaks_near(driver.context.model, 5));
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/learn/bin/example", test_example);
  g_test_add_func("/learn/bin/bins", test_bins);
  g_test_add_func("/learn/bin/between-bins", test_between_bins);
  g_test_add_func("/learn/bin/exercises", test_exercises);
  g_test_add_func("/learn/bin/pointer", test_pointer);
  g_test_add_func("/learn/bin/explain", test_explain);
  g_test_add_func("/learn/bin/whole-bins", test_whole_bins);
  g_test_add_func("/learn/bin/any-tone", test_any_tone);
  g_test_add_func("/learn/bin/peaks", test_peaks);
  return g_test_run();
}
