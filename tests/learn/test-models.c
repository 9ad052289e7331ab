#include "compute/tw-engine.h"
#include "learn/tw-aliasing.h"
#include "learn/tw-gpu-run.h"
#include "learn/tw-leakage.h"
#include "learn/tw-probe.h"
#include "learn/tw-resolution.h"

#define assert_near(a, b, tolerance)                                                               \
  g_assert_cmpfloat(cabs((double complex)(a) - (b)), <=, tolerance)

static TwLessonSignal *make_signal(TwRecipe recipe) {
  g_autoptr(GError) error = NULL;
  TwLessonSignal *signal = tw_lesson_signal_new(&recipe, NULL, &error);
  g_assert_no_error(error);
  return signal;
}

static TwLessonSignal *make_noise(size_t size) {
  TwWave noise = {.shape = TW_WAVE_NOISE, .amplitude = 1, .seed = g_test_rand_int()};
  return make_signal((TwRecipe){.size = size, .voices = {noise}});
}

static TwLessonSignal *make_example(void) {
  return make_signal((TwRecipe){.kind = TW_RECIPE_EXAMPLE, .size = 8});
}

/* The compute layer's answer, by a named algorithm. */
static float complex *transform(const TwLessonSignal *signal, TwAlgorithm algorithm) {
  g_autoptr(GError) error = NULL;
  TwEngineJob job = {"cpu", {.size = signal->size, .algorithm = algorithm}, .n_frames = 1};
  g_autoptr(TwEngine) engine = tw_engine_new(&job, NULL, &error);
  g_assert_no_error(error);
  TwComplex *bins = g_new(TwComplex, signal->size);
  tw_engine_transform(engine, (const TwComplex *)signal->samples, bins, 1, NULL, &error);
  g_assert_no_error(error);
  return (float complex *)bins;
}

static double rounding_of(const TwLessonSignal *signal) {
  return 2e-6 * signal->peak * sqrt(signal->size);
}

static void test_drawing(void) {
  TwRecipe recipe = {.kind = TW_RECIPE_DRAWING, .size = 128, .extra_frames = 1, .drawing = {1}};
  g_autoptr(TwLessonSignal) signal = make_signal(recipe);
  const float expected[] = {0, 0.5f, 1, 0.5f, 0};
  for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
    assert_near(signal->samples[126 + i], expected[i], 0);

  g_assert_true(tw_recipe_equal(&recipe, &signal->recipe));
  recipe.drawing[40] = 0.1f;
  g_assert_false(tw_recipe_equal(&recipe, &signal->recipe));
}

static void test_probe_example(void) {
  g_autoptr(TwLessonSignal) signal = make_example();
  g_autoptr(TwProbe) probe = tw_probe_new(signal, 7, 0, NULL, NULL);
  assert_near(tw_probe_get_sum(probe, 8), -8.17107 - 1.44264 * I, 1e-5);
  assert_near(probe->curve[0], 35.4 + 33.9 * I, 1e-5);
}

static void test_probe_bins(void) {
  const size_t sizes[] = {1, 2, 7, 32, 1000, 1025, 4096, 65536};
  for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
    size_t size = sizes[i], bin = g_test_rand_int_range(0, size / 2 + 1);
    g_autoptr(TwLessonSignal) signal = make_noise(size);
    g_autofree float complex *bins =
        transform(signal, size > 2000 ? TW_ALGORITHM_RADIX2 : TW_ALGORITHM_DFT);
    g_autoptr(TwProbe) probe = tw_probe_new(signal, bin, 0, NULL, NULL);

    assert_near(tw_probe_get_sum(probe, size), bins[bin], rounding_of(signal));
    g_assert_cmpuint(bin - probe->first_bin, <=, probe->n_bins);
    for (size_t k = 0; k <= probe->n_bins; k++)
      assert_near(probe->curve[k * probe->steps_per_bin], bins[(probe->first_bin + k) % size],
                  rounding_of(signal));
  }
}

