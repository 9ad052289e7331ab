#include "analysis/tw-test-signal.h"
#include "audio/tw-reader.h"
#include "audio/tw-source-kind.h"
#include "base/tw-error.h"
#include "document/tw-analyser.h"
#include "document/tw-job.h"

#include <glib/gstdio.h>

enum {
  PATIENCE_S = 120,
  N_CHANGES = 1000,
  COLUMNS = 60,
  ROWS = 40
};

static TwSource *open_noise(int rate, int channels, gint64 frames) {
  TwTestSignal signal = tw_test_signal_new(rate, channels, frames);
  for (int channel = 0; channel < channels; channel++) {
    tw_test_add_noise(&signal, channel, (TwSpan){0, frames}, 0.01);
    tw_test_add_tone(&signal, channel, 1000, 0.5);
  }
  return tw_test_signal_open(&signal);
}

static void show(TwAnalyser *analyser, TwSource *source) {
  tw_document_set_source(tw_analyser_get_document(analyser), source);
  tw_analyser_set_viewport(analyser, (TwSpan){0, tw_source_get_info(source)->frames}, COLUMNS,
                           ROWS);
}

static void assert_belongs_to_last_request(TwAnalyser *analyser) {
  g_assert_true(tw_job_wait_for_all(PATIENCE_S));
  g_assert_cmpint(tw_analyser_get_state(analyser), ==, TW_ANALYSER_DONE);
  TwSource *source = tw_document_get_source(tw_analyser_get_document(analyser));
  const TwSettings *settings = tw_document_get_settings(tw_analyser_get_document(analyser));
  g_autoptr(TwSpectrum) spectrum = tw_spectrum_compute(source, settings, &(TwMonitor){0}, NULL);
  g_autoptr(TwCurve) expected = tw_curve_new(spectrum, settings, NULL);
  const TwCurve *shown = tw_analyser_get_findings(analyser)->curve;
  g_assert_cmpuint(shown->spectrum->n_bins, ==, spectrum->n_bins);
  g_assert_cmpint(shown->spectrum->origin.n_traces, ==, spectrum->origin.n_traces);
  for (size_t i = 0; i < spectrum->origin.n_traces * spectrum->n_bins; i++)
    g_assert_cmpfloat_with_epsilon(shown->db[i], expected->db[i], 0.001);

  const TwOrigin *origin = &tw_analyser_get_spectrogram(analyser)->origin;
  g_assert_false(origin->is_draft);
  g_assert_cmpstr(origin->name, ==, spectrum->origin.name);
  g_assert_true(origin->settings.size == settings->size &&
                origin->settings.scaling.scale == settings->scaling.scale);
  g_assert_true(tw_window_equal(&origin->settings.window, &settings->window));
  g_assert_cmpint(tw_analyser_get_waveform(analyser)->channel, ==, settings->channel);
}

static void change_something(TwAnalyser *analyser, TwSource **sources, int n_sources,
                             GRand *random) {
  static const char *const options[][4] = {
      {"size", "64", "1000", "4096"},       {"algorithm", "tuned", "radix2", "radix4"},
      {"beta", "3", "8.6", "12"},           {"window", "kaiser", "kaiser", "hann"},
      {"overlap", "0", "50", "75"},         {"channel", "all", "2", "side"},
      {"average", "mean", "max", "mean"},   {"scale", "dbfs", "dbfs/hz", "dbfs"},
      {"smoothing", "none", "1/3", "none"}, {"start", "0", "0.01", "1"},
  };
  TwDocument *document = tw_analyser_get_document(analyser);
  size_t choice = g_rand_int_range(random, 0, G_N_ELEMENTS(options) + 3);
  gint64 half = tw_source_get_info(tw_document_get_source(document))->frames / 2;
  if (choice < G_N_ELEMENTS(options)) /* some of these are refused, as a user's would be */
    tw_document_set_option(document, options[choice][0],
                           options[choice][g_rand_int_range(random, 1, 4)], NULL);
  else if (choice == G_N_ELEMENTS(options))
    show(analyser, sources[g_rand_int_range(random, 0, n_sources)]);
  else if (choice == G_N_ELEMENTS(options) + 1)
    tw_analyser_set_pinned(analyser, g_rand_boolean(random));
  else
    tw_analyser_set_viewport(
        analyser, (TwSpan){g_rand_int_range(random, 0, half), g_rand_int_range(random, 1, half)},
        COLUMNS, ROWS);
}

