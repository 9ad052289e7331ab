#include "analysis/tw-cross-spectrum.h"
#include "analysis/tw-impulse-response.h"
#include "analysis/tw-stimulus.h"
#include "analysis/tw-test-signal.h"
#include "audio/tw-source-kind.h"

#include <complex.h>
#include <math.h>

enum {
  LOW_RATE = 16000,
  FRAMES = 5 * LOW_RATE,
  MELODY = -1 /* in place of a TwStimulusKind */
};

typedef struct {
  double b[3], a[3];
} Biquad;

static const Biquad wire = {{0.5}, {1}};
static const Biquad low_pass = {{0.0976, 0.1953, 0.0976}, {1, -0.9428, 0.3333}};
static const Biquad inverted_high_pass = {{-0.87, 1.74, -0.87}, {1, -1.7238, 0.7575}};

static double complex get_response(const Biquad *filter, double omega) {
  double complex z = cexp(-I * omega);
  return (filter->b[0] + z * (filter->b[1] + z * filter->b[2])) /
         (1 + z * (filter->a[1] + z * filter->a[2]));
}

static float *make_stimulus(int kind) {
  size_t count = 0;
  TwStimulus stimulus = {.kind = kind == MELODY ? TW_STIMULUS_PINK : kind,
                         .sample_rate = LOW_RATE,
                         .duration = 5,
                         .level_db = kind == MELODY ? -50 : -20};
  float *samples = tw_stimulus_make(&stimulus, &count, NULL, NULL);
  for (size_t n = 0; kind == MELODY && n < count; n++) {
    size_t note = n / 9000;
    for (int partial = 1; partial <= 8; partial++)
      samples[n] += (float)(0.1 / partial * sin(G_PI * (n % 9000) / 9000) *
                            sin(n * 0.08 * partial * exp2(note * 7 % 12 / 12.0)));
  }
  return samples;
}

/* The stimulus on channel 1 and, filtered and delayed, on channel 2. */
static TwSource *record(int kind, const Biquad *filter, gint64 delay, double noise) {
  g_autofree float *x = make_stimulus(kind);
  TwTestSignal signal = tw_test_signal_new(LOW_RATE, 2, FRAMES);
  double first = 0, second = 0;
  for (gint64 n = 0; n < FRAMES; n++) {
    double y = filter->b[0] * x[n] + first;
    first = filter->b[1] * x[n] - filter->a[1] * y + second;
    second = filter->b[2] * x[n] - filter->a[2] * y;
    signal.samples[2 * n] = x[n];
    if (n + delay >= 0 && n + delay < FRAMES)
      signal.samples[2 * (n + delay) + 1] = y;
  }
  tw_test_add_noise(&signal, 1, (TwSpan){0, FRAMES}, noise);
  return tw_test_signal_open(&signal);
}

/* Returns the share of bins whose coherence vouches for them. */
static double assert_right_where_coherent(const TwResponse *response, const Biquad *filter,
                                          double delay) {
  double n_vouched = 0;
  for (size_t bin = 0; bin < response->n_bins; bin++) {
    if (!(response->coherence[bin] > 0.99))
      continue;
    double omega = 2 * G_PI * bin / response->origin.settings.size;
    double complex right =
        get_response(filter, omega) * cexp(-I * omega * (delay - response->delay * LOW_RATE));
    g_assert_cmpfloat_with_epsilon(response->gain_db[bin], 20 * log10(cabs(right)), 0.1);
    g_assert_cmpfloat(fabs(remainder(response->phase_deg[bin] - carg(right) * 180 / G_PI, 360)), <,
                      1);
    n_vouched++;
  }
  return n_vouched / response->n_bins;
}