static void test_probe_between_bins(void) {
  g_autoptr(TwLessonSignal) signal = make_noise(5000);
  g_autoptr(TwProbe) probe = tw_probe_new(signal, 300.375, 0, NULL, NULL);
  double complex sum = 0;
  for (size_t n = 0; n < signal->size; n++) {
    assert_near(tw_probe_get_sum(probe, n), sum, 1e-9);
    sum += signal->samples[n] * cexp(-2 * G_PI * I * 300.375 * n / 5000);
  }
  size_t step = lround((300.375 - probe->first_bin) * probe->steps_per_bin);
  assert_near(probe->curve[step], sum, rounding_of(signal));
}

static void test_synthesis_square(void) {
  TwWave square = {.shape = TW_WAVE_SQUARE, .frequency = 1, .amplitude = 1};
  g_autoptr(TwLessonSignal) signal = make_signal((TwRecipe){.size = 64, .voices = {square}});
  double remainder = 1;
  for (size_t used = 1; used <= 16; used++) {
    g_autoptr(TwSynthesis) synthesis = tw_synthesis_new(signal, used, NULL, NULL, NULL);
    const TwComponent *newest = &synthesis->components[used - 1];
    g_assert_cmpuint(synthesis->n_audible, ==, 16);
    g_assert_cmpint(newest->frequency, ==, 2 * used - 1);
    assert_near(cabs(newest->coefficient) * newest->frequency, synthesis->strongest, 1e-4);
    g_assert_cmpfloat(synthesis->remainder, <, remainder);
    remainder = synthesis->remainder;
  }
  g_assert_cmpfloat(remainder, <, 1e-11);
}

static void test_synthesis_ignores_rounding(void) {
  g_autoptr(TwLessonSignal) tone =
      make_signal((TwRecipe){.size = 64, .voices = {{.frequency = 3, .amplitude = 1}}});
  g_autoptr(TwSynthesis) synthesis = tw_synthesis_new(tone, 4, NULL, NULL, NULL);
  g_assert_cmpuint(synthesis->n_used, ==, 1);
}

static void test_synthesis_whole(void) {
  TwLessonSignal *signals[] = {make_example(), make_noise(1), make_noise(33), make_noise(4096)};
  for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
    g_autoptr(TwLessonSignal) signal = signals[i];
    g_autoptr(TwSynthesis) synthesis = tw_synthesis_new(signal, TW_SYNTHESIS_ALL, NULL, NULL, NULL);
    g_assert_cmpfloat(synthesis->remainder, <, 1e-11);

    size_t n = signal->size / 3;
    double complex tip = 0;
    for (size_t c = 0; c < synthesis->n_components; c++)
      tip += tw_component_at(&synthesis->components[c], (double)n / signal->size);
    assert_near(creal(tip), crealf(signal->samples[n]), 1e-5);
  }
}

static void test_synthesis_edits(void) {
  g_autoptr(TwLessonSignal) silence = make_signal((TwRecipe){.size = 512});
  TwEdits edits = {0};
  for (int frequency = 0; frequency <= TW_SYNTHESIS_MAX_EDITS; frequency++)
    tw_edits_set(&edits, (TwComponent){frequency, frequency == 0});
  tw_edits_set(&edits, (TwComponent){3, 0.5 * I});
  g_assert_cmpuint(edits.count, ==, TW_SYNTHESIS_MAX_EDITS);

  g_autoptr(TwSynthesis) synthesis =
      tw_synthesis_new(silence, TW_SYNTHESIS_ALL, &edits, NULL, NULL);
  for (size_t n = 0; n < 512; n++)
    assert_near(tw_synthesis_get_sample(synthesis, n), -0.5 * sin(2 * G_PI * 3 * n / 512), 1e-6);
}

