#include "analysis/tw-spectrogram.h"
#include "analysis/tw-test-signal.h"
#include "compute/cpu/tw-isa.h"

#include <math.h>

#define HALF_SCALE_DB (-6.0206)
#define BIN (RATE / 1024.0)

static TwSpectrogram *begin(TwSource *source, const char *options, int n_columns, int n_rows) {
  g_autofree char *all = g_strconcat("method=reassigned backend=cpu size=1024 ", options, NULL);
  TwSettings settings = tw_test_settings(g_strstrip(all));
  g_autoptr(GError) error = NULL;
  TwSpectrogram *spectrogram = tw_spectrogram_new(source, &settings, n_columns, n_rows, &error);
  g_assert_no_error(error);
  return spectrogram;
}

static TwSpectrogram *compute(TwSource *source, const char *options, int n_columns, int n_rows) {
  TwSpectrogram *spectrogram = begin(source, options, n_columns, n_rows);
  g_autoptr(GError) error = NULL;
  tw_spectrogram_fill(spectrogram, source, &(TwMonitor){0}, &error);
  g_assert_no_error(error);
  return spectrogram;
}

static float get_cell(const TwSpectrogram *spectrogram, int column, int row) {
  return tw_spectrogram_get_column(spectrogram, 0, column)[row];
}

/* In every column. `slack` is in Hz, beyond the highest row's own edges. */
static void assert_tone(const TwSpectrogram *spectrogram, double frequency, double level,
                        double slack) {
  for (int column = 0; column < spectrogram->n_columns; column++) {
    int top = 0;
    for (int row = 0; row < spectrogram->n_rows; row++)
      top = get_cell(spectrogram, column, row) > get_cell(spectrogram, column, top) ? row : top;
    g_assert_cmpfloat_with_epsilon(get_cell(spectrogram, column, top), level, 1);
    g_assert_cmpfloat(tw_spectrogram_get_row_edge(spectrogram, top) - slack, <=, frequency);
    g_assert_cmpfloat(tw_spectrogram_get_row_edge(spectrogram, top + 1) + slack, >=, frequency);
  }
}

static TwSource *open_noisy_tone(double frequency, gint64 frames) {
  TwTestSignal signal = tw_test_signal_new(RATE, 1, frames);
  tw_test_add_tone(&signal, 0, frequency, 0.5);
  tw_test_add_noise(&signal, 0, (TwSpan){0, frames}, 0.01);
  return tw_test_signal_open(&signal);
}

static void test_tone_between_rows(void) {
  static const struct {
    const char *options;
    int n_columns, n_rows;
    double slack;
  } views[] = {
      {"", 1000, 513, 0.02 * BIN},
      {"", 3, 7, 0.02 * BIN},
      {"frequency-axis=log", 1000, 300, 0.52 * BIN},
      {"min-frequency=2900 max-frequency=3100", 1000, 800, 0.02 * BIN},
      {"overlap=99.99 duration=0.025", 1000, 513, 0.02 * BIN},
      {"overlap=0 window=hann", 1000, 2000, 0.02 * BIN},
      {"size=1001 window=hamming", 1000, 513, 0.1 * BIN},
      {"size=2048 duration=0.02 window=blackman-harris", 1000, 513, 0.02 * BIN},
      {"beta=100", 1000, 513, 0.2 * BIN},
      {"window=flat-top", 1000, 513, 0.2 * BIN},
      {"window=rectangular", 1000, 513, BIN},
  };
  for (int eighths = 0; eighths <= 4; eighths++) {
    double frequency = (64 + eighths / 8.0) * BIN;
    g_autoptr(TwSource) source = open_noisy_tone(frequency, 12000);
    for (size_t i = 0; i < G_N_ELEMENTS(views); i++) {
      g_test_message("%g Hz, %s", frequency, views[i].options);
      g_autoptr(TwSpectrogram) spectrogram =
          compute(source, views[i].options, views[i].n_columns, views[i].n_rows);
      assert_tone(spectrogram, frequency, HALF_SCALE_DB, views[i].slack);
    }
  }
}

static void test_scaling(void) {
  g_autoptr(TwSource) hum = tw_test_open_tone(RATE, 20000, 100, 0.5);
  g_autoptr(TwSpectrogram) weighted =
      compute(hum, "size=4096 weighting=a calibration=120", 100, 2049);
  assert_tone(weighted, 100, 120 + HALF_SCALE_DB - 19.14, 0);
  for (int exponent = -12; exponent <= 30; exponent += 42) {
    g_autoptr(TwSource) extreme = tw_test_open_tone(RATE, 5000, 1000, exp10(exponent));
    g_autoptr(TwSpectrogram) spectrogram = compute(extreme, "", 100, 513);
    assert_tone(spectrogram, 1000, 20 * exponent, 0);
  }
  g_autoptr(TwSource) silence = tw_test_open_tone(RATE, 5000, 1000, 0);
  for (const char **size = (const char *[]){"size=1", "size=2", "size=3", "size=8192", NULL}; *size;
       size++) {
    g_autoptr(TwSpectrogram) empty = compute(silence, *size, 10, 10);
    for (int i = 0; i < empty->n_columns * empty->n_rows; i++)
      g_assert_cmpfloat(empty->db[i], ==, TW_SILENCE_DB);
    g_assert_true(isnan(empty->peak_db));
  }
}

#define CLICK_AT 20011

