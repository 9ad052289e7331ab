#include "analysis/tw-distortion.h"
#include "analysis/tw-lobes.h"
#include "analysis/tw-note.h"
#include "analysis/tw-peak-list.h"
#include "analysis/tw-peaks.h"
#include "analysis/tw-test-signal.h"

#include <math.h>

#define BIN (RATE / 4096.0)

static GArray *find_peaks(TwSource *source, const char *options) {
  g_autoptr(TwCurve) curve = tw_test_curve(source, options);
  return tw_peaks_find_in_band(curve->spectrum, 10, tw_full_band);
}

static TwToneReading measure_distortion(TwSource *source, const char *options) {
  TwSettings settings = tw_test_settings(options);
  g_autoptr(TwDistortion) distortion =
      tw_distortion_measure(source, &settings, tw_full_band, &(TwMonitor){0}, NULL);
  g_assert_cmpint(distortion->traces[0].kind, ==, TW_TONE_SINGLE);
  return distortion->traces[0];
}

static void assert_peak(const GArray *peaks, guint index, double frequency, double level) {
  g_assert_cmpuint(peaks->len, >, index);
  const TwPeak *peak = &g_array_index(peaks, TwPeak, index);
  g_test_message("%.4f Hz at %.4f dB read as %.4f Hz at %.4f dB", frequency, level, peak->frequency,
                 peak->level);
  g_assert_cmpfloat_with_epsilon(peak->frequency, frequency, 0.01 * BIN);
  g_assert_cmpfloat_with_epsilon(peak->level, level, 0.01);
}

static void test_between_bins(gconstpointer options) {
  const double bins[] = {5, 128, 1000, 2042};
  for (size_t i = 0; i < G_N_ELEMENTS(bins); i++)
    for (int twelfths = 0; twelfths < 12; twelfths++) {
      gboolean is_default = g_str_equal(options, "");
      if (!is_default && bins[i] != 1000)
        continue;
      double frequency = (bins[i] + twelfths / 12.0) * BIN;
      g_autoptr(TwSource) source = tw_test_open_tone(RATE, 12000, frequency, 0.5);
      g_autoptr(GArray) peaks = find_peaks(source, options);
      assert_peak(peaks, 0, frequency, 20 * log10(0.5));
      /* Anything else is float32's rounding, never a sidelobe. */
      g_assert_true(peaks->len == 1 || g_array_index(peaks, TwPeak, 1).level < -140);
    }
}

static void test_weak_neighbours(void) {
  TwTestSignal signal = tw_test_signal_new(RATE, 1, RATE);
  tw_test_add_tone(&signal, 0, 0, 0.3);
  tw_test_add_tone(&signal, 0, 1000, 0.5);
  tw_test_add_tone(&signal, 0, 1200, 1e-3);
  tw_test_add_tone(&signal, 0, 9000, 1e-5);
  tw_test_add_noise(&signal, 0, (TwSpan){0, RATE}, 1e-8);
  g_autoptr(TwSource) source = tw_test_signal_open(&signal);
  g_autoptr(GArray) peaks = find_peaks(source, "");
  assert_peak(peaks, 0, 1000, 20 * log10(0.5));
  assert_peak(peaks, 1, 1200, -60);
  assert_peak(peaks, 2, 9000, -100);
}

static void test_short_and_silent(void) {
  g_autoptr(TwSource) brief = tw_test_open_tone(RATE, 500, 1234.5, 1);
  g_autoptr(GArray) peaks = find_peaks(brief, "");
  assert_peak(peaks, 0, 1234.5, 0);
  g_assert_cmpuint(peaks->len, ==, 1);

  g_autoptr(TwSource) silence = tw_test_open_tone(RATE, 9000, 0, 0);
  g_autoptr(GArray) none = find_peaks(silence, "");
  g_assert_cmpuint(none->len, ==, 0);
  for (const char **options = (const char *[]){"size=1", "size=2", "size=3", NULL}; *options;
       options++) {
    g_autoptr(GArray) few = find_peaks(brief, *options);
    g_assert_cmpuint(few->len, ==, 0);
  }
}

/* Two samples padded this far make one slope of half a million bins. */
static void test_long_slope(void) {
  TwTestSignal signal = tw_test_signal_new(RATE, 1, 2);
  signal.samples[0] = 0.5;
  signal.samples[1] = -0.5;
  g_autoptr(TwSource) source = tw_test_signal_open(&signal);
  g_autoptr(GArray) peaks = find_peaks(source, "size=2^20");
  g_assert_cmpuint(peaks->len, ==, 1);
  g_assert_cmpfloat_with_epsilon(g_array_index(peaks, TwPeak, 0).frequency, RATE / 2.0, 100);
}

