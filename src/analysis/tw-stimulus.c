#include "analysis/tw-stimulus.h"

#include "analysis/tw-real-inverse.h"
#include "analysis/tw-test-tone.h"
#include "analysis/tw-traces.h"
#include "audio/tw-generator.h"
#include "base/tw-error.h"
#include "base/tw-memory.h"

#include <glib/gi18n.h>
#include <math.h>

#define LOWEST_PINK_HZ 10.0
#define SWEEP_FADE_SECONDS 0.005
#define HIGHEST_SHARE 0.45 /* of the rate: the usual frequencies stay under it */

enum {
  LONGEST_NOISE_PERIOD = 1 << 22,
  NOISE_SEED = 1
};

const TwName tw_stimulus_names[] = {
    {"sine", N_("Sine")},       {"two-tone", N_("Two tones")},    {"white", N_("White noise")},
    {"pink", N_("Pink noise")}, {"sweep", N_("Frequency sweep")}, {0}};

static gboolean choose_frequencies(TwStimulus *stimulus, GError **error) {
  static const double usual[][2] = {[TW_STIMULUS_SINE] = {1000},
                                    [TW_STIMULUS_TWO_TONE] = {60, 7000},
                                    [TW_STIMULUS_SWEEP] = {20, 20000}};
  double *frequencies = stimulus->frequencies, nyquist = stimulus->sample_rate / 2;
  for (int i = 0; i < 2; i++) {
    if (frequencies[i] == 0)
      frequencies[i] = usual[stimulus->kind][i] < nyquist ? usual[stimulus->kind][i]
                                                          : HIGHEST_SHARE * stimulus->sample_rate;
    if (frequencies[i] >= nyquist)
      return tw_fail(
          error, TW_ERROR_USAGE,
          _("%.10g Hz is not below half the rate, which is %.10g Hz. Lower it, or raise the rate."),
          frequencies[i], nyquist);
  }
  return frequencies[0] == 0 || frequencies[0] != frequencies[1] ||
         tw_fail(error, TW_ERROR_USAGE, _("The two frequencies must differ."));
}

/* In these fills, a gain of 1 makes the RMS of a full-scale sine. */
static void fill_tones(const TwStimulus *stimulus, float *samples, size_t count, double gain) {
  const double *frequencies = stimulus->frequencies;
  double amplitudes[] = {1, 0};
  for (int i = 0; i < 2 && stimulus->kind == TW_STIMULUS_TWO_TONE; i++)
    amplitudes[i] = frequencies[1 - i] >= TW_SMPTE_RATIO * frequencies[i] ? 4 : 1;
  TwWave waves[2];
  for (int i = 0; i < 2; i++)
    waves[i] = (TwWave){.shape = TW_WAVE_SINE,
                        .frequency = frequencies[i],
                        .amplitude = gain * amplitudes[i] / hypot(amplitudes[0], amplitudes[1])};
  tw_generator_fill(waves, G_N_ELEMENTS(waves), stimulus->sample_rate, 0, count, samples);
}

/* Equal time for each octave. It starts at a zero crossing and fades at its end, to make no click.
 */
static void fill_sweep(const TwStimulus *stimulus, float *samples, size_t count, double gain) {
  double growth = log(stimulus->frequencies[1] / stimulus->frequencies[0]) / count;
  double first = stimulus->frequencies[0] / stimulus->sample_rate;
  double fade = MIN(SWEEP_FADE_SECONDS * stimulus->sample_rate, count / 100.0);
  for (size_t n = 0; n < count; n++) {
    double turns = first * expm1(growth * n) / growth;
    double envelope = count - n < fade ? pow(sin(G_PI / 2 * (count - n) / fade), 2) : 1;
    samples[n] = (float)(gain * envelope * sin(2 * G_PI * (turns - floor(turns))));
  }
}

typedef struct {
  GRand *random;
  gboolean is_pink;
  double lowest_bin;
} Noise;

static double complex get_noise_bin(size_t bin, gpointer data) {
  const Noise *noise = data;
  double magnitude = bin == 0 || bin < noise->lowest_bin ? 0 : noise->is_pink ? 1 / sqrt(bin) : 1;
  return magnitude * cexp(I * g_rand_double_range(noise->random, 0, 2 * G_PI));
}

/* Exact magnitudes under random phases: its bands are flat without waiting for an average. */
static gboolean fill_noise(const TwStimulus *stimulus, float *samples, size_t count, double gain,
                           GCancellable *cancellable, GError **error) {
  size_t period = CLAMP(count, 4, LONGEST_NOISE_PERIOD);
  g_autoptr(GRand) random = g_rand_new_with_seed(NOISE_SEED);
  Noise noise = {.random = random, .is_pink = stimulus->kind == TW_STIMULUS_PINK};
  noise.lowest_bin = noise.is_pink ? period * MIN(LOWEST_PINK_HZ / stimulus->sample_rate, 0.01) : 0;
  g_autofree float *cycle =
      tw_real_inverse(period, get_noise_bin, &noise, "cpu", cancellable, error);
  if (!cycle)
    return FALSE;
  gain *= sqrt(period / (2 * tw_sum_squares(cycle, period)));
  for (size_t n = 0; n < count; n++)
    samples[n] = (float)(gain * cycle[n % period]);
  return TRUE;
}

static gboolean check_headroom(const TwStimulus *stimulus, const float *samples, size_t count,
                               GError **error) {
  float peak = 0;
  for (size_t n = 0; n < count; n++)
    peak = fmaxf(peak, fabsf(samples[n]));
  return peak <= 1 ||
         tw_fail(error, TW_ERROR_USAGE,
                 _("At an RMS level of %g dBFS this signal would clip. The most is %.1f dBFS."),
                 stimulus->level_db, floor(10 * (stimulus->level_db - 20 * log10(peak))) / 10);
}

float *tw_stimulus_make(const TwStimulus *stimulus, size_t *count, GCancellable *cancellable,
                        GError **error) {
  TwStimulus chosen = *stimulus;
  double length = round(chosen.duration * chosen.sample_rate), gain = exp10(chosen.level_db / 20);
  if (length < 1 || length > TW_MAX_STIMULUS_SAMPLES) {
    g_set_error(error, TW_ERROR, TW_ERROR_USAGE,
                _("Duration: at this rate it must be from %.3g to %.0f seconds."),
                1 / chosen.sample_rate, floor(TW_MAX_STIMULUS_SAMPLES / chosen.sample_rate));
    return NULL;
  }
  *count = (size_t)length;
  g_autofree float *samples =
      choose_frequencies(&chosen, error) ? tw_new(float, *count, error) : NULL;
  if (!samples)
    return NULL;
  if (chosen.kind == TW_STIMULUS_SINE || chosen.kind == TW_STIMULUS_TWO_TONE)
    fill_tones(&chosen, samples, *count, gain);
  else if (chosen.kind == TW_STIMULUS_SWEEP)
    fill_sweep(&chosen, samples, *count, gain);
  else if (!fill_noise(&chosen, samples, *count, gain, cancellable, error))
    return NULL;
  return check_headroom(&chosen, samples, *count, error) ? g_steal_pointer(&samples) : NULL;
}
