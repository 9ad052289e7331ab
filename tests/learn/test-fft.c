#include "learn/lessons/fft/tw-fft-grid.h"
#include "scene-driver.h"
#include "signals.h"

static void test_last_stage(void) {
  for (int size = TW_FFT_MIN_SIZE; size <= TW_FFT_MAX_SIZE; size *= 2)
    for (int radix = 2; radix <= 4; radix *= 2) {
      g_autoptr(TwLessonSignal) signal =
          size == 8 ? tw_test_make_example() : tw_test_make_noise(size);
      g_autofree float complex *bins =
          tw_test_transform(signal, radix == 2 ? TW_ALGORITHM_RADIX2 : TW_ALGORITHM_RADIX4);
      TwFftModel graph;
      tw_fft_model_init(&graph, signal, radix);
      for (int k = 0; k < size; k++)
        tw_assert_near(graph.values[graph.n_stages][k], bins[k], tw_test_rounding_error(signal));
    }
}

static void test_digits(void) {
  g_autoptr(TwLessonSignal) signal = tw_test_make_noise(64);
  char row[TW_FFT_MAX_STAGES + 1], source[TW_FFT_MAX_STAGES + 1];
  TwFftModel graph;

  tw_fft_model_init(&graph, signal, 2);
  tw_fft_model_format_digits(&graph, 6, row, source);
  g_assert_cmpstr(row, ==, "000110");
  g_assert_cmpstr(source, ==, "011000");
  g_assert_cmpint(graph.source[6], ==, 24);
  g_assert_cmpint(tw_fft_model_count(&graph, graph.n_stages).multiplications, ==, 192);
  g_assert_cmpint(tw_fft_model_count(&graph, graph.n_stages).additions, ==, 384);

  tw_fft_model_init(&graph, signal, 4);
  tw_fft_model_format_digits(&graph, 6, row, source);
  g_assert_cmpstr(row, ==, "012");
  g_assert_cmpstr(source, ==, "210");
  g_assert_cmpint(graph.source[6], ==, 36);
  g_assert_cmpint(tw_fft_model_count(&graph, graph.n_stages).multiplications, ==, 144);
  g_assert_cmpint(tw_fft_model_count_direct(&graph).multiplications, ==, 4096);
}

/* A value feeds an output exactly if disturbing it disturbs the output. */
static void test_paths(void) {
  g_autoptr(TwLessonSignal) signal = tw_test_make_noise(32);
  TwFftModel graph;
  tw_fft_model_init(&graph, signal, 4);
  for (int stage = 0; stage <= graph.n_stages; stage++)
    for (int row = 0; row < 32; row++) {
      double complex values[TW_FFT_MAX_STAGES + 1][TW_FFT_MAX_SIZE] = {0};
      values[stage][row] = 1;
      for (int later = stage; later < graph.n_stages; later++)
        for (int number = 0; number < 32 / graph.radices[later]; number++) {
          TwButterfly butterfly = tw_fft_model_get_butterfly(&graph, later, number);
          tw_butterfly_apply(&butterfly, 32, values[later], values[later + 1]);
        }
      for (int output = 0; output < 32; output++)
        g_assert_cmpint(tw_fft_model_feeds(&graph, stage, row, output), ==,
                        cabs(values[graph.n_stages][output]) > 0.5);
    }
}

/* Each exercise has the answer that its text and the lecturer's guide lead to. */
static void test_exercises(void) {
  tw_assert_answer("butterflies", "progress", 1,
                   "the index 4 has the digits 100, so its sample goes to row 001");
  tw_assert_answer("butterflies", "progress", 4, "12 instead of 64");
}

static void test_pointer(void) {
  g_auto(TwSceneDriver) butterflies =
      tw_scene_driver_start(tw_test_find_scene("butterflies"), NULL);
  tw_scene_driver_drag(&butterflies, 0.5, 0.88, 0.5, 0.88);
  g_assert_cmpfloat(tw_scene_driver_get(&butterflies, "paths"), ==, TRUE);
  g_assert_cmpfloat(tw_scene_driver_get(&butterflies, "output"), ==, 7);
}

/* At N = 64 there is room for a label on every second row at most. A tone's two bins get theirs. */
static void test_labels(void) {
  TwTheme theme = tw_theme_get(FALSE, FALSE);
  for (int k = 1; k < 32; k++) {
    g_autoptr(TwLessonSignal) signal = tw_test_make_signal(
        (TwSignalSpec){.size = 64, .waves = {{.frequency = k, .amplitude = 1}}});
    TwFftModel graph;
    tw_fft_model_init(&graph, signal, 2);
    TwFftGrid grid = tw_fft_grid_fit(&theme, tw_test_bounds, &graph);
    gboolean is_labelled[TW_FFT_MAX_SIZE];
    tw_fft_grid_choose_rows(&grid, graph.values[graph.n_stages], -1, is_labelled);
    g_assert_cmpint(grid.label_stride, ==, 2);
    g_assert_true(is_labelled[k] && is_labelled[64 - k]);
    for (int row = 1; row < 64; row++)
      g_assert_false(is_labelled[row - 1] && is_labelled[row]);
  }
}

static void test_every_size(void) {
  for (int stages = 2; stages <= TW_FFT_MAX_STAGES; stages++) {
    int size = 1 << stages;
    g_autoptr(TwLessonSignal) signal = tw_test_make_noise(size);
    TwFftModel graph;
    tw_fft_model_init(&graph, signal, 2);
    g_assert_cmpint(graph.n_stages, ==, stages);
    g_assert_cmpint(tw_fft_model_count(&graph, stages).multiplications, ==, stages * size / 2);
    g_assert_cmpint(tw_fft_model_count_direct(&graph).multiplications, ==, size * size);
    for (int row = 0; row < size; row++)
      for (int bit = 0; bit < stages; bit++)
        g_assert_cmpint(row >> bit & 1, ==, graph.source[row] >> (stages - 1 - bit) & 1);

    /* Each butterfly on the way to an output has just one result that leads there. */
    for (int radix = 2; radix <= 4; radix *= 2) {
      tw_fft_model_init(&graph, signal, radix);
      for (int stage = 0; stage < graph.n_stages; stage++)
        for (int i = 0; i < size * size; i++) {
          int row = i % size, output = i / size, n_ways = 0;
          TwButterfly butterfly = tw_fft_model_butterfly_at(&graph, stage, row);
          for (int leg = 0; leg < butterfly.radix; leg++)
            n_ways +=
                tw_fft_model_feeds(&graph, stage + 1, tw_butterfly_row(&butterfly, leg), output);
          g_assert_cmpint(n_ways, ==, tw_fft_model_feeds(&graph, stage, row, output));
        }
    }
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/learn/fft/last-stage", test_last_stage);
  g_test_add_func("/learn/fft/digits", test_digits);
  g_test_add_func("/learn/fft/paths", test_paths);
  g_test_add_func("/learn/fft/exercises", test_exercises);
  g_test_add_func("/learn/fft/pointer", test_pointer);
  g_test_add_func("/learn/fft/labels", test_labels);
  g_test_add_func("/learn/fft/every-size", test_every_size);
  return g_test_run();
}
