#pragma once

#include "compute/tw-plan.h"

/* The powers of exp(−2πi/n), better known as twiddle factors. Each is one product, in double
 * precision, from two tables of about √n entries: as exact as a sine and a cosine once rounded to
 * float, and far quicker. Repeated multiplication would let the error grow with n. */
typedef struct {
  double re, im;
} TwRoot;

typedef struct {
  unsigned fine_bits;
  const TwRoot *coarse;
  TwRoot fine[];
} TwRoots;

/* Free it with g_free(). */
TwRoots *tw_roots_new(size_t n, GError **error);

/* `power` is below n. */
static inline TwComplex tw_roots_get(const TwRoots *roots, size_t power) {
  TwRoot a = roots->coarse[power >> roots->fine_bits];
  TwRoot b = roots->fine[power & (((size_t)1 << roots->fine_bits) - 1)];
  return (TwComplex){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

/* The first `count` powers for the spec's size, turning the other way for an inverse. */
TwComplex *tw_roots_tabulate(const TwPlanSpec *spec, size_t count, const TwRun *run,
                             GError **error);