static void test_rapid_changes(void) {
  TwSource *sources[] = {open_noise(48000, 2, 600000), open_noise(8000, 1, 30000),
                         open_noise(44100, 3, 500)};
  g_autoptr(GRand) random = g_rand_new_with_seed(2026);
  TwSettings settings = tw_test_settings("backend=cpu");
  g_autoptr(TwDocument) document = tw_document_new(&settings);
  g_autoptr(TwAnalyser) analyser = tw_analyser_new(document);
  show(analyser, sources[0]);
  for (int change = 1; change <= N_CHANGES; change++) {
    change_something(analyser, sources, G_N_ELEMENTS(sources), random);
    tw_job_wait_for_all(g_rand_boolean(random) ? 0 : g_rand_double_range(random, 0, 0.003));
    if (change % 50 == 0)
      assert_belongs_to_last_request(analyser);
  }
  for (size_t i = 0; i < G_N_ELEMENTS(sources); i++)
    tw_source_unref(sources[i]);
}

typedef struct {
  TwSource *source;
  _Atomic gint64 n_read;
} Counter;

static gboolean read_counting(gpointer state, gpointer cursor, gint64 start, gint64 end,
                              TwDestination to, GCancellable *cancellable, GError **error) {
  Counter *counter = state;
  counter->n_read += end - start;
  g_autoptr(TwReader) reader = tw_reader_new(counter->source, error);
  return tw_reader_read(reader, start, end - start, (float *[]){to.channels[0] + to.offset},
                        cancellable, error);
}

static void counter_clear(gpointer counter) {
  tw_source_unref(((Counter *)counter)->source);
}

/* The drafts read a little too. */
static void test_audio_is_read_once(void) {
  static const TwSourceKind kind = {.read = read_counting, .free = counter_clear};
  const gint64 frames = 1 << 22;
  static Counter counter;
  counter.source = open_noise(RATE, 1, frames);
  g_autoptr(TwSource) source = tw_source_new(&kind, &counter,
                                             (TwSourceInfo){.name = g_strdup("counted"),
                                                            .sample_rate = RATE,
                                                            .channels = 1,
                                                            .frames = frames,
                                                            .seeks_quickly = TRUE});
  TwSettings settings = tw_test_settings("backend=cpu size=256 low=3000");
  g_autoptr(TwDocument) document = tw_document_new(&settings);
  g_autoptr(TwAnalyser) analyser = tw_analyser_new(document);
  tw_document_set_source(document, source);
  g_assert_true(tw_job_wait_for_all(PATIENCE_S));

  counter.n_read = 0;
  tw_analyser_set_viewport(analyser, (TwSpan){0, frames}, COLUMNS, ROWS);
  g_assert_true(tw_job_wait_for_all(PATIENCE_S));
  g_assert_cmpint(counter.n_read, <, frames + frames / 4);
  const TwWaveform *waveform = tw_analyser_get_waveform(analyser);
  g_assert_cmpint(waveform->n_filled, ==, waveform->n_columns);

  counter.n_read = 0;
  g_assert_true(tw_document_set_option(document, "beta", "9", NULL));
  g_assert_true(tw_job_wait_for_all(PATIENCE_S));
  g_assert_cmpint(counter.n_read, <, frames + frames / 4);
  assert_belongs_to_last_request(analyser);
}

static void note_failure(int *code, const GError *error) {
  *code = error->code;
}

static void test_failure_keeps_the_picture(void) {
  g_autoptr(TwSource) source = open_noise(RATE, 1, RATE);
  g_autoptr(TwDocument) document = tw_document_new(&tw_default_settings);
  g_autoptr(TwAnalyser) analyser = tw_analyser_new(document);
  int code = -1;
  g_signal_connect_swapped(analyser, "failed", G_CALLBACK(note_failure), &code);
  show(analyser, source);
  assert_belongs_to_last_request(analyser);
  const TwFindings *before = tw_analyser_get_findings(analyser);

  g_assert_no_errno(truncate(tw_source_get_info(source)->path, 1000));
  g_assert_true(tw_document_set_option(document, "beta", "5", NULL));
  g_assert_true(tw_job_wait_for_all(PATIENCE_S));
  g_assert_cmpint(code, ==, TW_ERROR_AUDIO);
  g_assert_cmpint(tw_analyser_get_state(analyser), ==, TW_ANALYSER_HALTED);
  g_assert_true(tw_analyser_get_findings(analyser) == before);

  g_autoptr(TwSource) other = open_noise(RATE, 2, 9000);
  show(analyser, other);
  assert_belongs_to_last_request(analyser);
}

static void test_stop_resume_and_close(void) {
  g_autoptr(TwSource) source = open_noise(RATE, 1, 200000);
  g_autoptr(TwDocument) document = tw_document_new(&tw_default_settings);
  TwAnalyser *analyser = tw_analyser_new(document);
  show(analyser, source);
  tw_analyser_stop(analyser);
  g_assert_true(tw_job_wait_for_all(PATIENCE_S));
  g_assert_cmpint(tw_analyser_get_state(analyser), ==, TW_ANALYSER_HALTED);
  g_assert_null(tw_analyser_get_findings(analyser));
  tw_analyser_resume(analyser);
  assert_belongs_to_last_request(analyser);

  TwSettings hours = tw_test_settings("algorithm=dft size=131072 overlap=99.99 backend=cpu");
  g_assert_true(tw_document_set_settings(document, &hours, NULL));
  g_assert_false(tw_job_wait_for_all(0.05));
  g_object_unref(analyser);
  g_assert_true(tw_job_wait_for_all(PATIENCE_S));
}