static void test_synthesis_sound(void) {
  TwWave tone = {.frequency = 2, .amplitude = 40};
  g_autoptr(TwLessonSignal) signal = make_signal((TwRecipe){.size = 32, .voices = {tone}});
  g_autoptr(TwSynthesis) synthesis = tw_synthesis_new(signal, 1, NULL, NULL, NULL);
  g_autoptr(TwSource) sound = tw_synthesis_new_sound(synthesis);

  /* A second of it has a bin for every hertz. */
  TwRecipe second = {TW_RECIPE_FILE, .size = 48000, .source = sound, .start = 10000, .channel = 1};
  g_autoptr(TwLessonSignal) heard = make_signal(second);
  g_autoptr(TwProbe) probe = tw_probe_new(heard, 440, 0, NULL, NULL);
  assert_near(cabs(tw_probe_get_sum(probe, 48000)) * tw_lesson_signal_gain(heard, 440), 0.5, 1e-3);
}

static TwLeakage *leak(double frequency, double weak_amplitude, double beta) {
  TwWave strong = {.frequency = frequency, .amplitude = 1, .phase = 1};
  TwWave weak = {.frequency = frequency + 6, .amplitude = weak_amplitude};
  g_autoptr(TwLessonSignal) signal =
      make_signal((TwRecipe){.size = 128, .extra_frames = 1, .voices = {strong, weak}});
  return tw_leakage_new(signal, beta, NULL, NULL);
}

static void test_leakage_seam(void) {
  g_autoptr(TwLeakage) on_bin = leak(32, 0, 0);
  g_assert_cmpfloat(on_bin->seam, <, 1e-6);
  g_assert_cmpfloat(on_bin->leaked, <, 1e-9);
  assert_near(tw_leakage_get_level_near(on_bin, 32), 0, 0.01);

  g_autoptr(TwLeakage) between = leak(31.5, 0, 0);
  assert_near(between->seam, 2 * sin(1), 1e-6);
  assert_near(between->leaked, 1 - 4 / (G_PI * G_PI), 0.01);
  g_autofree float complex *bins = transform(between->signal, TW_ALGORITHM_RADIX2);
  for (size_t k = 1; k < 64; k++)
    assert_near(between->levels[k * TW_LEAKAGE_STEPS_PER_BIN], 20 * log10(cabsf(bins[k]) / 64),
                0.01);
}

static void test_leakage_weak_tone(void) {
  g_autoptr(TwLeakage) bare = leak(20.5, 1e-3, 0);
  g_autoptr(TwLeakage) windowed = leak(20.5, 1e-3, 12);
  g_assert_cmpfloat(tw_leakage_get_level_near(bare, 26.5), >, -30);
  assert_near(tw_leakage_get_level_near(windowed, 26.5), -60, 0.2);
  g_assert_cmpfloat(windowed->seam, <, 1e-3);
}

static void assert_same_samples(const TwAliasing *aliasing) {
  for (int n = 0; n < aliasing->rate; n++) {
    int step = n * TW_ALIASING_STEPS / aliasing->rate;
    assert_near(aliasing->wave[step], tw_aliasing_get_sample(aliasing, n), 1e-9);
    assert_near(aliasing->alias_wave[step], aliasing->wave[step], 1e-9);
  }
}

static void test_aliasing(void) {
  const double cases[][2] = {{3, 3}, {8, 8}, {9, -7}, {15.5, -0.5}, {16, 0}, {19, 3}};
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(TwAliasing) tone = tw_aliasing_new_for_tone(cases[i][0], 16);
    assert_near(tone->partials[0].alias, cases[i][1], 0);
    assert_near(tone->aliased, cases[i][0] > 8, 0);
    assert_same_samples(tone);
  }

  g_autoptr(TwLessonSignal) signal = make_noise(64);
  g_autoptr(TwAliasing) noise = tw_aliasing_new(signal, 16, NULL, NULL);
  assert_same_samples(noise);
  for (int n = 0; n < 16; n++)
    assert_near(tw_aliasing_get_sample(noise, n), signal->samples[4 * n], 1e-5);
}

