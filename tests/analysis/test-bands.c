#include "analysis/tw-stimulus.h"
#include "analysis/tw-test-signal.h"

#include <math.h>

static void test_grid(void) {
  const struct {
    const char *options;
    int count;
    double first_nominal, first_centre, last_nominal;
  } cases[] = {{"", 31, 20, 19.9526, 20000},
               {"fraction=1", 10, 31.5, 31.6228, 16000},
               {"fraction=6 low=900 high=1200", 3, 940, 944.0609, 1190},
               {"low=6.3 high=100", 13, 6.3, 6.3096, 100}};
  g_autoptr(TwSource) source = tw_test_open_tone(RATE, 500, 1000, 0.5);
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(TwFindings) findings = tw_test_find(source, cases[i].options, TW_RESULT_BANDS);
    const TwBands *bands = findings->bands;
    g_assert_cmpint(bands->n_bands, ==, cases[i].count);
    g_assert_cmpfloat_with_epsilon(bands->bands[0].nominal, cases[i].first_nominal, 1e-9);
    g_assert_cmpfloat_with_epsilon(bands->bands[0].centre, cases[i].first_centre, 1e-4);
    g_assert_cmpfloat_with_epsilon(bands->bands[bands->n_bands - 1].nominal, cases[i].last_nominal,
                                   1e-9);
    g_assert_true(tw_test_warns(findings, "too narrow"));
  }
}

static void test_tone_reads_its_level(void) {
  const int rates[] = {8000, 44100, 96000}, fractions[] = {1, 3, 6, 12, 24};
  g_autoptr(GRand) random = g_rand_new_with_seed(13);
  for (int trial = 0; trial < 15; trial++) {
    int rate = rates[trial % 3], fraction = fractions[trial % 5];
    int index =
        (int)round(log10(tw_test_random_between(random, 32, rate / 4.0) / 1000) * fraction / 0.3);
    double centre = 1000 * exp10(0.3 * (index + (fraction % 2 ? 0 : 0.5)) / fraction);
    double seconds = tw_test_random_between(random, MAX(0.1, 20 / centre), 4),
           level = g_rand_double_range(random, -70, -1);
    TwTestSignal signal = tw_test_signal_new(rate, 1, (gint64)(seconds * rate));
    tw_test_add_tone(&signal, 0, 0, 0.02);
    tw_test_add_burst(&signal, 0, (TwSpan){0, signal.frames}, centre, exp10(level / 20), trial);
    g_autoptr(TwSource) source = tw_test_signal_open(&signal);
    g_autofree char *options = g_strdup_printf("fraction=%d weighting=a calibration=90", fraction);
    g_autoptr(TwFindings) findings = tw_test_find(source, options, TW_RESULT_BANDS);
    int band = 0;
    while (findings->bands->bands[band].edges.high < centre)
      band++;
    g_assert_cmpfloat_with_epsilon(findings->bands->bands[band].centre, centre, 1e-6);
    g_assert_cmpfloat_with_epsilon(tw_bands_get(findings->bands, 0, band),
                                   90 + level + tw_test_a_weighting(centre), 0.05);
  }
}

static void test_pink_noise_is_flat(void) {
  size_t count = 0;
  TwStimulus pink = {
      .kind = TW_STIMULUS_PINK, .sample_rate = 8000, .duration = 60, .level_db = -20};
  g_autofree float *samples = tw_stimulus_make(&pink, &count, NULL, NULL);
  g_autoptr(TwSource) source = tw_source_new_from_samples("pink", samples, count, 8000);
  g_autoptr(TwFindings) findings = tw_test_find(source, "", TW_RESULT_BANDS);
  double expected =
      -20 + 10 * log10(0.1 / log10(4000 / 10.0)); /* a tenth of a decade of the whole */
  for (int band = 0; band < findings->bands->n_bands; band++)
    g_assert_cmpfloat_with_epsilon(tw_bands_get(findings->bands, 0, band), expected, 0.1);
}

/* Of bursts that start and stop anywhere, faded so that nothing lies outside the bands. */
static void test_bands_add_up(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(13);
  for (int trial = 0; trial < 6; trial++) {
    TwTestSignal signal =
        tw_test_signal_new(RATE, 1, (gint64)tw_test_random_between(random, 5000, 300000));
    for (int burst = 0; burst < 5; burst++) {
      gint64 count = g_rand_int_range(random, 2000, (int)signal.frames);
      gint64 start = burst == 0   ? 0
                     : burst == 1 ? signal.frames - count
                                  : g_rand_int_range(random, 0, (int)(signal.frames - count));
      double step = 2 * G_PI * 200 * pow(2.3, burst) / RATE;
      for (gint64 n = 0; n < count; n++)
        signal.samples[start + n] += 0.1 * MIN(1, MIN(n, count - n) / 500.0) * sin(step * n);
    }
    double power = 0;
    for (gint64 n = 0; n < signal.frames; n++)
      power += 2 * signal.samples[n] * signal.samples[n] / signal.frames;
    g_autoptr(TwSource) source = tw_test_signal_open(&signal);
    g_autoptr(TwFindings) findings = tw_test_find(source, "", TW_RESULT_BANDS);
    double sum = 0;
    for (int band = 0; band < findings->bands->n_bands; band++)
      sum += exp10(tw_bands_get(findings->bands, 0, band) / 10);
    g_assert_cmpfloat_with_epsilon(10 * log10(sum), 10 * log10(power), 0.02);
    g_assert_cmpfloat_with_epsilon(findings->bands->total_db[0], 10 * log10(sum), 1e-6);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/bands/grid", test_grid);
  g_test_add_func("/bands/tone-reads-its-level", test_tone_reads_its_level);
  g_test_add_func("/bands/pink-noise-is-flat", test_pink_noise_is_flat);
  g_test_add_func("/bands/add-up", test_bands_add_up);
  return fixture_run();
}