static void test_unfit_audio_leaves_nothing_behind(void) {
  g_autoptr(TwSource) mono = open_noise(RATE, 1, 500), many = open_noise(RATE, 100, 500);
  TwSettings settings = tw_test_settings("size=2^20 backend=cpu");
  g_autoptr(TwDocument) document = tw_document_new(&settings);
  g_autoptr(TwAnalyser) analyser = tw_analyser_new(document);
  tw_document_set_source(document, mono);
  g_assert_true(tw_job_wait_for_all(PATIENCE_S));
  g_assert_nonnull(tw_analyser_get_findings(analyser));
  tw_document_set_source(document, many);
  g_assert_true(tw_job_wait_for_all(PATIENCE_S));
  g_assert_cmpint(tw_analyser_get_state(analyser), ==, TW_ANALYSER_HALTED);
  g_assert_null(tw_analyser_get_findings(analyser));
}

static int list_layers(TwAnalyser *analyser, TwResults which, TwLayerResult *layers) {
  g_assert_true(tw_job_wait_for_all(PATIENCE_S));
  return tw_analyser_list_layers(analyser, which, layers);
}

static void test_layers(void) {
  g_autoptr(TwSource) loud = tw_test_open_tone(RATE, RATE, 1500, 0.5);
  g_autoptr(TwSource) soft = tw_test_open_tone(RATE, RATE, 1500, 0.05);
  g_autoptr(TwSource) too_short_for_loudness = tw_test_open_tone(RATE, RATE / 5, 1500, 0.005);
  TwSettings settings = tw_test_settings("backend=cpu");
  g_autoptr(TwDocument) document = tw_document_new(&settings);
  g_autoptr(TwAnalyser) analyser = tw_analyser_new(document);
  tw_document_set_source(document, loud);
  tw_document_add_layer(document, soft);
  tw_document_add_layer(document, too_short_for_loudness);
  TwLayerResult layers[TW_MAX_LAYERS];
  g_assert_cmpint(list_layers(analyser, TW_RESULT_CURVE, layers), ==, 3);
  g_assert_cmpfloat_with_epsilon(tw_curve_get(layers[1].findings->curve, 0, 128), -26.02, 0.01);
  g_assert_cmpfloat(layers[1].gain_db, ==, 0);
  g_assert_cmpint(list_layers(analyser, TW_RESULT_LEVELS, layers), ==, 0);

  tw_document_set_layer_matched(document, 1, TRUE);
  tw_document_set_layer_matched(document, 2, TRUE);
  tw_analyser_set_wanted(analyser, TW_RESULT_BANDS);
  g_assert_cmpint(list_layers(analyser, TW_RESULT_BANDS, layers), ==, 3);
  g_assert_cmpfloat_with_epsilon(layers[1].gain_db, 20, 0.01);
  g_assert_cmpfloat_with_epsilon(layers[2].gain_db, 40, 0.01);

  tw_document_set_playhead(document, RATE / 10);
  g_assert_cmpint(list_layers(analyser, TW_RESULT_CURVE, layers), ==, 3);
  for (int i = 0; i < 3; i++) {
    g_assert_cmpint(layers[i].findings->spectrum->origin.span.start, ==, RATE / 10 - 2048);
    g_assert_cmpint(layers[i].findings->spectrum->origin.n_frames, ==, 1);
  }
  tw_document_set_playhead(document, -1);

  g_assert_true(tw_document_set_option(document, "start", "0.5", NULL));
  g_assert_cmpint(list_layers(analyser, TW_RESULT_CURVE, layers), ==, 2);
  const GError *error = NULL;
  g_assert_null(tw_analyser_get_layer_findings(analyser, 2, TW_RESULT_CURVE, &error));
  g_assert_error(error, TW_ERROR, TW_ERROR_USAGE);

  tw_document_remove_layer(document, 2);
  tw_document_raise_layer(document, 1);
  g_assert_cmpint(list_layers(analyser, TW_RESULT_CURVE, layers), ==, 2);
  g_assert_cmpfloat_with_epsilon(layers[1].gain_db, -20, 0.01);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/analyser/rapid-changes", test_rapid_changes);
  g_test_add_func("/analyser/failure-keeps-the-picture", test_failure_keeps_the_picture);
  g_test_add_func("/analyser/stop-resume-and-close", test_stop_resume_and_close);
  g_test_add_func("/analyser/unfit-audio", test_unfit_audio_leaves_nothing_behind);
  g_test_add_func("/analyser/layers", test_layers);
  g_test_add_func("/analyser/audio-is-read-once", test_audio_is_read_once);
  return fixture_run();
}
