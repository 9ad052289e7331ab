/* The analysis of a take that the test itself makes grow, so that no result depends on the time. */
#include "audio/audio-fixture.h"
#include "audio/live/tw-take.h"
#include "document/live/tw-analyser-live.h"
#include "document/live/tw-rolling-timeline.h"
#include "document/tw-job.h"

#include <math.h>

#define BIN 100
#define TONE_HZ (BIN * (double)RATE / 4096)

enum {
  STEP = RATE / 40
};

static const TwMonitor monitor;

static void append_tone(TwTake *take, double amplitude, int frames) {
  gint64 start = tw_take_get_state(take).frames;
  g_autofree float *samples = g_new(float, 2 * frames);
  for (int i = 0; i < 2 * frames; i++) {
    gint64 frame = start + i / 2;
    samples[i] = (float)(amplitude * sin(2 * G_PI * TONE_HZ * frame / RATE));
  }
  tw_take_append(take, samples, frames);
}

static TwFindings *step(TwRunningSpectrum *running, TwTake *take, TwAveraging averaging) {
  g_autoptr(TwSource) source = tw_take_new_source(take);
  TwQuery query = {.source = source, .settings = tw_default_settings, .n_peaks = 1};
  return tw_running_spectrum_step(running, &query, averaging, TRUE, &monitor, NULL);
}

/* The tone's level after a second of it and then `seconds` of silence. */
static double decay(TwAveraging averaging, double seconds) {
  g_autoptr(TwTake) take = tw_take_new("Input", RATE, 2, 0.5, NULL);
  TwRunningSpectrum running = {0};
  double level = NAN;
  for (int i = 0; i < lround(40 * (1 + seconds)); i++) {
    append_tone(take, i < 40 ? 0.5 : 0, i ? STEP : 4096);
    g_autoptr(TwFindings) findings = step(&running, take, averaging);
    level = tw_curve_get(findings->curve, 0, BIN);
    g_assert_cmpfloat_with_epsilon(tw_curve_get(findings->held, 1, BIN), -6.02, 0.01);
    if (i < 40)
      g_assert_cmpfloat_with_epsilon(level, -6.02, 0.01);
  }
  tw_running_spectrum_restart(&running);
  return level;
}

/* IEC 61672-1 has Fast fall by 34.7 dB a second, and Slow by 4.3. */
static void test_averaging(void) {
  g_assert_cmpfloat_with_epsilon(decay(TW_AVERAGING_FAST, 0.25) - decay(TW_AVERAGING_FAST, 0.75),
                                 34.7 / 2, 0.05);
  g_assert_cmpfloat_with_epsilon(decay(TW_AVERAGING_SLOW, 0.75) - decay(TW_AVERAGING_SLOW, 1.25),
                                 4.34 / 2, 0.05);
  /* The frames hold the tone for half a frame longer. */
  g_assert_cmpfloat_with_epsilon(decay(TW_AVERAGING_ENDLESS, 1), -6.02 - 3.01, 0.15);
}

static void test_skipping(void) {
  g_autoptr(TwTake) take = tw_take_new("Input", RATE, 2, 2, NULL);
  TwRunningSpectrum running = {0};
  append_tone(take, 0, RATE);
  tw_findings_free(step(&running, take, TW_AVERAGING_FAST));
  g_assert_false(running.has_skipped);
  append_tone(take, 0.5, RATE);
  running.pace.seconds_a_frame = 1;
  g_autoptr(TwFindings) findings = step(&running, take, TW_AVERAGING_FAST);
  g_assert_true(running.has_skipped);
  g_assert_cmpfloat_with_epsilon(tw_curve_get(findings->curve, 0, BIN), -6.02, 0.01);
  tw_running_spectrum_restart(&running);
}

static gboolean is_exact(const TwSpectrogram *spectrogram) {
  for (int column = 0; column < spectrogram->n_columns; column++)
    if (spectrogram->states[column] != TW_COLUMN_EXACT)
      return FALSE;
  return TRUE;
}

/* Rolled on in steps past the take's length, and with a new β on the way, it is what a recording of
 * the same samples shows. */
