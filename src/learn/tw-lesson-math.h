#pragma once

#include <complex.h>
#include <gio/gio.h>
#include <math.h>

/* Lessons count frequency in cycles a frame, so that bin k is frequency k. */

/* exp(2πi·turns). Whole turns are removed first, which keeps large arguments accurate. */
static inline double complex tw_turn(double turns) {
  double angle = 2 * G_PI * (turns - round(turns));
  return cos(angle) + I * sin(angle);
}

static inline double tw_squared_magnitude(double complex z) {
  return creal(z) * creal(z) + cimag(z) * cimag(z);
}

/* The level of an amplitude, 1 being 0 dB. Silence reads −300. */
static inline double tw_amplitude_level(double amplitude) {
  return 20 * log10(MAX(amplitude, 1e-15));
}

/* The DFT's sum at any frequency, term by term. */
double complex tw_sum_at(const double *samples, size_t count, double frequency);

/* The DFT, by the compute layer, of `count` points followed by zeros up to `size`. */
float complex *tw_lesson_transform(const float complex *points, size_t count, size_t size,
                                   gboolean inverse, GCancellable *cancellable, GError **error);
