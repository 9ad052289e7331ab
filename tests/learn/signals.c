#include "signals.h"

#include "compute/tw-engine.h"

TwLessonSignal *tw_test_make_signal(TwSignalSpec spec) {
  g_autoptr(GError) error = NULL;
  TwLessonSignal *signal = tw_lesson_signal_new(&spec, NULL, &error);
  g_assert_no_error(error);
  return signal;
}

TwLessonSignal *tw_test_make_noise(size_t size) {
  TwWave noise = {.shape = TW_WAVE_NOISE, .amplitude = 1, .seed = g_test_rand_int()};
  return tw_test_make_signal((TwSignalSpec){.size = size, .waves = {noise}});
}

TwLessonSignal *tw_test_make_example(void) {
  return tw_test_make_signal((TwSignalSpec){.kind = TW_SIGNAL_FROM_EXAMPLE, .size = 8});
}

float complex *tw_test_transform(const TwLessonSignal *signal, TwAlgorithm algorithm) {
  g_autoptr(GError) error = NULL;
  TwEngineJob job = {
      .backend = "cpu", .spec = {.size = signal->size, .algorithm = algorithm}, .n_frames = 1};
  g_autoptr(TwEngine) engine = tw_engine_new(&job, NULL, &error);
  g_assert_no_error(error);
  TwComplex *bins = g_new(TwComplex, signal->size);
  tw_engine_transform(engine, (const TwComplex *)signal->samples, bins, 1, NULL, &error);
  g_assert_no_error(error);
  return (float complex *)bins;
}

double tw_test_rounding_error(const TwLessonSignal *signal) {
  return 2e-6 * signal->peak * sqrt(signal->size);
}

double tw_test_hear(TwSource *sound, double start, double frequency) {
  double rate = tw_source_get_info(sound)->sample_rate;
  g_autoptr(TwLessonSignal) heard = tw_test_make_signal((TwSignalSpec){.kind = TW_SIGNAL_FROM_FILE,
                                                                       .size = rate,
                                                                       .source = sound,
                                                                       .start = start * rate,
                                                                       .channel = 1});
  double complex sum = 0;
  for (size_t n = 0; n < heard->size; n++)
    sum += heard->samples[n] * tw_turn(-frequency * n / rate);
  return 2 * cabs(sum) / rate;
}
