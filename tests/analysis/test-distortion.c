#include "analysis/tw-calibrator.h"
#include "analysis/tw-test-signal.h"
#include "analysis/tw-test-tone.h"

#include <math.h>

typedef struct {
  double frequency, amplitude;
} Tone;

/* The tones end in one of amplitude 0. */
static TwTestSignal mix(int rate, double seconds, const Tone *tones, double noise) {
  TwTestSignal signal = tw_test_signal_new(rate, 1, (gint64)(seconds * rate));
  for (int i = 0; tones[i].amplitude > 0; i++)
    tw_test_add_burst(&signal, 0, (TwSpan){0, signal.frames}, tones[i].frequency,
                      tones[i].amplitude, i);
  tw_test_add_noise(&signal, 0, (TwSpan){0, signal.frames}, noise);
  return signal;
}

static TwFindings *measure(TwTestSignal signal, const char *options) {
  g_autoptr(TwSource) source = tw_test_signal_open(&signal);
  return tw_test_find(source, options, TW_RESULT_DISTORTION);
}

static void test_ratios(void) {
  const int rates[] = {44100, 48000, 96000};
  g_autoptr(GRand) random = g_rand_new_with_seed(13);
  for (int trial = 0; trial < 12; trial++) {
    int rate = rates[trial % 3];
    double frequency = tw_test_random_between(random, 20, 6000),
           amplitude = tw_test_random_between(random, 0.01, 0.9);
    double seconds = tw_test_random_between(random, 1.2, 3);
    double thd = trial < 2 ? -130 : g_rand_double_range(random, -130, -20);
    double snr = trial < 2 ? 130 : g_rand_double_range(random, MAX(-thd, 60), 130);
    double each = amplitude * exp10(thd / 20) / G_SQRT2;
    double noise = amplitude * exp10(-snr / 20) / G_SQRT2 * sqrt(rate / 2.0 / 19980);
    const Tone tones[] = {{0, amplitude / 20},
                          {frequency, amplitude},
                          {2 * frequency, each},
                          {3 * frequency, each},
                          {0, 0}};
    g_autoptr(TwFindings) findings =
        measure(mix(rate, seconds, tones, noise), "size=256 overlap=0");
    const TwToneReading *reading = findings->distortion->traces;
    g_test_message("%g Hz at %d for %g s: THD %g, SNR %g", frequency, rate, seconds, thd, snr);
    g_assert_cmpint(reading->kind, ==, TW_TONE_SINGLE);
    g_assert_cmpfloat_with_epsilon(reading->frequency, frequency, 0.001);
    g_assert_cmpfloat_with_epsilon(reading->level_db, 20 * log10(amplitude), 0.05);
    g_assert_cmpfloat_with_epsilon(reading->thd_db, thd, 0.1);
    g_assert_cmpfloat_with_epsilon(reading->snr_db, snr, 0.1);
    g_assert_cmpfloat_with_epsilon(reading->thd_n_db,
                                   10 * log10(exp10(thd / 10) + exp10(-snr / 10)), 0.1);
    g_assert_cmpuint(reading->harmonics->len, ==, 2);
    g_assert_cmpint(g_array_index(reading->harmonics, TwHarmonic, 1).order, ==, 3);
  }
}

/* A converter: the ultrasonic tone counts only in a band that reaches it. */
static void test_band_and_weighting(void) {
  const Tone tones[] = {{997, 0.89}, {1994, 8.9e-6}, {100, 8.9e-6}, {40400, 8.9e-4}, {0, 0}};
  g_autoptr(TwFindings) usual = measure(mix(192000, 1, tones, 0), "");
  const TwToneReading *reading = usual->distortion->traces;
  double noise = 20 * log10(8.9e-6);
  g_assert_cmpfloat(usual->distortion->band.high, ==, 20000);
  g_assert_cmpfloat_with_epsilon(reading->thd_n_db, -100 + 10 * log10(2), 0.05);
  g_assert_cmpfloat_with_epsilon(reading->noise_db, noise, 0.05);
  g_assert_cmpfloat_with_epsilon(reading->noise_a_db, noise + tw_test_a_weighting(100), 0.05);
  g_autoptr(TwFindings) wide = measure(mix(192000, 1, tones, 0), "high=80000");
  g_assert_cmpfloat_with_epsilon(wide->distortion->traces->sfdr_db, 60, 0.05);
  g_autoptr(TwFindings) weighted = measure(mix(192000, 1, tones, 0), "weighting=a");
  g_assert_cmpfloat_with_epsilon(weighted->distortion->traces->thd_db,
                                 -100 + tw_test_a_weighting(1994), 0.05);
}

