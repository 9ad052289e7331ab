#pragma once

/* Apart from tw-vector.h, because <immintrin.h> takes longer to parse than most of this folder's
 * files take to compile. */

#include "compute/cpu/vector/tw-vector.h"

#ifdef TW_NATIVE_AVX
#include <immintrin.h>
#endif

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
