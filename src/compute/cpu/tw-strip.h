#pragma once

#include "compute/tw-plan.h"

#define TW_MAX_RADIX 16
#define TW_MAX_STAGES 8

/* One round of butterflies. All along a strip, it joins `radix` DFTs of length `span` into one, or
 * splits one into as many. */
typedef struct {
  unsigned radix;
  size_t span;
  const TwComplex *twiddles; /* radix − 1 for each k below the span */
} TwStripStage;

/* A strip is as many neighbouring columns, or rows, of the grid as a vector has lanes. It is stored
 * as `length` vectors, with one column in each lane.
 *
 * This is a mixed-radix FFT of a strip, which transforms all its lanes at once. It works in place,
 * so either its input or its output is in digit-reversed order. */
typedef struct {
  size_t length;
  size_t pitch; /* vectors from one strip to the next */
  unsigned n_stages;
  TwStripStage stages[TW_MAX_STAGES]; /* by rising span; the first has no twiddles */
  const guint32 *offsets; /* for each digit-reversed position, its index times `stride` */
} TwStripFft;

/* About how many vector instructions it takes; infinity if a prime factor is above 13. */
double tw_strip_fft_cost(size_t length);

/* `stride` is the distance in floats between the points of one transform outside the strip. An
 * inverse differs only in that its offsets run backwards, and is not scaled. Free it with
 * g_free(). */
TwStripFft *tw_strip_fft_new(size_t length, size_t stride, gboolean inverse, GError **error);

/* A forward FFT with a stride of 1, for a caller that runs the first stage itself and so names its
 * radix. */
TwStripFft *tw_strip_fft_new_with_radix(size_t length, unsigned radix, GError **error);
