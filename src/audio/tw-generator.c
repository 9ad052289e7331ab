#include "audio/tw-generator.h"

#include <glib/gi18n.h>
#include <math.h>

#define SIGNAL_RATE 48000
#define SIGNAL_SECONDS 4
#define MAX_VOICES 4
/* Bounds the cost of a sample as the frequency nears zero. */
#define MAX_HARMONIC 32768

const TwName tw_wave_names[TW_N_WAVES + 1] = {
    [TW_WAVE_SINE] = {"sine", N_("Sine")},    [TW_WAVE_SQUARE] = {"square", N_("Square")},
    [TW_WAVE_SAW] = {"saw", N_("Sawtooth")},  [TW_WAVE_IMPULSE] = {"impulse", N_("Impulse")},
    [TW_WAVE_CHIRP] = {"chirp", N_("Chirp")}, [TW_WAVE_NOISE] = {"noise", N_("Noise")},
};

const TwName tw_signal_names[TW_N_SIGNALS + 1] = {
    [TW_SIGNAL_TONES] = {"tones", N_("Three tones")},
    [TW_SIGNAL_SQUARE] = {"square", N_("Square wave")},
    [TW_SIGNAL_SWEEP] = {"sweep", N_("Frequency sweep")},
    [TW_SIGNAL_CLICKS] = {"clicks", N_("Clicks")},
    [TW_SIGNAL_NOISE] = {"noise", N_("White noise")},
};

static const TwWave signal_voices[TW_N_SIGNALS][MAX_VOICES] = {
    [TW_SIGNAL_TONES] = {{.shape = TW_WAVE_SINE, .frequency = 440, .amplitude = 0.5},
                         {.shape = TW_WAVE_SINE, .frequency = 1500, .amplitude = 0.01},
                         {.shape = TW_WAVE_SINE, .frequency = 6000, .amplitude = 0.0001},
                         {.shape = TW_WAVE_NOISE, .amplitude = 0.00002}},
    [TW_SIGNAL_SQUARE] = {{.shape = TW_WAVE_SQUARE, .frequency = 220, .amplitude = 0.5}},
    [TW_SIGNAL_SWEEP] = {{.shape = TW_WAVE_CHIRP,
                          .frequency = 20,
                          .amplitude = 0.5,
                          .end_frequency = 20000,
                          .duration = SIGNAL_SECONDS}},
    [TW_SIGNAL_CLICKS] =
        {{.shape = TW_WAVE_IMPULSE, .frequency = 2, .amplitude = 1, .phase = G_PI}},
    [TW_SIGNAL_NOISE] = {{.shape = TW_WAVE_NOISE, .amplitude = 0.5}},
};

/* Whole turns go first, so that a late sample is as exact as an early one. */
static double angle_after(double turns, double phase) {
  return 2 * G_PI * (turns - floor(turns)) + phase;
}

static int highest_harmonic(double frequency, double sample_rate) {
  return (int)fmin(ceil(sample_rate / 2 / fabs(frequency)) - 1, MAX_HARMONIC);
}

/* Σ sin(k·angle) / k for k = 1, 1 + step, …; each sine follows from the two before it. */
static double harmonic_sum(double angle, int step, int highest) {
  double twice_cosine = 2 * cos(step * angle);
  double previous = sin((1 - step) * angle);
  double current = sin(angle);
  double sum = 0;
  for (int k = 1; k <= highest; k += step) {
    sum += current / k;
    double next = twice_cosine * current - previous;
    previous = current;
    current = next;
  }
  return sum;
}

static gboolean has_impulse_at(const TwWave *wave, double sample_rate, gint64 position) {
  if (wave->frequency == 0)
    return position == 0;
  double period = sample_rate / wave->frequency;
  double delay = period * wave->phase / (2 * G_PI);
  double nearest = delay + period * round((position - delay) / period);
  return llround(nearest) == position;
}

/* A hash of the position (SplitMix64's), because a stateful generator cannot start anywhere. */
static double noise_at(guint32 seed, gint64 position) {
  guint64 bits = ((guint64)position + ((guint64)seed << 40) + 1) * 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return ldexp((double)((bits ^ bits >> 31) >> 11), -52) - 1;
}

static double unit_sample(const TwWave *wave, double sample_rate, gint64 position) {
  double time = position / sample_rate;
  double angle = angle_after(wave->frequency * position / sample_rate, wave->phase);
  switch (wave->shape) {
  case TW_WAVE_SQUARE:
    return 4 / G_PI * harmonic_sum(angle, 2, highest_harmonic(wave->frequency, sample_rate));
  case TW_WAVE_SAW:
    return -2 / G_PI *
           harmonic_sum(angle + G_PI, 1, highest_harmonic(wave->frequency, sample_rate));
  case TW_WAVE_IMPULSE:
    return has_impulse_at(wave, sample_rate, position);
  case TW_WAVE_CHIRP: {
    double slope =
        wave->duration > 0 ? (wave->end_frequency - wave->frequency) / wave->duration : 0;
    return sin(angle_after(slope * time * time / 2, angle));
  }
  case TW_WAVE_NOISE:
    return noise_at(wave->seed, position);
  default:
    return sin(angle);
  }
}

void tw_generator_fill(const TwWave *waves, size_t n_waves, double sample_rate, gint64 start,
                       size_t count, float *samples) {
  for (size_t i = 0; i < count; i++) {
    double sum = 0;
    for (const TwWave *wave = waves; wave < waves + n_waves; wave++)
      if (wave->amplitude != 0)
        sum += wave->amplitude * unit_sample(wave, sample_rate, start + (gint64)i);
    samples[i] = (float)sum;
  }
}

TwSource *tw_generator_new_source(TwSignal signal) {
  size_t count = SIGNAL_SECONDS * SIGNAL_RATE;
  g_autofree float *samples = g_new(float, count);
  tw_generator_fill(signal_voices[signal], MAX_VOICES, SIGNAL_RATE, 0, count, samples);
  return tw_source_new_from_samples(_(tw_signal_names[signal].label), samples, count, SIGNAL_RATE);
}
