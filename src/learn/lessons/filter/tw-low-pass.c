#include "learn/lessons/filter/tw-low-pass.h"

#include "compute/tw-window.h"
#include "learn/tw-lesson-math.h"

/* Kaiser's own formulas, which he fitted to many designs. */
static double beta_for(double attenuation) {
  return attenuation > 50 ? 0.1102 * (attenuation - 8.7)
                          : 0.5842 * pow(attenuation - 21, 0.4) + 0.07886 * (attenuation - 21);
}

static double order_for(double width, double attenuation) {
  return (attenuation - 7.95) / (2.285 * 2 * G_PI * width);
}

TwLowPass *tw_low_pass_new(double cutoff, double width, double attenuation) {
  size_t half = ceil(order_for(width, attenuation) / 2), n_taps = 2 * half + 1;
  TwLowPass *filter = g_malloc(sizeof *filter + n_taps * sizeof *filter->taps);
  filter->n_taps = n_taps;
  filter->beta = beta_for(attenuation);
  tw_window_fill_double(&(TwWindow){.kind = TW_WINDOW_KAISER, .beta = filter->beta}, n_taps,
                        filter->taps);
  for (size_t m = 0; m < n_taps; m++) {
    double offset = (double)m - half;
    filter->taps[m] *= m == half ? 2 * cutoff : sin(2 * G_PI * cutoff * offset) / (G_PI * offset);
  }
  return filter;
}

double tw_low_pass_get_level(const TwLowPass *filter, double frequency) {
  return tw_amplitude_level(
      cabs(tw_sum_at(filter->taps, filter->n_taps, frequency * filter->n_taps)));
}

double tw_low_pass_apply(const TwLowPass *filter, const float complex *samples) {
  double sum = 0;
  for (size_t m = 0; m < filter->n_taps; m++)
    sum += filter->taps[m] * crealf(*(samples - m));
  return sum;
}