static void test_tone_merged_with_dc(void) {
  for (int tenths = 5; tenths < 20; tenths++) {
    g_autoptr(TwSource) source = tw_test_open_tone(RATE, RATE, tenths / 10.0 * BIN, 0.5);
    g_autoptr(GArray) peaks = find_peaks(source, "");
    for (guint i = 0; i < peaks->len; i++) {
      const TwPeak *peak = &g_array_index(peaks, TwPeak, i);
      g_assert_true(peak->frequency < 3 * BIN || peak->level < -140);
    }
  }
}

/* At N = 256 the strong tone is lost in DC's lobe, and only the weak one is listed. */
static void test_distortion_of_unlisted_tone(void) {
  TwTestSignal signal = tw_test_signal_new(RATE, 1, RATE);
  tw_test_add_tone(&signal, 0, 190, 0.5);
  tw_test_add_tone(&signal, 0, 20 * 190, 0.0005);
  g_autoptr(TwSource) source = tw_test_signal_open(&signal);
  TwToneReading measured = measure_distortion(source, "size=256");
  g_assert_cmpfloat_with_epsilon(measured.frequency, 190, 0.1);
  g_assert_cmpfloat_with_epsilon(measured.thd_db, -60, 0.1);
}

static void test_distortion(void) {
  const struct {
    double frequency, second_db, third_db, snr_db;
  } cases[] = {{997, -40, -46, 60},
               {1000, -80, -90, 85},
               {50, -60, -50, 80},
               {7001.3, -110, -120, 120},
               {440, -6, -10, 30}};
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    double second = exp10(cases[i].second_db / 10), third = exp10(cases[i].third_db / 10),
           noise = exp10(-cases[i].snr_db / 10);
    TwTestSignal signal = tw_test_signal_new(RATE, 1, 4 * RATE);
    tw_test_add_tone(&signal, 0, 0, 0.01);
    tw_test_add_tone(&signal, 0, cases[i].frequency, 0.5);
    tw_test_add_tone(&signal, 0, 2 * cases[i].frequency, 0.5 * sqrt(second));
    tw_test_add_tone(&signal, 0, 3 * cases[i].frequency, 0.5 * sqrt(third));
    tw_test_add_noise(&signal, 0, (TwSpan){0, signal.frames}, sqrt(0.125 * noise));
    g_autoptr(TwSource) source = tw_test_signal_open(&signal);
    TwToneReading measured = measure_distortion(source, "");
    g_test_message("%g Hz: THD %.3f, THD+N %.3f, SNR %.3f", cases[i].frequency, measured.thd_db,
                   measured.thd_n_db, measured.snr_db);
    g_assert_cmpfloat_with_epsilon(measured.thd_db, 10 * log10(second + third), 0.1);
    g_assert_cmpfloat_with_epsilon(measured.thd_n_db, 10 * log10(second + third + noise), 0.1);
    g_assert_cmpfloat_with_epsilon(measured.snr_db, cases[i].snr_db, 0.1);
  }
}

static void test_distortion_beside_nyquist(void) {
  g_autoptr(TwSource) source = tw_test_open_tone(RATE, 2 * RATE, 23990, 0.5);
  TwToneReading measured = measure_distortion(source, "");
  g_assert_cmpfloat_with_epsilon(measured.frequency, 23990, 1);
  g_assert_cmpfloat(measured.snr_db, >, 120);
}

/* However low the tone lies against N and whatever DC is under it, it is right or it is not listed.
 */
