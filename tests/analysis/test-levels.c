#include "analysis/tw-real-inverse.h"
#include "analysis/tw-test-signal.h"

#include <math.h>

static TwFindings *measure(TwTestSignal *signal, const char *options) {
  g_autoptr(TwSource) source = tw_test_signal_open(signal);
  return tw_test_find(source, options, TW_RESULT_LEVELS);
}

static double c_weighting(double frequency) {
  double square = frequency * frequency;
  return 0.062 + 20 * log10(12194.0 * 12194.0 * square /
                            ((square + 20.6 * 20.6) * (square + 12194.0 * 12194.0)));
}

static void test_tones(void) {
  const int rates[] = {8000, 44100, 48000, 192000};
  g_autoptr(GRand) random = g_rand_new_with_seed(13);
  for (int trial = 0; trial < 16; trial++) {
    int rate = rates[trial % 4];
    double frequency = tw_test_random_between(random, 20, MIN(20000, 0.4 * rate));
    double seconds = tw_test_random_between(random, MAX(0.05, 20 / frequency), 3);
    double level = g_rand_double_range(random, -80, -1),
           dc = g_rand_double_range(random, -0.05, 0.05);
    TwTestSignal signal = tw_test_signal_new(rate, 1, (gint64)(seconds * rate));
    tw_test_add_tone(&signal, 0, 0, dc);
    tw_test_add_burst(&signal, 0, (TwSpan){0, signal.frames}, frequency, exp10(level / 20), trial);
    g_autoptr(TwFindings) findings = measure(&signal, "calibration=120 size=64 window=flat-top");
    const TwTraceLevels *levels = findings->levels->traces;
    g_test_message("%g Hz at %g dB for %g s at %d", frequency, level, seconds, rate);
    g_assert_cmpfloat_with_epsilon(levels->rms_db, 120 + level, 0.05);
    g_assert_cmpfloat_with_epsilon(levels->a_db, 120 + level + tw_test_a_weighting(frequency),
                                   0.05);
    g_assert_cmpfloat_with_epsilon(levels->c_db, 120 + level + c_weighting(frequency), 0.05);
    g_assert_cmpfloat_with_epsilon(levels->dc, dc, exp10(level / 20) / 50);
    g_assert_cmpfloat(levels->peak_dbfs, <, 0);
    g_assert_true(isnan(levels->bandwidth));
  }
}

static void test_every_sample_counts(void) {
  enum {
    FRAMES = 300001
  };
  const gint64 places[] = {0, 1, 40000, 150000, FRAMES - 1};
  for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
    TwTestSignal signal = tw_test_signal_new(RATE, 1, FRAMES);
    signal.samples[places[i]] = 0.5;
    g_autoptr(TwFindings) findings = measure(&signal, "low=6000 high=12000");
    g_assert_cmpfloat_with_epsilon(findings->levels->traces->rms_db,
                                   10 * log10(2 * 0.25 / FRAMES / 4), 0.01);
    g_assert_cmpfloat_with_epsilon(findings->levels->traces->peak_dbfs, 20 * log10(0.5), 1e-6);
  }
}

typedef struct {
  double level, seconds;
} Step;

/* Stereo 1 kHz, as in EBU Tech 3341 and 3342, at a low rate to be quick. */
static TwFindings *measure_steps(const Step *steps, int rate) {
  double seconds = 0;
  for (const Step *step = steps; step->seconds > 0; step++)
    seconds += step->seconds;
  TwTestSignal signal = tw_test_signal_new(rate, 2, llround(seconds * rate));
  for (TwSpan span = {0}; steps->seconds > 0; steps++, span.start += span.count) {
    span.count = llround(steps->seconds * rate);
    for (int channel = 0; channel < 2; channel++)
      tw_test_add_burst(&signal, channel, span, 1000, exp10(steps->level / 20), 0);
  }
  return measure(&signal, "calibration=100");
}

