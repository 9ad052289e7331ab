#pragma once

/* Complex vectors in the compiler's own vector types. This folder is built once for each
 * instruction set. The build defines TW_LANES, the floats in a vector, and TW_ISA, a suffix that
 * TW_PER_ISA() adds to each global name so that the builds can be linked together. */

#include "compute/tw-plan.h"

#if (TW_LANES == 8 && defined(__AVX__)) || (TW_LANES == 16 && defined(__AVX512F__))
#define TW_NATIVE_AVX
#include <immintrin.h>
#endif

#define TW_PER_ISA(name) G_PASTE(name##_, TW_ISA)

/* Counts that are constant once a function is inlined turn its loops into straight code, and its
 * arrays into registers. */
#define TW_INLINE static inline __attribute__((always_inline))
#ifdef __clang__
#define tw_unrolled_for _Pragma("clang loop unroll(full)") for
#else
#define tw_unrolled_for _Pragma("GCC unroll 16") for
#endif

typedef float TwFloats __attribute__((vector_size(TW_LANES * sizeof(float))));
typedef float TwUnalignedFloats
    __attribute__((vector_size(sizeof(TwFloats)), aligned(4), may_alias));

/* With real and imaginary parts apart, arithmetic needs no shuffles. */
typedef struct {
  TwFloats re, im;
} TwVector;

#define TW_FOUR_LANES(f, first) f((first)), f((first) + 1), f((first) + 2), f((first) + 3)
#if TW_LANES == 4
#define TW_EACH_LANE(f) TW_FOUR_LANES(f, 0)
#elif TW_LANES == 8
#define TW_EACH_LANE(f) TW_FOUR_LANES(f, 0), TW_FOUR_LANES(f, 4)
#else
#define TW_EACH_LANE(f)                                                                            \
  TW_FOUR_LANES(f, 0), TW_FOUR_LANES(f, 4), TW_FOUR_LANES(f, 8), TW_FOUR_LANES(f, 12)
#endif

/* Lane i of the result is lane source(i) of a and b laid end to end. A quad is four lanes, or 128
 * bits, and shuffles that stay within quads are the cheap ones. */
#define TW_SHUFFLE(a, b, source) __builtin_shufflevector(a, b, TW_EACH_LANE(source))
#define TW_EVENS(i) ((i) / 4 * 4 + (i) % 2 * 2 + (i) / 2 % 2 * TW_LANES)
#define TW_ODDS(i) (TW_EVENS(i) + 1)
#define TW_ZIP_LOW(i) ((i) / 4 * 4 + (i) / 2 % 2 + (i) % 2 * TW_LANES)
#define TW_ZIP_HIGH(i) (TW_ZIP_LOW(i) + 2)
#define TW_EVEN_QUADS(i) ((i) / 4 * 8 + (i) % 4)
#define TW_ODD_QUADS(i) (TW_EVEN_QUADS(i) + 4)
#define TW_REVERSED(i) (TW_LANES - 1 - (i))

TW_INLINE TwFloats tw_floats_load(const float *floats) {
  return *(const TwUnalignedFloats *)floats;
}

TW_INLINE void tw_floats_store(float *floats, TwFloats value) {
  *(TwUnalignedFloats *)floats = value;
}

TW_INLINE TwFloats tw_floats_reverse(TwFloats a) {
  return TW_SHUFFLE(a, a, TW_REVERSED);
}

TW_INLINE TwFloats tw_floats_max(TwFloats a, TwFloats b) {
#if defined(TW_NATIVE_AVX) && TW_LANES == 16
  return _mm512_max_ps(a, b);
#elif defined(TW_NATIVE_AVX)
  return _mm256_max_ps(a, b);
#else
  __auto_type is_a = a > b;
  return (TwFloats)((is_a & (typeof(is_a))a) | (~is_a & (typeof(is_a))b));
#endif
}

/* Turns TW_LANES rows into as many columns. */
TW_INLINE void tw_floats_transpose(TwFloats rows[TW_LANES]) {
  TwFloats next[TW_LANES];
  tw_unrolled_for (int round = 1; round < TW_LANES; round *= 2) {
    tw_unrolled_for (int i = 0; i < TW_LANES / 2; i++) {
      TwFloats a = rows[2 * i], b = rows[2 * i + 1];
      next[i] = round < 4 ? TW_SHUFFLE(a, b, TW_EVENS) : TW_SHUFFLE(a, b, TW_EVEN_QUADS);
      next[i + TW_LANES / 2] =
          round < 4 ? TW_SHUFFLE(a, b, TW_ODDS) : TW_SHUFFLE(a, b, TW_ODD_QUADS);
    }
    tw_unrolled_for (int i = 0; i < TW_LANES; i++)
      rows[i] = next[i];
  }
}

/* The empty asm makes GCC hold the vector in registers. Without it, GCC loads the vector again for
 * each instruction that uses it, and the butterflies are slower. */
TW_INLINE TwVector tw_vector_load(const TwVector *from) {
  TwVector a = *from;
#ifdef TW_NATIVE_AVX
  __asm__("" : "+v"(a.re), "+v"(a.im));
#endif
  return a;
}

/* Which of TW_LANES neighbouring points tw_vector_load_points() puts in a lane. They are out of
 * order, because it uses only cheap shuffles. tw_vector_store_points() undoes that. */
TW_INLINE size_t tw_point_in_lane(size_t lane) {
  return TW_EVENS(lane) / 2;
}

TW_INLINE TwVector tw_vector_load_points(const TwComplex *points) {
  TwFloats low = tw_floats_load(&points->re), high = tw_floats_load(&points[TW_LANES / 2].re);
  return (TwVector){TW_SHUFFLE(low, high, TW_EVENS), TW_SHUFFLE(low, high, TW_ODDS)};
}

TW_INLINE void tw_vector_store_points(TwComplex *points, TwVector a) {
  tw_floats_store(&points->re, TW_SHUFFLE(a.re, a.im, TW_ZIP_LOW));
  tw_floats_store(&points[TW_LANES / 2].re, TW_SHUFFLE(a.re, a.im, TW_ZIP_HIGH));
}

TW_INLINE TwVector tw_vector_add(TwVector a, TwVector b) {
  return (TwVector){a.re + b.re, a.im + b.im};
}

TW_INLINE TwVector tw_vector_subtract(TwVector a, TwVector b) {
  return (TwVector){a.re - b.re, a.im - b.im};
}

TW_INLINE TwVector tw_vector_scale(TwVector a, float factor) {
  return (TwVector){a.re * factor, a.im * factor};
}

TW_INLINE TwVector tw_vector_multiply(TwVector a, TwVector b) {
  return (TwVector){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

/* Multiplies every lane by the same number. */
TW_INLINE TwVector tw_vector_rotate(TwVector a, TwComplex b) {
  return (TwVector){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

TW_INLINE TwVector tw_vector_times_minus_i(TwVector a) {
  return (TwVector){a.im, -a.re};
}

TW_INLINE TwFloats tw_vector_power(TwVector a) {
  return a.re * a.re + a.im * a.im;
}