static TwSource *open_tone_and_click(void) {
  TwTestSignal signal = tw_test_signal_new(RATE, 1, RATE);
  tw_test_add_tone(&signal, 0, 1000, 0.5);
  signal.samples[CLICK_AT] += 0.4;
  return tw_test_signal_open(&signal);
}

/* The cells within 30 dB of the highest, along a line through the picture. */
static int count_lit(const float *db, int count, int stride, int *top) {
  int n_lit = *top = 0;
  for (int i = 0; i < count; i++)
    *top = db[(size_t)i * stride] > db[(size_t)*top * stride] ? i : *top;
  for (int i = 0; i < count; i++)
    n_lit += db[(size_t)i * stride] > db[(size_t)*top * stride] - 30;
  return n_lit;
}

static void test_tone_and_click_are_both_thin(void) {
  g_autoptr(TwSource) source = open_tone_and_click();
  g_autoptr(TwSpectrogram) plain = compute(source, "overlap=96.875 method=plain", 2000, 513);
  g_autoptr(TwSpectrogram) sharp = compute(source, "overlap=96.875", 2000, 1500);
  int plain_top = 0, top = 0;
  g_assert_cmpint(count_lit(tw_spectrogram_get_column(plain, 0, 100), 513, 1, &top), >=, 5);
  g_assert_cmpint(count_lit(tw_spectrogram_get_column(sharp, 0, 100), 1500, 1, &top), ==, 1);
  g_assert_cmpint(count_lit(plain->db + 300, plain->n_columns, 513, &plain_top), >=, 20);
  for (int row = 300; row < 1450; row++) { /* unbroken, although rows are finer than bins */
    g_assert_cmpint(count_lit(sharp->db + row, sharp->n_columns, 1500, &top), ==, 1);
    g_assert_cmpfloat(tw_spectrogram_get_column_edge(sharp, top) * RATE, <=, CLICK_AT);
    g_assert_cmpfloat(tw_spectrogram_get_column_edge(sharp, top + 1) * RATE, >=, CLICK_AT);
    g_assert_cmpfloat_with_epsilon(get_cell(sharp, top, row), get_cell(plain, plain_top, 300),
                                   0.05);
  }
}

/* Rounding may move a point that lies on a cell's edge, so a few of the lit cells may differ. */
static void assert_alike(const TwSpectrogram *a, const TwSpectrogram *b) {
  int n_lit = 0, n_unlike = 0;
  for (int i = 0; i < a->n_columns * a->n_rows; i++)
    if (MAX(a->db[i], b->db[i]) > -80) {
      n_lit++;
      n_unlike += fabsf(a->db[i] - b->db[i]) > 0.01;
    }
  g_assert_cmpint(n_lit, >, 1000);
  g_assert_cmpint(n_unlike, <, n_lit / 500);
}

static void test_every_way_agrees(void) {
  g_autoptr(TwSource) source = open_noisy_tone(1234, 8 * (gint64)RATE);
  g_autoptr(TwSpectrogram) one = compute(source, "threads=1", 2000, 513);
  g_autoptr(TwSpectrogram) several = compute(source, "threads=4 algorithm=radix2", 2000, 513);
  assert_alike(one, several);
  TwIsa widest = tw_isa_get();
  g_assert_true(tw_isa_set(TW_ISA_BASELINE, NULL));
  g_autoptr(TwSpectrogram) narrow = compute(source, "", 2000, 513);
  g_assert_true(tw_isa_set(widest, NULL));
  assert_alike(one, narrow);
}

static void test_device(gconstpointer id) {
  if (!tw_device_find(id, NULL)) {
    g_test_skip("There is no such device");
    return;
  }
  g_autoptr(TwSource) source = open_noisy_tone(1234, RATE / 2);
  g_autofree char *backend = g_strconcat("backend=", id, NULL);
  g_autoptr(TwSpectrogram) on_device = compute(source, backend, 100, 513);
  g_autoptr(TwSpectrogram) on_cpu = compute(source, "", 100, 513);
  g_assert_true(g_str_has_prefix(on_device->origin.device->id, id));
  assert_alike(on_device, on_cpu);
}

static void test_draft(void) {
  g_autoptr(TwSource) source = open_noisy_tone(1234, 50 * (gint64)RATE);
  g_autoptr(TwSpectrogram) drafted = begin(source, "", 1200, 200);
  g_assert_true(tw_spectrogram_fill_draft(drafted, source, &(TwMonitor){0}, NULL));
  g_assert_true(drafted->origin.is_draft);
  assert_tone(drafted, 1234, HALF_SCALE_DB, 0);
  g_assert_true(tw_spectrogram_fill(drafted, source, &(TwMonitor){0}, NULL));
  g_autoptr(TwSpectrogram) direct = compute(source, "", 1200, 200);
  assert_alike(drafted, direct);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/reassignment/tone-between-rows", test_tone_between_rows);
  g_test_add_func("/reassignment/scaling", test_scaling);
  g_test_add_func("/reassignment/tone-and-click-are-both-thin", test_tone_and_click_are_both_thin);
  g_test_add_func("/reassignment/every-way-agrees", test_every_way_agrees);
  g_test_add_func("/reassignment/draft", test_draft);
  g_test_add_data_func("/reassignment/opencl", "opencl", test_device);
  g_test_add_data_func("/reassignment/cuda", "cuda", test_device);
  return fixture_run();
}
