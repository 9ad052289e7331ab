#include "analysis/tw-test-signal.h"
#include "base/tw-error.h"
#include "compute/tw-test-reference.h"

#include <math.h>

#define HALF_DB (-6.0206)

static void assert_level(TwSource *source, const char *options, int trace, size_t bin,
                         double expected) {
  g_autoptr(TwCurve) curve = tw_test_curve(source, options);
  g_test_message("%s: %f", options, tw_curve_get(curve, trace, bin));
  g_assert_cmpfloat_with_epsilon(tw_curve_get(curve, trace, bin), expected, 0.01);
}

/* Welch's method from its definition, over enough audio to cross chunks and tasks. */
static void test_against_reference(gconstpointer options) {
  TwTestSignal signal = tw_test_signal_new(RATE, 1, 700001);
  tw_test_add_noise(&signal, 0, (TwSpan){0, signal.frames}, 0.01);
  tw_test_add_tone(&signal, 0, 1234.5, 0.5);
  g_autoptr(TwSource) source = tw_test_signal_open(&signal);
  g_autoptr(TwCurve) curve = tw_test_curve(source, options);

  TwSettings settings = tw_test_settings(options);
  size_t size = settings.size, hop = size - (size_t)(size * settings.overlap / 100);
  gint64 start = llround(settings.start * RATE),
         count = settings.duration ? llround(settings.duration * RATE) : signal.frames - start;
  g_autofree float *samples = read_source(source, start, count);
  size_t n_frames = (count - size) / hop + 1;
  gboolean is_mean = settings.average == TW_AVERAGE_MEAN;
  TwPlanSpec spec = {.size = size,
                     .input = TW_INPUT_REAL_FRAMES,
                     .reduction = is_mean ? TW_REDUCTION_POWER_SUM : TW_REDUCTION_POWER_MAX,
                     .window = settings.window,
                     .window_length = size};
  g_autofree double *powers =
      tw_test_reference_power(&spec, &(TwFrames){samples, hop, n_frames, 1, &n_frames});
  g_autofree double *window = tw_test_reference_window(&settings.window, size);
  double sum = 0, sum_of_squares = 0;
  for (size_t n = 0; n < size; n++) {
    sum += window[n];
    sum_of_squares += window[n] * window[n];
  }

  g_assert_cmpint(curve->spectrum->origin.n_frames, ==, n_frames);
  g_assert_cmpuint(curve->spectrum->n_bins, ==, size / 2 + 1);
  for (size_t bin = 0; bin <= size / 2; bin++) {
    double sides = bin == 0 || 2 * bin == size ? 1 : 2,
           power = powers[bin] / (is_mean ? n_frames : 1);
    double expected = settings.scaling.scale == TW_SCALE_DBFS
                          ? 20 * log10(sides * sqrt(power) / sum)
                          : 10 * log10(2 * sides * power / (RATE * sum_of_squares));
    g_assert_cmpfloat_with_epsilon(tw_curve_get(curve, 0, bin), expected, 0.002);
  }
}

static void test_channels(void) {
  TwTestSignal signal = tw_test_signal_new(RATE, 2, RATE);
  for (int channel = 0; channel < 2; channel++) {
    tw_test_add_tone(&signal, channel, 1500, 0.5);
    tw_test_add_tone(&signal, channel, 12000, channel ? -0.5 : 0.5);
  }
  g_autoptr(TwSource) source = tw_test_signal_open(&signal);
  enum {
    IDENTICAL = 128,
    INVERTED = 1024
  };
  for (int trace = 0; trace < 2; trace++) {
    assert_level(source, "", trace, IDENTICAL, HALF_DB);
    assert_level(source, "", trace, INVERTED, HALF_DB);
  }
  assert_level(source, "channel=2", 0, INVERTED, HALF_DB);
  assert_level(source, "channel=mid", 0, IDENTICAL, HALF_DB);
  assert_level(source, "channel=side", 0, INVERTED, HALF_DB);
  g_autoptr(TwCurve) mid = tw_test_curve(source, "channel=mid");
  g_autoptr(TwCurve) side = tw_test_curve(source, "channel=side");
  g_assert_cmpfloat(tw_curve_get(mid, 0, INVERTED), <, -120);
  g_assert_cmpfloat(tw_curve_get(side, 0, IDENTICAL), <, -120);
}

static void test_extreme_levels(void) {
  const double amplitudes[] = {1e-7, 1e-10, 4, 1e25};
  for (size_t i = 0; i < G_N_ELEMENTS(amplitudes); i++) {
    g_autoptr(TwSource) source = tw_test_open_tone(RATE, RATE, 1500, amplitudes[i]);
    assert_level(source, "", 0, 128, 20 * log10(amplitudes[i]));
    assert_level(source, "average=max", 0, 128, 20 * log10(amplitudes[i]));
  }
  g_autoptr(TwSource) silence = tw_test_open_tone(RATE, RATE, 0, 0);
  assert_level(silence, "", 0, 5, -300);
  assert_level(silence, "scale=dbfs/hz smoothing=1/3", 0, 5, -300);
}