static void test_filters(void) {
  const int kinds[] = {TW_STIMULUS_PINK, TW_STIMULUS_WHITE, TW_STIMULUS_SWEEP, MELODY};
  const Biquad *filters[] = {&wire, &low_pass, &inverted_high_pass};
  g_autoptr(GRand) random = g_rand_new_with_seed(13);
  for (int trial = 0; trial < 12; trial++) {
    int kind = kinds[trial % 4];
    gint64 delay = trial < 2 ? (trial ? 2 : -2) * LOW_RATE : g_rand_int_range(random, -2000, 2000);
    g_autoptr(TwSource) source =
        record(kind, filters[trial % 3], delay, tw_test_random_between(random, 1e-7, 1e-5));
    g_autoptr(TwFindings) findings = tw_test_find(source, "size=1024", TW_RESULT_RESPONSE);
    g_test_message("Trial %d, delay %d", trial, (int)delay);
    g_assert_cmpfloat_with_epsilon(findings->response->delay * LOW_RATE, delay,
                                   filters[trial % 3] == &wire ? 1e-6 : 2.01);
    g_assert_cmpfloat(assert_right_where_coherent(findings->response, filters[trial % 3], delay), >,
                      0.5);
  }
}

static void test_noise_lowers_coherence(void) {
  double rms = 0.5 * sqrt(0.01 / 2); /* as loud as the signal */
  g_autoptr(TwSource) source = record(TW_STIMULUS_WHITE, &wire, 0, rms);
  g_autoptr(TwFindings) findings =
      tw_test_find(source, "size=256 smoothing=1/3 delay=0", TW_RESULT_RESPONSE);
  g_assert_cmpfloat_with_epsilon(findings->response->coherence[100], 0.5, 0.03);
  g_assert_cmpfloat_with_epsilon(findings->response->gain_db[100], 20 * log10(0.5), 0.3);
}

static void test_part_of_a_sample(void) {
  g_autoptr(TwSource) source = record(TW_STIMULUS_WHITE, &wire, 10, 0);
  g_autoptr(TwFindings) given = tw_test_find(source, "delay=0.000640625", TW_RESULT_RESPONSE);
  g_assert_cmpfloat_with_epsilon(given->response->delay * LOW_RATE, 10.25, 1e-9);
  g_assert_cmpfloat(assert_right_where_coherent(given->response, &wire, 10), >, 0.9);

  TwTestSignal signal = tw_test_signal_new(LOW_RATE, 2, LOW_RATE);
  for (int i = 1; i < 400; i++)
    for (int channel = 0; channel < 2; channel++) {
      double frequency = 19.9 * i + 3 * sin(i);
      tw_test_add_burst(&signal, channel, (TwSpan){0, LOW_RATE}, frequency, 0.005,
                        i * i - channel * 7.3 * 2 * G_PI * frequency / LOW_RATE);
    }
  g_autoptr(TwSource) between = tw_test_signal_open(&signal);
  g_autoptr(TwFindings) found = tw_test_find(between, "size=512", TW_RESULT_RESPONSE);
  g_assert_cmpfloat_with_epsilon(found->response->delay * LOW_RATE, 7.3, 0.01);
}

static void test_impulse_response(void) {
  g_autoptr(TwSource) source = record(TW_STIMULUS_WHITE, &low_pass, 700, 0);
  g_autoptr(TwFindings) findings = tw_test_find(source, "size=1024", TW_RESULT_RESPONSE);
  size_t count = 0;
  g_autofree float *samples = tw_impulse_response_compute(findings->response, &count, NULL, NULL);
  double last = 0, before = 0;
  g_assert_cmpuint(count, >, 1024);
  for (size_t n = 0; n < count; n++) {
    double next = (n >= 700 && n < 703 ? low_pass.b[n - 700] : 0) - low_pass.a[1] * last -
                  low_pass.a[2] * before;
    before = last;
    last = next;
    g_assert_cmpfloat_with_epsilon(samples[n], next, 1e-3);
  }
}