static void test_loudness(void) {
  const struct {
    Step steps[6];
    double lufs, range;
  } cases[] = {
      {{{-23, 20}}, -23, NAN},
      {{{-33, 20}}, -33, NAN},
      {{{-36, 10}, {-23, 60}, {-36, 10}}, -23, NAN},
      {{{-72, 10}, {-36, 10}, {-23, 60}, {-36, 10}, {-72, 10}}, -23, NAN},
      {{{-26, 20}, {-20, 20.1}, {-26, 20}}, -23, NAN},
      {{{-20, 20}, {-30, 20}}, NAN, 10},
      {{{-20, 20}, {-15, 20}}, NAN, 5},
      {{{-40, 20}, {-20, 20}}, NAN, 20},
      {{{-50, 20}, {-35, 20}, {-20, 20}, {-35, 20}, {-50, 20}}, NAN, 15},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(TwFindings) findings = measure_steps(cases[i].steps, i == 0 ? RATE : 16000);
    if (isnan(cases[i].range))
      g_assert_cmpfloat_with_epsilon(findings->levels->loudness_lufs, cases[i].lufs, 0.1);
    else
      g_assert_cmpfloat_with_epsilon(findings->levels->range_lu, cases[i].range, 0.1);
  }
}

/* Tech 3341's five channels, alone and with a loud LFE channel that must not count. */
static void test_surround_loudness(void) {
  const double levels[][6] = {{-28, -28, -24, -30, -30}, {-28, -28, -24, -6, -30, -30}};
  for (int i = 0; i < 2; i++) {
    TwTestSignal signal = tw_test_signal_new(RATE, 5 + i, RATE);
    for (int channel = 0; channel < signal.channels; channel++)
      tw_test_add_tone(&signal, channel, 1000, exp10(levels[i][channel] / 20));
    g_autoptr(TwFindings) findings = measure(&signal, "");
    g_assert_cmpfloat_with_epsilon(findings->levels->loudness_lufs, -23, 0.1);
  }
}

/* Tech 3341's tones whose peaks fall between the samples. It allows +0.2 and −0.4 dB. */
static void test_true_peak(void) {
  const double cases[][3] = {
      {4, 0, 0.5}, {4, 45, 0.5}, {6, 60, 0.5}, {8, 67.5, 0.5}, {4, 45, 1.41}};
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    TwTestSignal signal = tw_test_signal_new(RATE, 1, 9000);
    tw_test_add_burst(&signal, 0, (TwSpan){0, 9000}, RATE / cases[i][0], cases[i][2],
                      (cases[i][1] - 90) * G_PI / 180);
    g_autoptr(TwFindings) findings = measure(&signal, "");
    g_assert_cmpfloat_with_epsilon(findings->levels->traces->true_peak_dbtp,
                                   20 * log10(cases[i][2]), 0.05);
  }
  for (int quarter = 0; quarter < 4;
       quarter++) { /* one band-limited pulse, across a chunk's edge */
    TwTestSignal signal = tw_test_signal_new(RATE, 1, 1024);
    for (int n = 0; n < 1024; n++) {
      double time = n - 510 - quarter / 4.0;
      signal.samples[n] = exp(-time * time / 18) * cos(G_PI / 2 * time);
    }
    g_autoptr(TwFindings) findings = measure(&signal, "");
    g_assert_cmpfloat_with_epsilon(findings->levels->traces->true_peak_dbtp, 0, 0.05);
  }
}