static void test_effective_bits(void) {
  TwTestSignal signal = mix(40000, 2, (Tone[]){{997.13, 0.3}, {0, 0}}, 0);
  for (gint64 n = 0; n < signal.frames; n++)
    signal.samples[n] = round(signal.samples[n] * 2048) / 2048;
  g_autoptr(TwFindings) findings = measure(signal, "calibration=100");
  g_assert_cmpfloat_with_epsilon(findings->distortion->traces->enob, 12, 0.03);
}

static void test_spur_is_no_harmonic(void) {
  const double spurs[] = {3010, 3000.5, 2999.7};
  for (size_t i = 0; i < G_N_ELEMENTS(spurs); i++) {
    g_autoptr(TwFindings) findings =
        measure(mix(8000, 5, (Tone[]){{100, 0.89}, {spurs[i], 8.9e-4}, {0, 0}}, 1e-6), "");
    const TwToneReading *reading = findings->distortion->traces;
    g_assert_true(isnan(reading->thd_db));
    g_assert_cmpuint(reading->harmonics->len, ==, 0);
    g_assert_cmpfloat(reading->thd_below_db, <, -110);
    g_assert_cmpfloat_with_epsilon(reading->sfdr_db, 60, 0.05);
  }
  g_autoptr(TwFindings) both =
      measure(mix(8000, 10, (Tone[]){{100, 0.8}, {300, 8e-5}, {302, 8e-4}, {0, 0}}, 1e-6), "");
  g_assert_cmpfloat_with_epsilon(both->distortion->traces->thd_db, -80, 0.1);
}

static void test_no_harmonic_in_band(void) {
  g_autoptr(TwFindings) findings =
      measure(mix(RATE, 1, (Tone[]){{15000, 0.8}, {3000, 0.08}, {0, 0}}, 1e-5), "");
  const TwToneReading *reading = findings->distortion->traces;
  g_assert_true(isnan(reading->thd_db) && isnan(reading->thd_below_db));
  g_assert_nonnull(strstr(reading->reason, "no harmonic of this tone falls in the band"));
  g_assert_cmpfloat_with_epsilon(reading->thd_n_db, -20, 0.05);
}

static void test_two_tones(void) {
  g_autoptr(TwFindings) smpte = measure(
      mix(RATE, 2, (Tone[]){{60, 0.6}, {7000, 0.15}, {6940, 7.5e-4}, {7060, 7.5e-4}, {0, 0}}, 1e-6),
      "");
  g_assert_cmpint(smpte->distortion->traces->kind, ==, TW_TONE_PAIR);
  g_assert_cmpint(smpte->distortion->traces->imd_method, ==, TW_IMD_SMPTE);
  g_assert_cmpfloat_with_epsilon(smpte->distortion->traces->imd_db, -40, 0.05);
  g_autoptr(TwFindings) twin =
      measure(mix(RATE, 2, (Tone[]){{19000, 0.4}, {20000, 0.4}, {1000, 8e-7}, {0, 0}}, 1e-8), "");
  g_assert_cmpint(twin->distortion->traces->imd_method, ==, TW_IMD_DIFFERENCE);
  g_assert_cmpfloat_with_epsilon(twin->distortion->traces->imd_db, -120, 0.1);
  g_assert_true(isnan(twin->distortion->traces->thd_n_db));
  g_autoptr(TwFindings) clean =
      measure(mix(RATE, 1, (Tone[]){{250, 0.6}, {8000, 0.15}, {0, 0}}, 1e-5), "");
  g_assert_true(isnan(clean->distortion->traces->imd_db));
  g_assert_cmpfloat(clean->distortion->traces->imd_below_db, <, -80);
}

static void test_named_fundamental(void) {
  const Tone tones[] = {{1000, 0.5}, {1500, 0.01}, {4500, 0.001}, {0, 0}};
  g_autoptr(TwFindings) findings = measure(mix(RATE, 1, tones, 1e-6), "fundamental=1490");
  g_assert_cmpfloat_with_epsilon(findings->distortion->traces->thd_db, -20, 0.05);
  g_autoptr(TwFindings) missing = measure(mix(RATE, 1, tones, 1e-6), "fundamental=700");
  g_assert_nonnull(strstr(missing->distortion->traces->reason, "that was named"));
}