/* Channel 2 is the stimulus, with a share of it 3000 samples later and a share of its square. */
static TwFindings *measure_room(int kind, double echo, double square, const char *options) {
  g_autofree float *x = make_stimulus(kind);
  TwTestSignal signal = tw_test_signal_new(LOW_RATE, 2, FRAMES);
  for (gint64 n = 0; n < FRAMES; n++) {
    signal.samples[2 * n] = x[n];
    signal.samples[2 * n + 1] = x[n] + square * x[n] * x[n] + (n >= 3000 ? echo * x[n - 3000] : 0);
  }
  tw_test_add_noise(&signal, 1, (TwSpan){0, FRAMES}, 1e-4);
  g_autoptr(TwSource) source = tw_test_signal_open(&signal);
  return tw_test_find(source, options, TW_RESULT_RESPONSE);
}

static void test_echo_beyond_the_frame(void) {
  const int kinds[] = {TW_STIMULUS_PINK, TW_STIMULUS_SWEEP};
  for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
    g_autoptr(TwFindings) echoing = measure_room(kinds[i], 0.04, 0, "size=1024");
    g_assert_true(tw_test_warns(echoing, "outlasts a frame"));
    for (size_t bin = 10; bin < 400; bin++)
      g_assert_cmpfloat(echoing->response->coherence[bin], <, 0.99);
    g_autoptr(TwFindings) distorting = measure_room(kinds[i], 0, 0.2, "size=1024");
    g_assert_false(tw_test_warns(distorting, "outlasts a frame"));
    g_assert_cmpfloat(distorting->response->coherence[200], >, 0.99);
  }
}

static void test_comb_finer_than_a_lobe(void) {
  g_autoptr(TwFindings) findings = measure_room(TW_STIMULUS_SWEEP, 0.9, 0, "size=32768 delay=0");
  const TwResponse *response = findings->response;
  g_assert_true(tw_test_warns(findings, "set N to whole"));
  for (size_t bin = 0; bin < response->n_bins; bin++) {
    double gain = 20 * log10(cabs(1 + 0.9 * cexp(-2 * G_PI * I * 3000.0 * bin / 32768)));
    if (response->coherence[bin] > 0.99)
      g_assert_cmpfloat_with_epsilon(response->gain_db[bin], gain, 0.1);
  }
}

static void assert_refused_pair(TwSource *source, TwSource *reference, const char *options,
                                const char *words) {
  TwSettings settings = tw_test_settings(options);
  g_autoptr(GError) error = NULL;
  g_assert_null(tw_response_measure(source, reference, &settings, &(TwMonitor){0}, &error));
  g_assert_nonnull(strstr(error->message, words));
}

static void test_refusals_and_warnings(void) {
  g_autoptr(TwSource) tone = tw_test_open_tone(RATE, 9000, 1000, 0.5);
  g_autoptr(TwSource) slower = tw_test_open_tone(44100, 9000, 1000, 0.5);
  g_autoptr(TwSource) silence = tw_test_open_tone(RATE, 9000, 0, 0);
  assert_refused_pair(tone, NULL, "", "has one channel");
  assert_refused_pair(tone, slower, "", "44100 Hz");
  assert_refused_pair(tone, silence, "", "is silent");
  assert_refused_pair(silence, tone, "", "is silent");
  assert_refused_pair(tone, tone, "delay=1", "no time in common");

  g_autoptr(TwSource) unrelated = record(TW_STIMULUS_WHITE, &(Biquad){.a = {1}}, 0, 0.1);
  g_autoptr(TwFindings) findings = tw_test_find(unrelated, "", TW_RESULT_RESPONSE);
  g_assert_true(isnan(findings->response->delay) && tw_test_warns(findings, "No delay was found"));
  g_autoptr(TwFindings) single = tw_test_find(unrelated, "size=whole delay=0", TW_RESULT_RESPONSE);
  g_autoptr(TwSource) shorter = tw_test_open_tone(RATE, 8000, 1000, 0.5);
  TwSettings whole = tw_test_settings("size=whole delay=0");
  g_autoptr(TwResponse) cut = tw_response_measure(tone, shorter, &whole, &(TwMonitor){0}, NULL);
  g_assert_true(tw_test_warns(&(TwFindings){.response = cut}, "after the reference ends"));
  g_assert_false(tw_test_warns(single, "after the reference ends"));
  g_assert_true(isnan(single->response->coherence[9]) && tw_test_warns(single, "One frame"));
}

