#include "analysis/tw-test-signal.h"

#include "document/tw-options.h"

#include <math.h>

TwTestSignal tw_test_signal_new(int rate, int channels, gint64 frames) {
  return (TwTestSignal){rate, channels, frames, g_new0(double, frames *channels)};
}

void tw_test_add_burst(TwTestSignal *signal, int channel, TwSpan span, double frequency,
                       double amplitude, double phase) {
  for (gint64 n = span.start; n < span.start + span.count; n++)
    signal->samples[n * signal->channels + channel] +=
        amplitude * cos(2 * G_PI * frequency * n / signal->rate + phase);
}

void tw_test_add_tone(TwTestSignal *signal, int channel, double frequency, double amplitude) {
  tw_test_add_burst(signal, channel, (TwSpan){0, signal->frames}, frequency, amplitude, 0);
}

void tw_test_add_noise(TwTestSignal *signal, int channel, TwSpan span, double rms) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1 + channel);
  for (gint64 n = span.start; n < span.start + span.count; n++)
    signal->samples[n * signal->channels + channel] +=
        rms * sqrt(3) * g_rand_double_range(random, -1, 1);
}

char *tw_test_signal_save(TwTestSignal *signal, const char *name) {
  g_autofree float *samples = g_new(float, signal->frames * signal->channels);
  for (gint64 i = 0; i < signal->frames * signal->channels; i++)
    samples[i] = (float)signal->samples[i];
  g_clear_pointer(&signal->samples, g_free);
  char *path = fixture_path(name);
  SF_INFO info = {.samplerate = signal->rate, .channels = signal->channels, .format = FLOAT_WAV};
  g_assert_true(write_samples(path, info, samples, signal->frames));
  return path;
}

TwSource *tw_test_signal_open(TwTestSignal *signal) {
  static int serial;
  g_autofree char *name = g_strdup_printf("signal-%d.wav", serial++);
  g_autofree char *path = tw_test_signal_save(signal, name);
  return open_path(path);
}

TwSource *tw_test_open_tone(int rate, gint64 frames, double frequency, double amplitude) {
  TwTestSignal signal = tw_test_signal_new(rate, 1, frames);
  tw_test_add_tone(&signal, 0, frequency, amplitude);
  return tw_test_signal_open(&signal);
}

TwSettings tw_test_settings(const char *options) {
  TwSettings settings = tw_default_settings;
  g_auto(GStrv) words = g_strsplit_set(options, " =", -1);
  for (char **word = words; *word; word += 2)
    g_assert_true(tw_options_set(&settings, word[0], word[1], NULL));
  return settings;
}

TwCurve *tw_test_curve(TwSource *source, const char *options) {
  TwSettings settings = tw_test_settings(options);
  g_autoptr(GError) error = NULL;
  g_autoptr(TwSpectrum) spectrum = tw_spectrum_compute(source, &settings, &(TwMonitor){0}, &error);
  g_assert_no_error(error);
  return tw_curve_new(spectrum, &settings, NULL);
}

TwFindings *tw_test_find(TwSource *source, const char *options, TwResults wanted) {
  TwQuery query = {
      .source = source, .settings = tw_test_settings(options), .n_peaks = TW_LISTED_PEAKS};
  TwFindings *findings = tw_findings_new();
  g_autoptr(GError) error = NULL;
  tw_findings_complete(findings, &query, wanted, &(TwMonitor){0}, &error);
  g_assert_no_error(error);
  return findings;
}

gboolean tw_test_warns(const TwFindings *findings, const char *words) {
  g_auto(GStrv) warnings = tw_findings_dup_warnings(findings);
  g_autofree char *all = g_strjoinv("\n", warnings);
  return strstr(all, words) != NULL;
}

double tw_test_random_between(GRand *random, double low, double high) {
  return exp(g_rand_double_range(random, log(low), log(high)));
}

double tw_test_a_weighting(double frequency) {
  double square = frequency * frequency;
  return 2.0 + 20 * log10(pow(12194.0 * square, 2) /
                          ((square + 20.6 * 20.6) * (square + 12194.0 * 12194.0) *
                           sqrt((square + 107.7 * 107.7) * (square + 737.9 * 737.9))));
}