static void test_hum_under_a_passing_note(void) {
  TwTestSignal signal = mix(8000, 12, (Tone[]){{50, 0.003}, {150, 0.001}, {0, 0}}, 1e-5);
  tw_test_add_burst(&signal, 0, (TwSpan){32000, 24000}, 300, 0.01, 0);
  tw_test_add_burst(&signal, 0, (TwSpan){32000, 24000}, 1234, 0.3, 0);
  g_autoptr(TwFindings) findings = measure(signal, "fundamental=50");
  const TwToneReading *reading = findings->distortion->traces;
  g_assert_cmpuint(reading->harmonics->len, ==, 0);
  g_assert_true(isnan(reading->thd_db));
  g_assert_nonnull(strstr(reading->reason, "under louder sound"));
}

static void test_click_at_an_end_counts(void) {
  for (int end = 0; end < 2; end++) {
    TwTestSignal signal = mix(40000, 2, (Tone[]){{1000, 0.5}, {0, 0}}, 1e-7);
    signal.samples[end * (signal.frames - 1)] += 0.1;
    g_autoptr(TwFindings) findings = measure(signal, "");
    g_assert_cmpfloat_with_epsilon(findings->distortion->traces->thd_n_db,
                                   10 * log10(0.01 / 80000 / 0.125), 0.05);
    g_assert_true(tw_test_warns(findings, "start or end adds"));
  }
}

static void assert_withheld(TwTestSignal signal, const char *words) {
  g_autoptr(TwFindings) findings = measure(signal, "");
  const TwToneReading *reading = findings->distortion->traces;
  g_test_message("%s", reading->reason);
  g_assert_cmpint(reading->kind, ==, TW_TONE_NONE);
  g_assert_nonnull(strstr(reading->reason, words));
  g_assert_true(isnan(reading->thd_db) && isnan(reading->thd_n_db) && isnan(reading->snr_db) &&
                isnan(reading->enob));
}

static void test_not_a_tone(void) {
  const Tone nothing[] = {{0, 0}}, tone[] = {{1000, 0.5}, {0, 0}};
  assert_withheld(mix(RATE, 2, nothing, 0.1), "out of the noise");
  assert_withheld(mix(RATE, 1, nothing, 0), "silent");
  assert_withheld(mix(RATE, 1, (Tone[]){{0, 0.1}, {0, 0}}, 0), "silent");
  assert_withheld(mix(RATE, 1, (Tone[]){{262, 0.2}, {330, 0.2}, {392, 0.1}, {0, 0}}, 1e-5),
                  "most of the power");
  assert_withheld(mix(RATE, 0.1, (Tone[]){{50, 0.5}, {0, 0}}, 1e-5), "fewer than 15 cycles");
  assert_withheld(mix(RATE, 3.0 / RATE, tone, 0), "fewer than 15 cycles");

  for (int seconds = 1; seconds <= 3; seconds += 2) {
    TwTestSignal late = mix(RATE, seconds, tone, 0), dying = mix(RATE, seconds, tone, 0),
                 chirp = mix(RATE, seconds, nothing, 0);
    for (gint64 n = 0; n < late.frames; n++) {
      late.samples[n] *= n > 500;
      dying.samples[n] *= exp(-(double)n / RATE);
      chirp.samples[n] = 0.5 * sin(n * (0.3 + 1e-6 * n));
    }
    assert_withheld(late, "starts, stops or changes");
    assert_withheld(dying, "starts, stops or changes");
    assert_withheld(chirp, "No steady tone");
  }
}

static void test_wavering(void) {
  TwTestSignal wow = tw_test_signal_new(8000, 1, 40000);
  for (gint64 n = 0; n < wow.frames; n++) {
    double phase = 2 * G_PI * n / 8 + 0.3 * sin(2 * G_PI * n * 7 / 8000);
    wow.samples[n] = 0.5 * sin(phase) + 0.005 * sin(3 * phase);
  }
  assert_withheld(wow, "No steady tone");

  for (int is_dipped = 0; is_dipped < 2; is_dipped++) {
    TwTestSignal signal = mix(8000, 5, (Tone[]){{997, 0.5}, {1012, 1e-4}, {0, 0}}, 1e-5);
    for (gint64 n = 20000; is_dipped && n < 22000; n++)
      signal.samples[n] *= 0.9;
    g_autoptr(TwFindings) findings = measure(signal, "");
    g_assert_cmpint(tw_test_warns(findings, "right beside the tone"), ==, is_dipped);
  }
  assert_withheld(mix(8000, 2, (Tone[]){{100, 0.1}, {200, 0.3}, {0, 0}}, 1e-5),
                  "name its fundamental");
}

static TwTestSignal make_late_tone(void) {
  TwTestSignal signal = mix(8000, 8, (Tone[]){{0, 0}}, 1e-5);
  tw_test_add_burst(&signal, 0, (TwSpan){24000, 32000}, 997, 0.5, 0);
  return signal;
}