static void test_resolution(void) {
  TwRecipe recipe = {.size = 32, .extra_frames = TW_RESOLUTION_MAX_STRETCH - 1};
  recipe.voices[0] = (TwWave){.frequency = 8, .amplitude = 1, .phase = G_PI / 2};
  recipe.voices[1] = (TwWave){.frequency = 8.5, .amplitude = 1};
  g_autoptr(TwLessonSignal) signal = make_signal(recipe);
  g_autoptr(TwResolution) resolution = tw_resolution_new(signal, 8, NULL, NULL);

  g_assert_cmpuint(resolution->length, ==, 256);
  g_assert_cmpint(resolution->padded.n_peaks, ==, 1);
  g_assert_cmpint(resolution->longer.n_peaks, ==, 2);
  assert_near(resolution->longer.bins[64], 1, 1e-5);
  assert_near(resolution->longer.bins[66], 0, 1e-5);
  assert_near(resolution->longer.bins[68], 1, 1e-5);

  /* Padding only reads the short frame's curve at more places. */
  g_autoptr(TwProbe) probe = tw_probe_new(signal, 67 / 8.0, 0, NULL, NULL);
  assert_near(resolution->padded.bins[67], cabs(tw_probe_get_sum(probe, 32)) / 16, 1e-5);
}

static void test_butterflies_last_stage(void) {
  for (int size = TW_GRAPH_MIN_SIZE; size <= TW_GRAPH_MAX_SIZE; size *= 2)
    for (int radix = 2; radix <= 4; radix *= 2) {
      g_autoptr(TwLessonSignal) signal = size == 8 ? make_example() : make_noise(size);
      g_autofree float complex *bins =
          transform(signal, radix == 2 ? TW_ALGORITHM_RADIX2 : TW_ALGORITHM_RADIX4);
      TwButterflies graph;
      tw_butterflies_init(&graph, signal, radix);
      for (int k = 0; k < size; k++)
        assert_near(graph.values[graph.n_stages][k], bins[k], rounding_of(signal));
    }
}

static void test_butterflies_digits(void) {
  g_autoptr(TwLessonSignal) signal = make_noise(64);
  char row[TW_GRAPH_MAX_STAGES + 1], source[TW_GRAPH_MAX_STAGES + 1];
  TwButterflies graph;

  tw_butterflies_init(&graph, signal, 2);
  tw_butterflies_spell(&graph, 6, row, source);
  g_assert_cmpstr(row, ==, "000110");
  g_assert_cmpstr(source, ==, "011000");
  g_assert_cmpint(graph.source[6], ==, 24);
  g_assert_cmpint(tw_butterflies_count(&graph, graph.n_stages).multiplications, ==, 192);
  g_assert_cmpint(tw_butterflies_count(&graph, graph.n_stages).additions, ==, 384);

  tw_butterflies_init(&graph, signal, 4);
  tw_butterflies_spell(&graph, 6, row, source);
  g_assert_cmpstr(row, ==, "012");
  g_assert_cmpstr(source, ==, "210");
  g_assert_cmpint(graph.source[6], ==, 36);
  g_assert_cmpint(tw_butterflies_count(&graph, graph.n_stages).multiplications, ==, 144);
  g_assert_cmpint(tw_butterflies_count_direct(&graph).multiplications, ==, 4096);
}

