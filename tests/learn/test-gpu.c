#include "learn/lessons/gpu/tw-gpu-model.h"
#include "scene-driver.h"
#include "signals.h"

static void check_barriers(const TwLessonSignal *signal, int radix, int block_size) {
  g_autofree float complex *bins = tw_test_transform(signal, TW_ALGORITHM_DFT);
  TwGpuModel run = {.graph.n_stages = 1};
  for (int removed = TW_GPU_NONE_REMOVED; removed < run.graph.n_stages; removed++) {
    tw_gpu_model_init(&run, signal, radix, block_size, removed);
    int n_wrong = 0;
    for (int k = 0; k < run.graph.size; k++)
      n_wrong += cabs(run.values[run.graph.n_stages][k] - bins[k]) > tw_test_rounding_error(signal);
    g_assert_cmpint(run.n_wrong, ==, n_wrong);
    g_assert_cmpint(n_wrong > 0, ==, removed != TW_GPU_NONE_REMOVED);
    g_assert_cmpint(run.n_stale > 0, ==, removed != TW_GPU_NONE_REMOVED);
  }
}

static void test_barriers(void) {
  for (int size = 8; size <= TW_FFT_MAX_SIZE; size *= 2) {
    g_autoptr(TwLessonSignal) signal =
        size == 8 ? tw_test_make_example() : tw_test_make_noise(size);
    for (int radix = 2; radix <= 4; radix *= 2)
      for (int block_size = 1; block_size <= TW_GPU_MAX_THREADS; block_size *= 2)
        check_barriers(signal, radix, block_size);
  }
}

static void test_launches(void) {
  g_autoptr(TwLessonSignal) signal = tw_test_make_noise(32);
  TwGpuModel run;
  tw_gpu_model_init(&run, signal, 2, 4, TW_GPU_NONE_REMOVED);
  const TwWait expected[] = {TW_WAIT_LAUNCH, TW_WAIT_BARRIER, TW_WAIT_BARRIER, TW_WAIT_LAUNCH,
                             TW_WAIT_LAUNCH};
  g_assert_cmpmem(run.waits, sizeof expected, expected, sizeof expected);
}

/* Each exercise has the answer that its text and the lecturer's guide lead to. */
static void test_exercises(void) {
  tw_assert_answer("threads", "time", 4, "every output is right");
}

static void test_pointer(void) {
  g_auto(TwSceneDriver) threads = tw_scene_driver_start(tw_test_find_scene("threads"), NULL);
  tw_scene_driver_set(&threads, "time", 4);
  tw_scene_driver_drag(&threads, 0.4, 0.5, 0.4, 0.5);
  tw_scene_driver_assert_says(&threads, "Wrong outputs: 8 of 16");
  tw_scene_driver_drag(&threads, 0.4, 0.5, 0.4, 0.5);
  tw_scene_driver_assert_says(&threads, "every output is right");
}

/* A barrier holds a block, and serves only where no thread reads what another block wrote. */
static void check_waits(const TwGpuModel *run) {
  for (int stage = 1; stage < run->graph.n_stages; stage++) {
    gboolean crosses = FALSE;
    for (int row = 0; row < run->graph.size; row++) {
      int reader = tw_gpu_model_thread_at(run, stage, row),
          writer = tw_gpu_model_thread_at(run, stage - 1, row);
      crosses |= reader / run->block_size != writer / run->block_size;
      g_assert_cmpfloat(run->start[stage][reader], >=, run->finish[stage - 1][writer]);
    }
    if (crosses)
      g_assert_cmpint(run->waits[stage], ==, TW_WAIT_LAUNCH);
  }
  for (int thread = 1; thread < run->n_threads; thread++)
    g_assert_cmpfloat(run->finish[0][thread], !=, run->finish[0][thread - 1]);
}

static void test_waiting(void) {
  for (int size = TW_FFT_MIN_SIZE; size <= TW_FFT_MAX_SIZE; size *= 2) {
    g_autoptr(TwLessonSignal) signal = tw_test_make_noise(size);
    for (int radix = 2; radix <= 4; radix *= 2)
      for (int block_size = 2; block_size <= TW_GPU_MAX_THREADS; block_size *= 2) {
        TwGpuModel run;
        tw_gpu_model_init(&run, signal, radix, block_size, TW_GPU_NONE_REMOVED);
        check_waits(&run);
      }
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/learn/gpu/barriers", test_barriers);
  g_test_add_func("/learn/gpu/launches", test_launches);
  g_test_add_func("/learn/gpu/exercises", test_exercises);
  g_test_add_func("/learn/gpu/pointer", test_pointer);
  g_test_add_func("/learn/gpu/waiting", test_waiting);
  return g_test_run();
}
