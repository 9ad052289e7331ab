#include "ui/tw-band-filter.h"

#include <complex.h>
#include <math.h>

/* Left alone in silence, the state would decay into denormal numbers, which are very slow. */
#define NEGLIGIBLE 1e-60

/* The bilinear transform of (n2·s² + n1·s + n0) / ((s − pole)(s − conj(pole))). */
static void add_section(TwBandFilter *filter, double n2, double n1, double n0,
                        double complex pole) {
  double d1 = -2 * creal(pole), d0 = creal(pole * conj(pole)), scale = 1 / (1 + d1 + d0);
  filter->sections[filter->n_sections++] = (TwBiquad){
      .b0 = (n2 + n1 + n0) * scale,
      .b1 = 2 * (n0 - n2) * scale,
      .b2 = (n2 - n1 + n0) * scale,
      .a1 = 2 * (d0 - 1) * scale,
      .a2 = (1 - d1 + d0) * scale,
  };
}

TwBandFilter tw_band_filter_design(double low, double high) {
  TwBandFilter filter = {0};
  gboolean has_low = low > 0, has_high = high < 0.5;
  /* The analogue frequencies that the bilinear transform takes to the edges. */
  double from = has_low ? tan(G_PI * low) : 0, to = has_high ? tan(G_PI * high) : 0;
  for (int k = 0; k < TW_BAND_FILTER_ORDER / 2; k++) {
    double complex pole = cexp(I * G_PI * (0.5 + (k + 0.5) / TW_BAND_FILTER_ORDER));
    if (has_low && has_high) {
      /* The low-pass prototype's pole splits in two, one for each edge. */
      double complex middle = pole * (to - from) / 2, offset = csqrt(middle * middle - from * to);
      add_section(&filter, 0, to - from, 0, middle + offset);
      add_section(&filter, 0, to - from, 0, middle - offset);
    } else if (has_high) {
      add_section(&filter, 0, 0, to * to, pole * to);
    } else if (has_low) {
      add_section(&filter, 1, 0, 0, pole * from);
    }
  }
  return filter;
}

void tw_band_filter_run(TwBandFilter *filter, float *samples, gint64 count, int stride) {
  TwBiquad *end = filter->sections + filter->n_sections;
  for (gint64 i = 0; i < count; i++) {
    double value = samples[i * stride];
    for (TwBiquad *section = filter->sections; section < end; section++) {
      double input = value;
      value = section->b0 * input + section->state1;
      section->state1 = section->b1 * input - section->a1 * value + section->state2;
      section->state2 = section->b2 * input - section->a2 * value;
    }
    samples[i * stride] = (float)value;
  }
  for (TwBiquad *section = filter->sections; section < end; section++)
    if (fabs(section->state1) + fabs(section->state2) < NEGLIGIBLE)
      section->state1 = section->state2 = 0;
}
