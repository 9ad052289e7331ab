#pragma once

/* Complex vectors in the compiler's own vector types. This folder is built once for each
 * instruction set. The build defines TW_LANES, the floats in a vector, and TW_ISA, a suffix that
 * TW_PER_ISA() adds to each global name so that the builds can be linked together. */

#include "compute/tw-plan.h"

#if (TW_LANES == 8 && defined(__AVX__)) || (TW_LANES == 16 && defined(__AVX512F__))
#define TW_NATIVE_AVX
#endif

#define TW_PER_ISA(name) G_PASTE(name##_, TW_ISA)

/* Counts that are constant once a function is inlined turn its loops into straight code, and its
 * arrays into registers. */
#if defined(TW_KEEP_LOOPS)
#define TW_INLINE static inline
#define tw_unrolled_for for
#elif defined(__clang__)
#define TW_INLINE static inline __attribute__((always_inline))
#define tw_unrolled_for _Pragma("clang loop unroll(full)") for
#else
#define TW_INLINE static inline __attribute__((always_inline))
#define tw_unrolled_for _Pragma("GCC unroll 32") for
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
#define TW_SHUFFLE_BOTH(a, b, source)                                                              \
  ((TwVector){TW_SHUFFLE((a).re, (b).re, source), TW_SHUFFLE((a).im, (b).im, source)})
#define TW_QUADS (TW_LANES / 4)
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

/* Of `count` vectors: deals the even lanes, or quads, to the first half and the odd ones to the
 * second, as often as it takes to transpose them. */
TW_INLINE void tw_vectors_deal(TwVector *rows, int count, gboolean by_quads) {
  TwVector next[TW_LANES];
  tw_unrolled_for (int round = 1; round < count; round *= 2) {
    tw_unrolled_for (int i = 0; i < count / 2; i++) {
      TwVector a = rows[2 * i], b = rows[2 * i + 1];
      next[i] = by_quads ? TW_SHUFFLE_BOTH(a, b, TW_EVEN_QUADS) : TW_SHUFFLE_BOTH(a, b, TW_EVENS);
      next[i + count / 2] =
          by_quads ? TW_SHUFFLE_BOTH(a, b, TW_ODD_QUADS) : TW_SHUFFLE_BOTH(a, b, TW_ODDS);
    }
    tw_unrolled_for (int i = 0; i < count; i++)
      rows[i] = next[i];
  }
}

/* Half a transposition: of four vectors, within each quad. */
TW_INLINE void tw_vectors_transpose_in_quads(TwVector rows[4]) {
  tw_vectors_deal(rows, 4, FALSE);
}

/* The other half: of TW_QUADS vectors, with whole quads as their elements. */
TW_INLINE void tw_vectors_transpose_quads(TwVector rows[TW_QUADS]) {
  tw_vectors_deal(rows, TW_QUADS, TRUE);
}

/* Turns TW_LANES rows into as many columns. */
TW_INLINE void tw_vectors_transpose(TwVector rows[TW_LANES]) {
  TwVector quads[TW_QUADS];
  tw_unrolled_for (int first = 0; first < TW_LANES; first += 4)
    tw_vectors_transpose_in_quads(rows + first);
  tw_unrolled_for (int i = 0; i < 4; i++) {
    tw_unrolled_for (int quad = 0; quad < TW_QUADS; quad++)
      quads[quad] = rows[4 * quad + i];
    tw_vectors_transpose_quads(quads);
    tw_unrolled_for (int quad = 0; quad < TW_QUADS; quad++)
      rows[4 * quad + i] = quads[quad];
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

/* A transposition of vectors whose points are in that order. */
TW_INLINE void tw_vectors_transpose_points(TwVector rows[TW_LANES]) {
  TwVector by_lane[TW_LANES];
  tw_unrolled_for (size_t lane = 0; lane < TW_LANES; lane++)
    by_lane[lane] = rows[tw_point_in_lane(lane)];
  tw_vectors_transpose(by_lane);
  tw_unrolled_for (size_t lane = 0; lane < TW_LANES; lane++)
    rows[tw_point_in_lane(lane)] = by_lane[lane];
}

/* Half the points from each place. */
TW_INLINE TwVector tw_vector_load_halves(const TwComplex *first, const TwComplex *second) {
  TwFloats low = tw_floats_load(&first->re), high = tw_floats_load(&second->re);
  return (TwVector){TW_SHUFFLE(low, high, TW_EVENS), TW_SHUFFLE(low, high, TW_ODDS)};
}

TW_INLINE void tw_vector_store_halves(TwComplex *first, TwComplex *second, TwVector a) {
  tw_floats_store(&first->re, TW_SHUFFLE(a.re, a.im, TW_ZIP_LOW));
  tw_floats_store(&second->re, TW_SHUFFLE(a.re, a.im, TW_ZIP_HIGH));
}

TW_INLINE TwVector tw_vector_load_points(const TwComplex *points) {
  return tw_vector_load_halves(points, points + TW_LANES / 2);
}

TW_INLINE void tw_vector_store_points(TwComplex *points, TwVector a) {
  tw_vector_store_halves(points, points + TW_LANES / 2, a);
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