static void test_timeline(gconstpointer view_frames) {
  g_autoptr(TwTake) take = tw_take_new("Input", RATE, 2, 1.5, NULL);
  g_autofree float *samples = make_samples(2 * RATE, 2);
  TwRollingTimeline timeline = {0};
  TwRollingView view = {.frames = GPOINTER_TO_INT(view_frames), .n_columns = 100, .n_rows = 40};
  TwSettings settings = tw_default_settings;
  settings.size = 256;
  g_autoptr(TwSource) source = NULL;
  for (int i = 0; i < 80 || !is_exact(timeline.spectrogram); i++) {
    if (i < 80)
      tw_take_append(take, samples + 2 * i * STEP, STEP);
    g_clear_pointer(&source, tw_source_unref);
    source = tw_take_new_source(take);
    settings.window.beta -= i == 78 ? 5 : 0;
    g_assert_true(tw_rolling_timeline_step(&timeline, source, &settings,
                                           i == 78 ? TW_RESULT_ALL : 0, view, &monitor, NULL));
  }

  const TwSpectrogram *rolled = timeline.spectrogram;
  const TwSourceInfo *info = tw_source_get_info(source);
  g_assert_cmpint(info->frames - rolled->origin.span.start - rolled->origin.span.count, <,
                  view.frames / view.n_columns);
  g_assert_cmpint(rolled->origin.span.count, >=, view.frames);
  g_autoptr(TwSpectrogram) whole =
      tw_spectrogram_new(source, &rolled->origin.settings, rolled->n_columns, view.n_rows, NULL);
  g_assert_true(tw_spectrogram_fill(whole, source, &monitor, NULL));
  for (int i = 0; i < 2 * whole->n_columns * whole->n_rows; i++)
    g_assert_cmpfloat_with_epsilon(exp10(rolled->db[i] / 20), exp10(whole->db[i] / 20), 1e-6);

  g_autofree TwWaveform *waveform =
      tw_waveform_new(info, TW_CHANNEL_ALL, timeline.waveform->span, timeline.waveform->n_columns);
  g_assert_true(tw_waveform_fill(waveform, source, &monitor, NULL));
  assert_close(&timeline.waveform->extents->low, &waveform->extents->low, 4 * waveform->n_columns,
               0);
  tw_rolling_timeline_clear(&timeline);
}

static void grow(TwDocument *document, TwTake *take, double amplitude, int frames) {
  append_tone(take, amplitude, frames);
  g_autoptr(TwSource) source = tw_take_new_source(take);
  tw_document_grow(document, source);
  g_assert_true(tw_job_wait_for_all(120));
}

static double get_rms(TwAnalyser *analyser) {
  const TwFindings *findings = tw_analyser_get_measurement(analyser, TW_RESULT_LEVELS, NULL);
  return findings ? findings->levels->traces[0].rms_db : NAN;
}

static void test_document(void) {
  g_autoptr(TwTake) take = tw_take_new("Input", RATE, 2, 3, NULL);
  g_autoptr(TwDocument) document = tw_document_new(&tw_default_settings);
  g_autoptr(TwAnalyser) analyser = tw_analyser_new(document);
  tw_analyser_set_wanted(analyser, TW_RESULT_MEASUREMENTS);
  g_assert_true(tw_document_set_option(document, "calibration", "100", NULL));
  grow(document, take, 0.5, 10);
  g_assert_true(isnan(get_rms(analyser)));
  grow(document, take, 0.5, RATE);
  g_assert_cmpfloat_with_epsilon(tw_curve_get(tw_analyser_get_findings(analyser)->curve, 0, BIN),
                                 93.98, 0.01);
  g_assert_cmpfloat_with_epsilon(get_rms(analyser), 93.98, 0.05);
  g_assert_nonnull(tw_analyser_get_measurement(analyser, TW_RESULT_BANDS, NULL));
  g_assert_nonnull(tw_analyser_get_measurement(analyser, TW_RESULT_DISTORTION, NULL));
  g_assert_nonnull(tw_analyser_get_measurement(analyser, TW_RESULT_RESPONSE, NULL));

  /* The readings are of the last second, and an old one stands until the next comes. */
  do
    grow(document, take, 0.05, RATE);
  while (get_rms(analyser) > 90);
  g_assert_cmpfloat_with_epsilon(get_rms(analyser), 73.98, 0.05);

  tw_document_select(document, (TwSpan){100, 100});
  g_assert_cmpfloat(tw_document_get_settings(document)->duration, ==, 0);
  tw_document_settle(document);
  tw_document_select(document, (TwSpan){RATE, RATE});
  g_assert_true(tw_job_wait_for_all(120));
  g_assert_cmpint(tw_analyser_get_findings(analyser)->spectrum->origin.span.start, ==, RATE);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/rolling/averaging", test_averaging);
  g_test_add_func("/rolling/skipping", test_skipping);
  g_test_add_data_func("/rolling/timeline/wide", GINT_TO_POINTER(RATE), test_timeline);
  g_test_add_data_func("/rolling/timeline/close", GINT_TO_POINTER(RATE / 10), test_timeline);
  g_test_add_func("/rolling/document", test_document);
  return g_test_run();
}