/* A value feeds an output exactly if disturbing it disturbs the output. */
static void test_butterflies_paths(void) {
  g_autoptr(TwLessonSignal) signal = make_noise(32);
  TwButterflies graph;
  tw_butterflies_init(&graph, signal, 4);
  for (int stage = 0; stage <= graph.n_stages; stage++)
    for (int row = 0; row < 32; row++) {
      double complex values[TW_GRAPH_MAX_STAGES + 1][TW_GRAPH_MAX_SIZE] = {0};
      values[stage][row] = 1;
      for (int later = stage; later < graph.n_stages; later++)
        for (int number = 0; number < 32 / graph.radices[later]; number++) {
          TwButterfly butterfly = tw_butterflies_get(&graph, later, number);
          tw_butterfly_apply(&butterfly, 32, values[later], values[later + 1]);
        }
      for (int output = 0; output < 32; output++)
        g_assert_cmpint(tw_butterflies_feeds(&graph, stage, row, output), ==,
                        cabs(values[graph.n_stages][output]) > 0.5);
    }
}

static void check_barriers(const TwLessonSignal *signal, int radix, int block_size) {
  g_autofree float complex *bins = transform(signal, TW_ALGORITHM_DFT);
  TwGpuRun run = {.graph.n_stages = 1};
  for (int removed = TW_GPU_NONE_REMOVED; removed < run.graph.n_stages; removed++) {
    tw_gpu_run_init(&run, signal, radix, block_size, removed);
    int n_wrong = 0;
    for (int k = 0; k < run.graph.size; k++)
      n_wrong += cabs(run.values[run.graph.n_stages][k] - bins[k]) > rounding_of(signal);
    g_assert_cmpint(run.n_wrong, ==, n_wrong);
    g_assert_cmpint(n_wrong > 0, ==, removed != TW_GPU_NONE_REMOVED);
    g_assert_cmpint(run.n_stale > 0, ==, removed != TW_GPU_NONE_REMOVED);
  }
}

static void test_gpu_barriers(void) {
  for (int size = 8; size <= TW_GRAPH_MAX_SIZE; size *= 2) {
    g_autoptr(TwLessonSignal) signal = size == 8 ? make_example() : make_noise(size);
    for (int radix = 2; radix <= 4; radix *= 2)
      for (int block_size = 1; block_size <= TW_GPU_MAX_THREADS; block_size *= 2)
        check_barriers(signal, radix, block_size);
  }
}

static void test_gpu_launches(void) {
  g_autoptr(TwLessonSignal) signal = make_noise(32);
  TwGpuRun run;
  tw_gpu_run_init(&run, signal, 2, 4, TW_GPU_NONE_REMOVED);
  const TwWait expected[] = {TW_WAIT_LAUNCH, TW_WAIT_BARRIER, TW_WAIT_BARRIER, TW_WAIT_LAUNCH,
                             TW_WAIT_LAUNCH};
  g_assert_cmpmem(run.waits, sizeof expected, expected, sizeof expected);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/learn/signal/drawing", test_drawing);
  g_test_add_func("/learn/probe/example", test_probe_example);
  g_test_add_func("/learn/probe/bins", test_probe_bins);
  g_test_add_func("/learn/probe/between-bins", test_probe_between_bins);
  g_test_add_func("/learn/synthesis/square", test_synthesis_square);
  g_test_add_func("/learn/synthesis/ignores-rounding", test_synthesis_ignores_rounding);
  g_test_add_func("/learn/synthesis/whole", test_synthesis_whole);
  g_test_add_func("/learn/synthesis/edits", test_synthesis_edits);
  g_test_add_func("/learn/synthesis/sound", test_synthesis_sound);
  g_test_add_func("/learn/leakage/seam", test_leakage_seam);
  g_test_add_func("/learn/leakage/weak-tone", test_leakage_weak_tone);
  g_test_add_func("/learn/aliasing", test_aliasing);
  g_test_add_func("/learn/resolution", test_resolution);
  g_test_add_func("/learn/butterflies/last-stage", test_butterflies_last_stage);
  g_test_add_func("/learn/butterflies/digits", test_butterflies_digits);
  g_test_add_func("/learn/butterflies/paths", test_butterflies_paths);
  g_test_add_func("/learn/gpu/barriers", test_gpu_barriers);
  g_test_add_func("/learn/gpu/launches", test_gpu_launches);
  return g_test_run();
}
