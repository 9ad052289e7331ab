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

/* A DFT of first × second points is two rounds of butterflies. This is one of the first round, on
 * the points `column`, column + second and so on. Once all are done, a butterfly on the `second`
 * vectors from between[row · second] gives the bins `row`, row + first and so on. */
TW_INLINE void tw_butterfly_column(TwVector *x, int column, int first, int second,
                                   TwVector *between) {
  tw_butterfly(x, first);
  tw_unrolled_for (int k = 0; k < first; k++)
    between[k * second + column] = tw_butterfly_twiddle(x[k], k * column, first * second);
}

/* Both rounds, for a power of two up to 16. */
TW_INLINE void tw_butterfly_whole(TwVector *x, int size) {
  const int first = MIN(size, 4), second = size / first;
  TwVector between[TW_MAX_RADIX], points[4];
  tw_unrolled_for (int column = 0; column < second; column++) {
    tw_unrolled_for (int n = 0; n < first; n++)
      points[n] = x[n * second + column];
    tw_butterfly_column(points, column, first, second, between);
  }
  tw_unrolled_for (int row = 0; row < first; row++) {
    tw_butterfly(between + row * second, second);
    tw_unrolled_for (int k = 0; k < second; k++)
      x[row + k * first] = between[row * second + k];
  }
}

/* The DFT of `size` real points, a power of two, by the split radix. Bins k and size − k are
 * conjugates, so it gives one of each pair, in the order of tw_real_butterfly_bin(). It leaves the
 * sums of the even and of the odd points in x[0] and x[1]; from those come bins 0 and size/2. */
TW_INLINE void tw_real_butterfly(TwFloats *x, int size, TwVector *bins) {
  tw_unrolled_for (int round = 0; round < __builtin_ctz(size) - 1; round++) {
    const int quarter = size >> (round + 2);
    TwVector *odd = bins + size / 2 - 2 * quarter;
    tw_unrolled_for (int n = 0; n < quarter; n++) {
      TwFloats a = x[n], b = x[n + quarter], c = x[n + 2 * quarter], d = x[n + 3 * quarter];
      x[n] = a + c;
      x[n + quarter] = b + d;
      odd[n] = tw_butterfly_twiddle((TwVector){a - c, d - b}, n, 4 * quarter);
    }
    tw_butterfly_whole(odd, quarter);
  }
}

/* For 16 points: 1, 5, 9, 13, then 2, 10, then 4, and last 8. */
static inline size_t tw_real_butterfly_bin(size_t size, size_t index) {
  size_t step = 1;
  for (; size >= 4 && index >= size / 4; size /= 2, step *= 2)
    index -= size / 4;
  return step * (4 * index + 1);
}