static void test_clipping(void) {
  float samples[2000] = {0};
  const int runs[][3] = {{0, 3, 1},  {10, 2, 1},   {20, 2, -1},
                         {22, 2, 1}, {510, 5, -1}, {1996, 4, 1}};
  for (size_t i = 0; i < G_N_ELEMENTS(runs); i++)
    for (int n = 0; n < runs[i][1]; n++)
      samples[runs[i][0] + n] = (float)runs[i][2];
  samples[100] = samples[101] = samples[102] = 0.9995F;
  const int formats[] = {WAV16, FLAC16, SF_FORMAT_WAV | SF_FORMAT_PCM_24, FLOAT_WAV};
  for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
    g_autofree char *path = fixture_path("clipped");
    g_assert_true(write_samples(path,
                                (SF_INFO){.samplerate = RATE, .channels = 1, .format = formats[i]},
                                samples, G_N_ELEMENTS(samples)));
    g_autoptr(TwSource) source = open_path(path);
    g_autoptr(TwFindings) findings = tw_test_find(source, "", TW_RESULT_LEVELS);
    g_assert_cmpint(findings->levels->traces->clipped, ==, 3 + 5 + 4);
  }

  samples[100] = samples[101] = samples[102] = 0.93F; /* one code under the largest */
  for (size_t i = 0; i < G_N_ELEMENTS(samples); i++)
    samples[i] = CLAMP(samples[i], -0.999F, 0.999F);
  for (int encoding = SF_FORMAT_ULAW; encoding <= SF_FORMAT_ALAW; encoding++) {
    g_autofree char *path = fixture_path("companded");
    SF_INFO format = {.samplerate = RATE, .channels = 1, .format = SF_FORMAT_WAV | encoding};
    g_assert_true(write_samples(path, format, samples, G_N_ELEMENTS(samples)));
    g_autoptr(TwSource) source = open_path(path);
    g_autoptr(TwFindings) findings = tw_test_find(source, "", TW_RESULT_LEVELS);
    g_assert_cmpint(findings->levels->traces->clipped, ==, 3 + 5 + 4);
  }

  TwTestSignal widened = tw_test_signal_new(RATE, 1, 100);
  for (int n = 0; n < 4; n++) {
    widened.samples[10 + n] = 32767.0 / 32768;
    widened.samples[20 + n] = 8388607.0 / 8388608;
    widened.samples[30 + n] = 0.99999;
  }
  g_autoptr(TwSource) source = tw_test_signal_open(&widened);
  g_autoptr(TwFindings) findings = tw_test_find(source, "", TW_RESULT_LEVELS);
  g_assert_cmpint(findings->levels->traces->clipped, ==, 4 + 4);
}

typedef struct {
  GRand *random;
  double edge, transition, slope; /* Hz, Hz, and dB an octave above 2 kHz */
} Shape;

static double complex get_shaped_bin(size_t bin, gpointer data) {
  const Shape *shape = data;
  double frequency = bin / 2.0, past = (frequency - shape->edge) / shape->transition;
  double db = -shape->slope * log2(MAX(frequency / 2000, 1)) -
              MIN(past > -0.5 ? 24 * pow(past + 0.5, 2) : 0, 50);
  return 30 * exp10(db / 20) * cexp(I * g_rand_double_range(shape->random, 0, 2 * G_PI));
}

static void test_bandwidth(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(13);
  const Shape shapes[] = {{random, 16000, 100, 3},  {random, 19500, 600, 9},
                          {random, 4000, 200, 0},   {random, 11000, 1500, 3},
                          {random, 22050, 100, 6},  {random, INFINITY, 1, 3},
                          {random, INFINITY, 1, 36}};
  for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
    g_autofree float *samples =
        tw_real_inverse(2 * RATE, get_shaped_bin, (gpointer)&shapes[i], "cpu", NULL, NULL);
    g_autoptr(TwSource) source = tw_source_new_from_samples("noise", samples, 2 * RATE, RATE);
    g_autoptr(TwFindings) findings = tw_test_find(source, "", TW_RESULT_LEVELS);
    if (isfinite(shapes[i].edge))
      g_assert_cmpfloat_with_epsilon(findings->levels->traces->bandwidth, shapes[i].edge, 300);
    else
      g_assert_true(isnan(findings->levels->traces->bandwidth));
  }
}

static void test_withheld(void) {
  for (gint64 frames = 1; frames <= RATE; frames *= 6) {
    TwTestSignal signal = tw_test_signal_new(RATE, 1, frames);
    tw_test_add_tone(&signal, 0, 0, frames == 36 ? 0 : 0.25);
    g_autoptr(TwFindings) findings = measure(&signal, "");
    const TwLevels *levels = findings->levels;
    g_assert_true(isnan(levels->traces->rms_db) && isnan(levels->traces->a_db) &&
                  isnan(levels->range_lu));
    g_assert_true(tw_test_warns(findings, "Channel 1 is silent"));
    g_assert_true(tw_test_warns(findings, "oudness"));
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/levels/tones", test_tones);
  g_test_add_func("/levels/every-sample-counts", test_every_sample_counts);
  g_test_add_func("/levels/loudness", test_loudness);
  g_test_add_func("/levels/surround-loudness", test_surround_loudness);
  g_test_add_func("/levels/true-peak", test_true_peak);
  g_test_add_func("/levels/clipping", test_clipping);
  g_test_add_func("/levels/bandwidth", test_bandwidth);
  g_test_add_func("/levels/withheld", test_withheld);
  return fixture_run();
}
