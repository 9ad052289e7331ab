#pragma once

/* Small DFTs in registers. Every size is a constant where they are used, so the compiler works out
 * the sines and cosines. */

#include "compute/cpu/tw-strip.h"
#include "compute/cpu/vector/tw-vector.h"

#include <math.h>

TW_INLINE TwComplex tw_constant_root(int power, int size) {
  return (TwComplex){cos(2 * G_PI * power / size), -sin(2 * G_PI * power / size)};
}

/* Multiplies by exp(−2πi·power/size), which is cheaper at whole eighths of a turn. */
TW_INLINE TwVector tw_butterfly_twiddle(TwVector a, int power, int size) {
  const float diagonal = G_SQRT2 / 2;
  if (power == 0)
    return a;
  if (8 * power == size)
    return (TwVector){(a.re + a.im) * diagonal, (a.im - a.re) * diagonal};
  if (4 * power == size)
    return tw_vector_times_minus_i(a);
  if (8 * power == 3 * size)
    return (TwVector){(a.im - a.re) * diagonal, (a.re + a.im) * -diagonal};
  return tw_vector_rotate(a, tw_constant_root(power, size));
}

TW_INLINE void tw_butterfly_2(TwVector *a, TwVector *b) {
  TwVector sum = tw_vector_add(*a, *b);
  *b = tw_vector_subtract(*a, *b);
  *a = sum;
}

TW_INLINE void tw_butterfly_4(TwVector *x) {
  tw_butterfly_2(&x[0], &x[2]);
  tw_butterfly_2(&x[1], &x[3]);
  TwVector odd_sum = x[1], even_difference = x[2], odd_difference = tw_vector_times_minus_i(x[3]);
  x[2] = tw_vector_subtract(x[0], odd_sum);
  x[0] = tw_vector_add(x[0], odd_sum);
  x[1] = tw_vector_add(even_difference, odd_difference);
  x[3] = tw_vector_subtract(even_difference, odd_difference);
}

/* Points n and size − n share a cosine, and their sines differ only in sign. So do the bins. */
TW_INLINE void tw_butterfly_odd(TwVector *x, int size) {
  TwVector first = x[0], sums[TW_MAX_RADIX / 2], differences[TW_MAX_RADIX / 2];
  tw_unrolled_for (int n = 1; n <= size / 2; n++) {
    sums[n] = tw_vector_add(x[n], x[size - n]);
    differences[n] = tw_vector_subtract(x[n], x[size - n]);
    x[0] = tw_vector_add(x[0], sums[n]);
  }
  tw_unrolled_for (int k = 1; k <= size / 2; k++) {
    TwVector even = first, odd = {0};
    tw_unrolled_for (int n = 1; n <= size / 2; n++) {
      TwComplex root = tw_constant_root(n * k, size);
      even = tw_vector_add(even, tw_vector_scale(sums[n], root.re));
      TwVector term = tw_vector_scale(differences[n], -root.im);
      odd = n == 1 ? term : tw_vector_add(odd, term);
    }
    odd = tw_vector_times_minus_i(odd);
    x[k] = tw_vector_add(even, odd);
    x[size - k] = tw_vector_subtract(even, odd);
  }
}

/* For 1, 2, 4 or an odd size. */
TW_INLINE void tw_butterfly(TwVector *x, int size) {
  if (size == 2)
    tw_butterfly_2(&x[0], &x[1]);
  else if (size == 4)
    tw_butterfly_4(x);
  else
    tw_butterfly_odd(x, size);
}