static void test_silence_round_the_tone(void) {
  g_autoptr(TwFindings) all = measure(make_late_tone(), "");
  g_assert_cmpint(all->distortion->traces->kind, ==, TW_TONE_NONE);
  g_assert_true(tw_test_warns(all, "start of 3.1 s and a duration of 3.8 s"));

  TwTestSignal signal = make_late_tone();
  g_autoptr(TwSource) calibrator = tw_test_signal_open(&signal);
  TwSettings settings = tw_default_settings;
  g_assert_true(tw_calibrator_apply(&settings, calibrator, 94, &(TwMonitor){0}, NULL));
  g_assert_cmpfloat_with_epsilon(settings.scaling.calibration_db, 94 - 20 * log10(0.5), 0.01);
}

/* The strong tone is steady throughout, so no part would help. */
static void test_weak_named_tone_stops(void) {
  TwTestSignal signal = mix(8000, 4, (Tone[]){{997, 0.5}, {0, 0}}, 1e-6);
  tw_test_add_burst(&signal, 0, (TwSpan){8000, 16000}, 1500, 1e-3, 0);
  g_autoptr(TwFindings) findings = measure(signal, "fundamental=1500");
  g_assert_nonnull(strstr(findings->distortion->traces->reason, "that was named"));
  g_assert_false(tw_test_warns(findings, "part only"));
}

static void test_drift_stays_out_of_the_band(void) {
  const double drifts[] = {0.1, 0.7, 2, 3, 5};
  for (size_t i = 0; i < G_N_ELEMENTS(drifts); i++) {
    const Tone tones[] = {{997, 0.5}, {drifts[i], 0.02}, {100, 5e-6}, {0, 0}};
    g_autoptr(TwFindings) findings = measure(mix(8000, 4, tones, 0), "");
    g_assert_cmpfloat_with_epsilon(findings->distortion->traces->thd_n_db, -100, 0.1);
  }
}

/* A loop is all lines. Fitting each harmonic of the strongest to the ends would take seconds. */
static void test_loop_has_few_lines(void) {
  const int rate = 8000, period = 200;
  TwTestSignal signal = tw_test_signal_new(rate, 1, 4 * rate);
  tw_test_add_noise(&signal, 0, (TwSpan){0, period}, 0.1);
  for (gint64 n = period; n < signal.frames; n++)
    signal.samples[n] = signal.samples[n - period];
  tw_test_add_tone(&signal, 0, (double)rate / period, 0.1);
  tw_test_add_tone(&signal, 0, 1010, 0.04);
  g_autoptr(TwSource) source = tw_test_signal_open(&signal);
  g_autoptr(TwCurve) curve = tw_test_curve(source, "size=16384 beta=20");
  TwBins bins = tw_bins_of(curve->spectrum, 0);
  TwTestTone tone;
  tw_test_tone_find(&tone, &bins, &bins, NAN, (TwBand){20, 4000});
  g_assert_cmpint(tone.fault, ==, TW_TONE_FAULT_MIXED);
  g_assert_cmpuint(tone.products->len, >, 90);
  g_assert_cmpuint(tone.lines->len, <=, 32);
  for (guint i = 0; i < tone.products->len; i++)
    g_assert_cmpint(g_array_index(tone.products, TwProduct, i).line, <, tone.lines->len);
  tw_test_tone_clear(&tone);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/distortion/ratios", test_ratios);
  g_test_add_func("/distortion/band-and-weighting", test_band_and_weighting);
  g_test_add_func("/distortion/effective-bits", test_effective_bits);
  g_test_add_func("/distortion/spur-is-no-harmonic", test_spur_is_no_harmonic);
  g_test_add_func("/distortion/no-harmonic-in-band", test_no_harmonic_in_band);
  g_test_add_func("/distortion/two-tones", test_two_tones);
  g_test_add_func("/distortion/named-fundamental", test_named_fundamental);
  g_test_add_func("/distortion/hum-under-a-passing-note", test_hum_under_a_passing_note);
  g_test_add_func("/distortion/click-at-an-end-counts", test_click_at_an_end_counts);
  g_test_add_func("/distortion/not-a-tone", test_not_a_tone);
  g_test_add_func("/distortion/loop-has-few-lines", test_loop_has_few_lines);
  g_test_add_func("/distortion/wavering", test_wavering);
  g_test_add_func("/distortion/silence-round-the-tone", test_silence_round_the_tone);
  g_test_add_func("/distortion/weak-named-tone-stops", test_weak_named_tone_stops);
  g_test_add_func("/distortion/drift-stays-out-of-the-band", test_drift_stays_out_of_the_band);
  return fixture_run();
}
