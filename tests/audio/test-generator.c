#include "audio/tw-generator.h"
#include "audio/tw-reader.h"

#include <complex.h>
#include <math.h>

#define COUNT 4800 /* and the sample rate, so that a bin is 1 Hz */

static double complex phasor(const float *samples, int hertz) {
  double complex sum = 0;
  for (int i = 0; i < COUNT; i++)
    sum += samples[i] * cexp(-2 * G_PI * I * (i * hertz % COUNT) / COUNT);
  return 2 * I * sum / COUNT; /* a sine of phase 0 gives its amplitude */
}

static void test_harmonics(void) {
  float sine[COUNT], square[COUNT], saw[COUNT];
  TwWave wave = {.shape = TW_WAVE_SINE, .frequency = 700, .amplitude = 0.5, .phase = 1};
  tw_generator_fill(&wave, 1, COUNT, (gint64)COUNT * 1000000, COUNT, sine);
  g_assert_cmpfloat(cabs(phasor(sine, 700) - 0.5 * cexp(I)), <, 1e-6);

  wave = (TwWave){.shape = TW_WAVE_SQUARE, .frequency = 700, .amplitude = 1};
  tw_generator_fill(&wave, 1, COUNT, 0, COUNT, square);
  wave.shape = TW_WAVE_SAW;
  tw_generator_fill(&wave, 1, COUNT, 0, COUNT, saw);
  for (int hertz = 100; hertz < COUNT / 2; hertz += 100) {
    int k = hertz % 700 ? 0 : hertz / 700;
    g_assert_cmpfloat(cabs(phasor(square, hertz) - (k % 2 ? 4 / G_PI / k : 0)), <, 1e-6);
    g_assert_cmpfloat(cabs(phasor(saw, hertz) - (k ? (k % 2 ? 2 : -2) / G_PI / k : 0)), <, 1e-6);
  }
}

static void test_impulses(void) {
  float samples[COUNT];
  TwWave waves[] = {{.shape = TW_WAVE_IMPULSE, .frequency = 4, .amplitude = 1, .phase = G_PI},
                    {.shape = TW_WAVE_IMPULSE, .amplitude = 2}};
  tw_generator_fill(waves, 2, COUNT, 0, COUNT, samples);
  for (int i = 0; i < COUNT; i++)
    g_assert_cmpfloat(samples[i], ==, i == 0 ? 2 : i % 1200 == 600);
}

static void test_chirp(void) {
  float samples[COUNT];
  TwWave wave = {.shape = TW_WAVE_CHIRP,
                 .frequency = 100,
                 .amplitude = 1,
                 .end_frequency = 300,
                 .duration = 1};
  tw_generator_fill(&wave, 1, COUNT, 0, COUNT, samples);
  int crossings[2] = {0};
  for (int i = 1; i < COUNT; i++)
    crossings[i >= COUNT / 2] += samples[i - 1] < 0 && samples[i] >= 0;
  g_assert_cmpfloat_with_epsilon(crossings[0], 75, 1.5);
  g_assert_cmpfloat_with_epsilon(crossings[1], 125, 1.5);
}

static void test_noise(void) {
  float whole[COUNT], later[100], other[100];
  TwWave wave = {.shape = TW_WAVE_NOISE, .amplitude = 1, .seed = 7};
  tw_generator_fill(&wave, 1, COUNT, 0, COUNT, whole);
  tw_generator_fill(&wave, 1, COUNT, 1234, 100, later);
  wave.seed++;
  tw_generator_fill(&wave, 1, COUNT, 1234, 100, other);
  g_assert_cmpmem(later, sizeof later, whole + 1234, sizeof later);
  g_assert_cmpfloat(other[0], !=, later[0]);
  double mean = 0, power = 0;
  for (int i = 0; i < COUNT; i++) {
    mean += whole[i] / COUNT;
    power += whole[i] * whole[i] / COUNT;
  }
  g_assert_cmpfloat_with_epsilon(mean, 0, 0.03);
  g_assert_cmpfloat_with_epsilon(power, 1 / 3.0, 0.02);
}

static void test_signals(void) {
  for (TwSignal signal = 0; signal < TW_N_SIGNALS; signal++) {
    g_autoptr(TwSource) source = tw_generator_new_source(signal);
    g_autoptr(TwReader) reader = tw_reader_new(source, NULL);
    gint64 frames = tw_source_get_info(source)->frames;
    g_autofree float *samples = g_new(float, frames);
    g_assert_true(tw_reader_read(reader, 0, frames, &samples, NULL, NULL));
    float peak = 0;
    for (gint64 i = 0; i < frames; i++)
      peak = fmaxf(peak, fabsf(samples[i]));
    g_assert_cmpfloat(peak, >, 0.49);
    g_assert_cmpfloat(peak, <=, 1);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/generator/harmonics", test_harmonics);
  g_test_add_func("/generator/impulses", test_impulses);
  g_test_add_func("/generator/chirp", test_chirp);
  g_test_add_func("/generator/noise", test_noise);
  g_test_add_func("/generator/signals", test_signals);
  return g_test_run();
}
