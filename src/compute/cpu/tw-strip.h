#pragma once

#include "compute/tw-plan.h"

#define TW_MAX_RADIX 16
#define TW_MAX_PASSES 8

/* Joins `radix` DFTs of length `span` into one, all along a strip, or splits one likewise. */
typedef struct {
  unsigned radix;
  size_t span;
  const TwComplex *twiddles; /* radix − 1 for each k below the span */
} TwPass;

/* A mixed-radix FFT of a strip: `length` vectors, in which each lane is a transform of its own.
 * It works in place, so one end of it is in digit-reversed order. */
typedef struct {
  size_t length;
  size_t pitch; /* vectors from one strip to the next */
  unsigned n_passes;
  TwPass passes[TW_MAX_PASSES]; /* by rising span; the first has no twiddles */
  const guint32 *offsets; /* for each place at the digit-reversed end, its index times the stride */
} TwStripFft;

/* About how many vector instructions it takes; infinity if a prime factor is above 13. */
double tw_strip_fft_cost(size_t length);

/* Free it with g_free(). An inverse only has its indices negated, and is unscaled. */
TwStripFft *tw_strip_fft_new(size_t length, size_t stride, gboolean inverse, GError **error);