static void test_low_end(void) {
  const int rates[] = {8000, 48000, 192000};
  g_autoptr(GRand) random = g_rand_new_with_seed(13);
  for (int trial = 0; trial < 24; trial++) {
    int rate = rates[trial % 3];
    double seconds = tw_test_random_between(random, 0.03, 1.5),
           frequency = tw_test_random_between(random, 20, 300);
    double amplitude = tw_test_random_between(random, 0.001, 0.5);
    TwTestSignal signal = tw_test_signal_new(rate, 1, (gint64)(seconds * rate));
    tw_test_add_tone(&signal, 0, 0, trial % 2 ? 0.03 : 0);
    tw_test_add_burst(&signal, 0, (TwSpan){0, signal.frames}, frequency, amplitude, trial);
    tw_test_add_tone(&signal, 0, 3000, amplitude / 100);
    g_autoptr(TwSource) source = tw_test_signal_open(&signal);
    g_autoptr(TwFindings) findings = tw_test_find(source, "", TW_RESULT_PEAKS);
    const TwPeak *first = &g_array_index(findings->peaks, TwPeak, 0);
    g_test_message("%g Hz at %g for %g s: %g Hz", frequency, amplitude, seconds, first->frequency);
    if (first->frequency > 2000) {
      g_assert_cmpfloat(frequency * seconds, <, 6);
      g_assert_true(tw_test_warns(findings, "too near 0 Hz"));
    } else {
      g_assert_cmpfloat_with_epsilon(first->frequency, frequency,
                                     MAX(0.05 / seconds, 0.01 * rate / 4096));
      g_assert_cmpfloat_with_epsilon(first->level, 20 * log10(amplitude), 0.1);
      g_assert_false(tw_test_warns(findings, "too near 0 Hz"));
    }
  }
}

/* A fitted peak stands above all of its bins, and needs the second look no less for that. */
static void test_only_peak_is_low(void) {
  TwTestSignal signal = tw_test_signal_new(RATE, 1, 2 * RATE);
  tw_test_add_tone(&signal, 0, 22, 0.1);
  g_autoptr(TwSource) source = tw_test_signal_open(&signal);
  g_autoptr(TwSpectrum) spectrum =
      tw_spectrum_compute(source, &tw_default_settings, &(TwMonitor){0}, NULL);
  g_autoptr(GArray) peaks = tw_peak_list_measure(source, spectrum, &tw_default_settings, 1,
                                                 &(gboolean){FALSE}, &(TwMonitor){0}, NULL);
  g_assert_cmpuint(peaks->len, ==, 1);
  g_assert_cmpfloat_with_epsilon(g_array_index(peaks, TwPeak, 0).frequency, 22, 0.02);
  g_assert_cmpfloat_with_epsilon(g_array_index(peaks, TwPeak, 0).level, -20, 0.01);
}

static void count_report(double fraction, double seconds_left, gpointer count) {
  ++*(int *)count;
}

/* The tone is too faint to be a peak at this N, but a second look finds it. Plain noise gets none.
 */
static void test_flat_low_end(void) {
  for (int has_tone = 0; has_tone < 2; has_tone++) {
    TwTestSignal signal = tw_test_signal_new(400, 1, 1 << 20);
    tw_test_add_noise(&signal, 0, (TwSpan){0, signal.frames}, 0.01);
    tw_test_add_tone(&signal, 0, 30, has_tone * 0.0026);
    g_autoptr(TwSource) source = tw_test_signal_open(&signal);
    TwSettings settings = tw_test_settings("size=64");
    g_autoptr(TwSpectrum) spectrum = tw_spectrum_compute(source, &settings, &(TwMonitor){0}, NULL);
    int n_reports = 0;
    gboolean has_unresolved = TRUE;
    g_autoptr(GArray) peaks =
        tw_peak_list_measure(source, spectrum, &settings, 1, &has_unresolved,
                             &(TwMonitor){.on_progress = count_report, .data = &n_reports}, NULL);
    g_assert_cmpint(n_reports > 0, ==, has_tone);
    g_assert_cmpint(peaks->len, ==, has_tone);
    if (has_tone)
      g_assert_cmpfloat_with_epsilon(g_array_index(peaks, TwPeak, 0).frequency, 30, 0.5);
    else
      g_assert_false(has_unresolved);
  }
}

static void count_pass(double fraction, double seconds_left, gpointer count) {
  *(int *)count += fraction == 0;
}