/* Four channels of noise. Like a compressed file, it would rather not go back. */
typedef struct {
  gint64 n_read, end, n_seeks;
} Tape;

static gboolean read_tape(gpointer state, gpointer cursor, gint64 start, gint64 end,
                          TwDestination to, GCancellable *cancellable, GError **error) {
  Tape *tape = state;
  if (start == end)
    return TRUE;
  tape->n_read += end - start;
  tape->n_seeks += start != tape->end;
  tape->end = end;
  for (int c = 0; c < 4; c++)
    for (gint64 n = start; to.channels[c] && n < end; n++)
      to.channels[c][to.offset + n - start] = (float)(n * n % (9973 + 2 * c)) / 1e4F - 0.5F;
  return TRUE;
}

static TwSource *open_tape(void) {
  static const TwSourceKind kind = {.read = read_tape, .free = g_free};
  return tw_source_new(&kind, g_new0(Tape, 1),
                       (TwSourceInfo){.name = g_strdup("tape"),
                                      .sample_rate = LOW_RATE,
                                      .channels = 4,
                                      .frames = FRAMES,
                                      .seek_frames = FRAMES});
}

static TwCrossBin *cross(TwSource *reference, TwSource *source, const char *options, gint64 delay) {
  TwSettings settings = tw_test_settings(options);
  TwOrigin origin;
  g_assert_true(tw_origin_init(&origin, source, &settings, NULL));
  TwSignalPair pair = {{reference, settings.channel == 1 ? 2 : 1}, {source, settings.channel}};
  TwCrossBin *bins = tw_cross_spectrum_compute(&pair, &origin, delay, &(TwMonitor){0}, NULL);
  tw_origin_clear(&origin);
  return bins;
}

static void test_file_is_read_once(void) {
  enum {
    SIZE = 64
  };
  static const char *const channels[] = {"1", "2", "4", "mid", "side"};
  static const gint64 delays[] = {0, 37, -37, 20000, -20000};
  for (size_t c = 0; c < G_N_ELEMENTS(channels); c++)
    for (size_t d = 0; d < G_N_ELEMENTS(delays); d++) {
      g_autofree char *options =
          g_strdup_printf("backend=cpu size=%d channel=%s", SIZE, channels[c]);
      g_autoptr(TwSource) source = open_tape(), twin = open_tape();
      g_autofree TwCrossBin *once = cross(source, source, options, delays[d]);
      const Tape *tape = source->state;
      g_assert_cmpint(tape->n_read, ==, FRAMES);
      g_assert_cmpint(tape->n_seeks, ==, 0);

      g_autofree TwCrossBin *twice = cross(twin, source, options, delays[d]);
      for (size_t k = 0; k < tw_bin_count(SIZE); k++) {
        g_assert_cmpfloat_with_epsilon(once[k].xx / twice[k].xx, 1, 1e-4);
        g_assert_cmpfloat_with_epsilon(once[k].yy / twice[k].yy, 1, 1e-4);
        g_assert_cmpfloat(cabs(once[k].xy - twice[k].xy), <, 1e-4 * sqrt(once[k].xx * once[k].yy));
      }
    }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/response/filters", test_filters);
  g_test_add_func("/response/noise-lowers-coherence", test_noise_lowers_coherence);
  g_test_add_func("/response/part-of-a-sample", test_part_of_a_sample);
  g_test_add_func("/response/impulse-response", test_impulse_response);
  g_test_add_func("/response/echo-beyond-the-frame", test_echo_beyond_the_frame);
  g_test_add_func("/response/comb-finer-than-a-lobe", test_comb_finer_than_a_lobe);
  g_test_add_func("/response/file-is-read-once", test_file_is_read_once);
  g_test_add_func("/response/refusals-and-warnings", test_refusals_and_warnings);
  return fixture_run();
}
