#pragma once

#include "base/tw-cmplx.h"
#include "bench/kernel/tw-kernel-result.h"

/* The mistakes that leave the right numbers recognisable: their order, sign and scale. */

static inline double complex tw_kernel_widen(TwComplex point) {
  return CMPLX(point.re, point.im);
}

static inline double tw_kernel_power(double complex point) {
  return creal(point) * creal(point) + cimag(point) * cimag(point);
}

/* For each output, the bin whose right value lies within `slack` of it, or −1. */
gint32 *tw_kernel_match_bins(size_t size, const double complex *expected, const TwComplex *output,
                             double slack);

/* If one transform's output has such a pattern, this gives the result its diagnosis. */
gboolean tw_kernel_explain_pattern(size_t size, const TwComplex *input,
                                   const double complex *expected, const TwComplex *output,
                                   const gint32 *holds, TwKernelResult *result);