static void test_short_audio(void) {
  g_autoptr(TwSource) brief = tw_test_open_tone(RATE, 500, 1500, 0.5);
  assert_level(brief, "", 0, 128, HALF_DB);
  assert_level(brief, "size=131072 window=hann", 0, 4096, HALF_DB);
  for (int frames = 1; frames <= 3; frames++) {
    g_autoptr(TwSource) constant = tw_test_open_tone(RATE, frames, 0, 0.5);
    assert_level(constant, "beta=100", 0, 0, HALF_DB);
    assert_level(constant, "size=1", 0, 0, HALF_DB);
  }
}

static void test_smoothing(void) {
  TwTestSignal signal = tw_test_signal_new(RATE, 1, RATE);
  tw_test_add_tone(&signal, 0, 500, 1);
  tw_test_add_noise(&signal, 0, (TwSpan){0, RATE}, 1e-7);
  g_autoptr(TwSource) source = tw_test_signal_open(&signal);
  g_autoptr(TwCurve) smooth = tw_test_curve(source, "beta=25 smoothing=1/6");
  const double *powers = smooth->spectrum->powers;
  for (size_t bin = 0; bin < smooth->spectrum->n_bins; bin++) {
    double sum = 0, count = 0;
    for (size_t other = 0; other < smooth->spectrum->n_bins; other++)
      if (other == bin || fabs(log2((double)other / bin)) <= 1 / 12.0) {
        sum += powers[other];
        count++;
      }
    g_assert_cmpfloat_with_epsilon(tw_curve_get(smooth, 0, bin), 10 * log10(sum / count), 0.001);
  }
}

static gboolean warns(TwSource *source, const char *options, const char *words) {
  g_autoptr(TwFindings) findings = tw_test_find(source, options, TW_RESULT_CURVE);
  return tw_test_warns(findings, words);
}

static void test_advice(void) {
  const struct {
    gint64 burst_start;
    const char *options;
    gboolean is_missed;
  } cases[] = {{0, "", TRUE},
               {20400, "", TRUE},
               {9000, "", FALSE},
               {8100, "overlap=0", TRUE},
               {0, "size=whole window=rectangular", FALSE}};
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    TwTestSignal signal = tw_test_signal_new(RATE, 2, 20700);
    tw_test_add_tone(&signal, 0, 1000, 0.5);
    tw_test_add_burst(&signal, 1, (TwSpan){cases[i].burst_start, 300}, 3000, 0.5, 0);
    g_autoptr(TwSource) source = tw_test_signal_open(&signal);
    g_assert_cmpint(warns(source, cases[i].options, "-N whole"), ==, cases[i].is_missed);
  }
  g_autoptr(TwSource) tone = tw_test_open_tone(RATE, 5000, 1500, 0.5);
  g_assert_true(warns(tone, "size=8192", "5000, so it is padded"));
  g_assert_true(warns(tone, "smoothing=1/3", "not a band level"));
  g_assert_false(warns(tone, "", "."));
}

/* A click's transform is flat wherever it lies, with nothing faded. */
static void test_whole_frame(void) {
  TwTestSignal signal = tw_test_signal_new(RATE, 1, 1001);
  signal.samples[0] = 1;
  g_autoptr(TwSource) source = tw_test_signal_open(&signal);
  for (size_t bin = 1; bin <= 500; bin += 499)
    assert_level(source, "size=whole window=rectangular", 0, bin, 20 * log10(2 / 1001.0));
}

static void test_weighting_and_calibration(void) {
  g_autoptr(TwSource) source = tw_test_open_tone(RATE, RATE, 375, 0.5);
  assert_level(source, "weighting=a calibration=100", 0, 32,
               100 + HALF_DB + tw_test_a_weighting(375));
}

static void stop_at_once(double fraction, double seconds_left, gpointer cancellable) {
  g_assert_cmpfloat(seconds_left, >, 1);
  g_cancellable_cancel(cancellable);
}

static void test_estimate_and_cancel(void) {
  g_autoptr(TwSource) source = tw_test_open_tone(RATE, 1 << 20, 1500, 0.5);
  TwSettings settings =
      tw_test_settings("algorithm=dft size=65536 overlap=99 backend=cpu threads=1");
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_autoptr(GError) error = NULL;
  g_assert_null(tw_spectrum_compute(source, &settings,
                                    &(TwMonitor){cancellable, stop_at_once, cancellable}, &error));
  g_assert_true(tw_error_is_cancelled(error));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_data_func("/spectrum/reference/default", "", test_against_reference);
  g_test_add_data_func("/spectrum/reference/max", "size=256 average=max overlap=50 threads=3",
                       test_against_reference);
  g_test_add_data_func("/spectrum/reference/density",
                       "size=1024 scale=dbfs/hz window=hann overlap=0", test_against_reference);
  g_test_add_data_func("/spectrum/reference/odd",
                       "size=441 overlap=33.3 start=1.25 duration=0.5 window=flat-top",
                       test_against_reference);
  g_test_add_func("/spectrum/channels", test_channels);
  g_test_add_func("/spectrum/extreme-levels", test_extreme_levels);
  g_test_add_func("/spectrum/short-audio", test_short_audio);
  g_test_add_func("/spectrum/smoothing", test_smoothing);
  g_test_add_func("/spectrum/advice", test_advice);
  g_test_add_func("/spectrum/whole-frame", test_whole_frame);
  g_test_add_func("/spectrum/weighting-and-calibration", test_weighting_and_calibration);
  g_test_add_func("/spectrum/estimate-and-cancel", test_estimate_and_cancel);
  return fixture_run();
}
