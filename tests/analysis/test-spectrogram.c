#include "analysis/tw-spectrogram.h"
#include "analysis/tw-test-signal.h"
#include "analysis/tw-waveform.h"

#include <math.h>

static const TwMonitor unwatched = {0};

static TwSpectrogram *compute(TwSource *source, TwSettings settings, int columns, int rows) {
  TwSpectrogram *spectrogram = tw_spectrogram_new(source, &settings, columns, rows, NULL);
  g_assert_true(tw_spectrogram_fill_draft(spectrogram, source, &unwatched, NULL));
  for (int i = 0; i < spectrogram->origin.n_traces * spectrogram->n_columns; i++)
    g_assert_cmpint(spectrogram->states[i], !=, TW_COLUMN_EMPTY);
  g_assert_true(tw_spectrogram_fill(spectrogram, source, &unwatched, NULL));
  return spectrogram;
}

static double get_highest(const TwSpectrogram *spectrogram, int trace, int column) {
  double highest = -INFINITY;
  for (int row = 0; row < spectrogram->n_rows; row++)
    highest = MAX(highest, tw_spectrogram_get_column(spectrogram, trace, column)[row]);
  return highest;
}

/* Clicks shorter than a hop, and the very last samples, among hundreds of frames to a column. */
static void test_clicks(void) {
  enum {
    FRAMES = 3000100,
    CLICK = 20
  };
  const gint64 clicks[] = {150000, 1234567, FRAMES - CLICK};
  TwTestSignal signal = tw_test_signal_new(RATE, 2, FRAMES);
  for (size_t i = 0; i < G_N_ELEMENTS(clicks); i++)
    tw_test_add_noise(&signal, 1, (TwSpan){clicks[i], CLICK}, 0.3);
  g_autoptr(TwSource) source = tw_test_signal_open(&signal);
  g_autoptr(TwSpectrogram) spectrogram =
      compute(source, tw_test_settings("size=512 threads=3"), 50, 32);
  g_assert_cmpint(spectrogram->n_columns, ==, 50);
  g_assert_cmpint(spectrogram->n_rows, ==, 32);
  for (int column = 0; column < spectrogram->n_columns; column++) {
    gboolean has_click = FALSE;
    for (size_t i = 0; i < G_N_ELEMENTS(clicks); i++)
      has_click |= tw_spectrogram_get_column_edge(spectrogram, column) * RATE <= clicks[i] &&
                   clicks[i] < tw_spectrogram_get_column_edge(spectrogram, column + 1) * RATE;
    g_assert_cmpint(get_highest(spectrogram, 1, column) > -120, ==, has_click);
    g_assert_cmpfloat(get_highest(spectrogram, 0, column), ==, -300);
  }
}

static void test_cells_hold_the_maximum(gconstpointer options) {
  TwTestSignal signal = tw_test_signal_new(RATE, 1, 300 * 1024);
  tw_test_add_noise(&signal, 0, (TwSpan){0, signal.frames}, 0.1);
  tw_test_add_tone(&signal, 0, 0, 0.5);
  g_autoptr(TwSource) source = tw_test_signal_open(&signal);
  g_autoptr(TwSpectrogram) spectrogram = compute(source, tw_test_settings(options), 37, 100);
  g_autoptr(TwCurve) curve = tw_test_curve(source, options);
  for (int row = 0; row < spectrogram->n_rows; row++) {
    double over_time = -INFINITY, over_bins = -INFINITY;
    for (int column = 0; column < spectrogram->n_columns; column++)
      over_time = MAX(over_time, tw_spectrogram_get_column(spectrogram, 0, column)[row]);
    for (size_t bin = (size_t)ceil(spectrogram->row_edges[row]);
         bin < spectrogram->row_edges[row + 1]; bin++)
      over_bins = MAX(over_bins, tw_curve_get(curve, 0, bin));
    g_assert_cmpfloat_with_epsilon(over_time, over_bins, 0.001);
  }
  g_assert_cmpfloat(spectrogram->row_edges[spectrogram->n_rows], ==, 2048.5);
}

/* At every scroll position the frames cover the view, and a click stays at its own time. */
static void test_scrolling_far_in(void) {
  enum {
    FRAMES = 3000,
    CLICK = 1700,
    VIEW = 40
  };
  TwTestSignal signal = tw_test_signal_new(RATE, 1, FRAMES);
  signal.samples[CLICK] = 1;
  g_autoptr(TwSource) source = tw_test_signal_open(&signal);
  TwSettings settings = tw_test_settings("size=256");
  for (TwSpan view = {0, VIEW}; view.start + VIEW <= FRAMES; view.start += 37) {
    g_autoptr(TwSpectrogram) spectrogram =
        compute(source, tw_spectrogram_fit_view(&settings, tw_source_get_info(source), view, 800),
                800, 200);
    g_assert_cmpint(spectrogram->grid.hop, ==, 1);
    g_assert_cmpfloat(tw_spectrogram_get_column_edge(spectrogram, 0) * RATE, <, view.start + 1e-6);
    g_assert_cmpfloat(tw_spectrogram_get_column_edge(spectrogram, spectrogram->n_columns) * RATE, >,
                      view.start + VIEW - 1e-6);
    int loudest = 0;
    for (int column = 0; column < spectrogram->n_columns; column++)
      if (get_highest(spectrogram, 0, column) > get_highest(spectrogram, 0, loudest))
        loudest = column;
    if (view.start < CLICK && CLICK < view.start + VIEW)
      g_assert_cmpfloat_with_epsilon(tw_spectrogram_get_column_edge(spectrogram, loudest) * RATE,
                                     CLICK, 1);
  }
}

static void test_waveform(void) {
  TwTestSignal signal = tw_test_signal_new(RATE, 2, 200003);
  tw_test_add_noise(&signal, 1, (TwSpan){0, signal.frames}, 0.1);
  g_autoptr(TwSource) source = tw_test_signal_open(&signal);
  g_autofree float *samples = read_source(source, 0, signal.frames);
  const TwSpan spans[] = {{5, 199990}, {777, 3000}, {100, 9}};
  for (size_t i = 0; i < G_N_ELEMENTS(spans); i++) {
    g_autofree TwWaveform *waveform = tw_waveform_new(tw_source_get_info(source), 2, spans[i], 301);
    g_assert_true(tw_waveform_fill(waveform, source, &unwatched, NULL));
    g_assert_cmpint(waveform->n_filled, ==, MIN(301, spans[i].count));
    for (int column = 0; column < waveform->n_columns; column++) {
      TwExtent expected = {INFINITY, -INFINITY};
      for (gint64 n = tw_waveform_get_edge(waveform, column);
           n < tw_waveform_get_edge(waveform, column + 1); n++)
        expected = (TwExtent){MIN(expected.low, samples[2 * n + 1]),
                              MAX(expected.high, samples[2 * n + 1])};
      g_assert_cmpmem(&waveform->extents[column], sizeof expected, &expected, sizeof expected);
    }
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/spectrogram/clicks", test_clicks);
  g_test_add_data_func("/spectrogram/maximum/linear", "average=max", test_cells_hold_the_maximum);
  g_test_add_data_func("/spectrogram/maximum/log", "average=max scale=dbfs/hz frequency-axis=log",
                       test_cells_hold_the_maximum);
  g_test_add_func("/spectrogram/scrolling-far-in", test_scrolling_far_in);
  g_test_add_func("/spectrogram/waveform", test_waveform);
  return fixture_run();
}