/* Frames that do not overlap read a steady tone, but would miss bursts on their seams. */
static void test_long_low_end(void) {
  const gint64 long_frame = 256, burst = 64;
  for (int is_on_seams = 0; is_on_seams < 2; is_on_seams++) {
    TwTestSignal signal = tw_test_signal_new(400, 1, 4100 * long_frame);
    tw_test_add_tone(&signal, 0, 0, 0.03);
    tw_test_add_tone(&signal, 0, 23.4, 0.01);
    tw_test_add_tone(&signal, 0, 61, 0.001);
    for (gint64 seam = long_frame; is_on_seams && seam < signal.frames; seam += 7 * long_frame)
      tw_test_add_burst(&signal, 0, (TwSpan){seam - burst / 2, burst}, 50, 0.5, 0);
    g_autoptr(TwSource) source = tw_test_signal_open(&signal);
    TwSettings settings = tw_test_settings("size=64");
    g_autoptr(TwSpectrum) spectrum = tw_spectrum_compute(source, &settings, &(TwMonitor){0}, NULL);
    int n_passes = 0;
    g_autoptr(GArray) peaks =
        tw_peak_list_measure(source, spectrum, &settings, 1, &(gboolean){FALSE},
                             &(TwMonitor){.on_progress = count_pass, .data = &n_passes}, NULL);
    const TwPeak *peak = &g_array_index(peaks, TwPeak, 0);
    g_assert_cmpint(n_passes, ==, 1 + is_on_seams);
    g_assert_cmpfloat_with_epsilon(peak->frequency, is_on_seams ? 50 : 23.4,
                                   is_on_seams ? 0.5 : 0.01);
    if (!is_on_seams)
      g_assert_cmpfloat_with_epsilon(peak->level, -40, 0.01);

    /* A zoom asks again for a part of the same spectrum, which needs no further pass. */
    settings.band = (TwBand){55, 70};
    g_autoptr(GArray) zoomed =
        tw_peak_list_measure(source, spectrum, &settings, 1, &(gboolean){FALSE},
                             &(TwMonitor){.on_progress = count_pass, .data = &n_passes}, NULL);
    g_assert_cmpint(n_passes, ==, 1 + is_on_seams);
    if (!is_on_seams)
      g_assert_cmpfloat_with_epsilon(g_array_index(zoomed, TwPeak, 0).frequency, 61, 0.01);
  }
}

/* The hum is not listed because ten tones are stronger, and selecting more would not change that.
 */
static void test_low_end_below_the_list(void) {
  TwTestSignal signal = tw_test_signal_new(RATE, 1, RATE);
  tw_test_add_tone(&signal, 0, 50, 0.02);
  for (int i = 1; i <= 10; i++)
    tw_test_add_tone(&signal, 0, 1000 * i, 0.05);
  g_autoptr(TwSource) source = tw_test_signal_open(&signal);
  g_autoptr(TwFindings) findings = tw_test_find(source, "", TW_RESULT_PEAKS);
  g_assert_cmpuint(findings->peaks->len, ==, 10);
  g_assert_false(tw_test_warns(findings, "too near 0 Hz"));
}

static void test_hum_under_speech(void) {
  const double levels[] = {-50, -60, -55};
  TwTestSignal signal = tw_test_signal_new(RATE, 1, 6 * RATE);
  for (int i = 0; i < 3; i++)
    tw_test_add_tone(&signal, 0, 50 * (i + 1), exp10(levels[i] / 20));
  tw_test_add_noise(&signal, 0, (TwSpan){0, signal.frames}, 1e-4);
  for (int word = 0; word < 4; word++)
    for (int partial = 1; partial < 4; partial++)
      tw_test_add_burst(&signal, 0, (TwSpan){word * 3 * RATE / 2, RATE}, (96 + 17 * word) * partial,
                        0.1, 0);
  g_autoptr(TwSource) source = tw_test_signal_open(&signal);
  g_autoptr(TwFindings) findings =
      tw_test_find(source, "size=16384 average=quiet low=75 high=400", TW_RESULT_PEAKS);
  for (int i = 0; i < 2; i++) {
    const TwPeak *peak = &g_array_index(findings->peaks, TwPeak, i);
    g_assert_cmpfloat_with_epsilon(peak->frequency, 50 * (3 - i), 0.1);
    g_assert_cmpfloat_with_epsilon(peak->level, levels[2 - i], 0.2);
  }
}

static void test_notes(void) {
  g_assert_cmpstr(tw_note_find(440).name, ==, "A4");
  g_assert_cmpstr(tw_note_find(261.63).name, ==, "C4");
  g_assert_cmpstr(tw_note_find(15.4).name, ==, "B-1");
  g_assert_cmpstr(tw_note_find(1500).name, ==, "F#6");
  g_assert_cmpfloat_with_epsilon(tw_note_find(1000).cents, 21.31, 0.01);
}

