#include "analysis/tw-impulse-response.h"

#include "analysis/tw-real-inverse.h"
#include "base/tw-memory.h"

#include <math.h>

#define NOISE_COHERENCE 0.5 /* a bin under this is mostly noise, and is faded out */

enum {
  LEAD_IN_PARTS = 8 /* one such part of N comes before time zero */
};

static double get_delay_samples(const TwResponse *response) {
  return isnan(response->delay) ? 0 : response->delay * response->origin.sample_rate;
}

static double complex get_bin(size_t bin, gpointer data) {
  const TwResponse *response = data;
  if (isnan(response->gain_db[bin]))
    return 0;
  double fraction = remainder(get_delay_samples(response), 1);
  double phase = response->phase_deg[bin] * G_PI / 180 -
                 2 * G_PI * fraction * bin / response->origin.settings.size;
  return exp10(response->gain_db[bin] / 20) * fmin(response->coherence[bin] / NOISE_COHERENCE, 1) *
         cexp(I * phase);
}

float *tw_impulse_response_compute(const TwResponse *response, size_t *count,
                                   GCancellable *cancellable, GError **error) {
  const TwSettings *settings = &response->origin.settings;
  size_t size = settings->size;
  g_autofree float *circular =
      tw_real_inverse(size, get_bin, (gpointer)response, settings->backend, cancellable, error);
  if (!circular)
    return NULL;
  double delay = rint(get_delay_samples(response));
  size_t zero = delay < 0 ? size / LEAD_IN_PARTS : (size_t)delay;
  size_t lead_in = MIN(zero, size / LEAD_IN_PARTS);
  *count = zero - lead_in + size;
  float *samples = tw_new0(float, *count, error);
  for (size_t n = 0; samples && n < size; n++)
    samples[zero - lead_in + n] = circular[(n + size - lead_in) % size];
  return samples;
}