static void test_window_figures(void) {
  const double table[][5] = {{0, -13.3, 1.00, 1.000, 3.92},
                             {5, -36.7, 1.88, 1.360, 1.74},
                             {8.6, -63.2, 2.92, 1.723, 1.11},
                             {12, -89.9, 3.95, 2.011, 0.82},
                             {20, -154.9, 6.45, 2.567, 0.51}};
  for (size_t i = 0; i < G_N_ELEMENTS(table); i++) {
    g_autoptr(TwLobes) lobes = tw_lobes_new(&(TwWindow){TW_WINDOW_KAISER, table[i][0]}, 1024);
    g_assert_cmpfloat_with_epsilon(lobes->sidelobe_db, table[i][1], 0.05);
    g_assert_cmpfloat_with_epsilon(lobes->first_null_bins, table[i][2], 0.005);
    g_assert_cmpfloat_with_epsilon(lobes->noise_bandwidth_bins, table[i][3], 0.0005);
    g_assert_cmpfloat_with_epsilon(lobes->scalloping_db, table[i][4], 0.005);
    if (i > 0)
      g_assert_cmpfloat_with_epsilon(tw_lobes_find_beta(table[i][1], 1024), table[i][0], 0.015);
  }
  for (TwWindow window = {0, TW_MAX_BETA}; window.kind < TW_N_WINDOWS; window.kind++)
    for (size_t length = 1; length <= 5; length++) {
      g_autoptr(TwLobes) tiny = tw_lobes_new(&window, length);
      g_assert_true(isfinite(tiny->sidelobe_db + tiny->first_null_bins +
                             tiny->noise_bandwidth_bins + tiny->scalloping_db));
    }
}

static void test_noise_ripples(void) {
  TwTestSignal signal = tw_test_signal_new(RATE, 1, RATE);
  tw_test_add_tone(&signal, 0, 1000, 0.5);
  tw_test_add_tone(&signal, 0, 5000, 1e-5); /* 24 dB over the noise in a bin */
  tw_test_add_noise(&signal, 0, (TwSpan){0, RATE}, 1.4e-5);
  g_autoptr(TwSource) source = tw_test_signal_open(&signal);
  for (const char **options =
           (const char *[]){"", "duration=0.09", "overlap=0", "size=16384", NULL};
       *options; options++) {
    g_autoptr(TwFindings) findings = tw_test_find(source, *options, TW_RESULT_PEAKS);
    g_assert_cmpuint(findings->peaks->len, ==, 2);
    g_assert_cmpfloat_with_epsilon(g_array_index(findings->peaks, TwPeak, 1).frequency, 5000,
                                   BIN / 2);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_data_func("/peaks/between-bins/default", "", test_between_bins);
  g_test_add_data_func("/peaks/between-bins/beta-5", "beta=5", test_between_bins);
  g_test_add_data_func("/peaks/between-bins/hann", "window=hann", test_between_bins);
  g_test_add_data_func("/peaks/between-bins/hamming", "window=hamming", test_between_bins);
  g_test_add_data_func("/peaks/between-bins/blackman-harris", "window=blackman-harris",
                       test_between_bins);
  g_test_add_data_func("/peaks/between-bins/flat-top", "window=flat-top", test_between_bins);
  g_test_add_func("/peaks/weak-neighbours", test_weak_neighbours);
  g_test_add_func("/peaks/noise-ripples", test_noise_ripples);
  g_test_add_func("/peaks/short-and-silent", test_short_and_silent);
  g_test_add_func("/peaks/long-slope", test_long_slope);
  g_test_add_func("/peaks/tone-merged-with-dc", test_tone_merged_with_dc);
  g_test_add_func("/peaks/distortion-of-unlisted-tone", test_distortion_of_unlisted_tone);
  g_test_add_func("/peaks/distortion", test_distortion);
  g_test_add_func("/peaks/distortion-beside-nyquist", test_distortion_beside_nyquist);
  g_test_add_func("/peaks/low-end", test_low_end);
  g_test_add_func("/peaks/only-peak-is-low", test_only_peak_is_low);
  g_test_add_func("/peaks/flat-low-end", test_flat_low_end);
  g_test_add_func("/peaks/long-low-end", test_long_low_end);
  g_test_add_func("/peaks/low-end-below-the-list", test_low_end_below_the_list);
  g_test_add_func("/peaks/hum-under-speech", test_hum_under_speech);
  g_test_add_func("/peaks/notes", test_notes);
  g_test_add_func("/peaks/window-figures", test_window_figures);
  return fixture_run();
}
