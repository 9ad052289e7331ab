#pragma once

/* Many x86 processors take a hundred times longer over numbers below 1e-38, which the powers of a
 * fading note reach. That is −380 dB, so a thread treats them as zero while it computes powers. */

typedef unsigned TwFloatMode;

#ifdef __SSE__
#include <pmmintrin.h>

#define TW_FLUSH_DENORMALS (_MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON)

static inline TwFloatMode tw_float_mode_get(void) {
  return _mm_getcsr();
}

static inline void tw_float_mode_set(TwFloatMode mode) {
  _mm_setcsr(mode);
}
#else
#define TW_FLUSH_DENORMALS 0

static inline TwFloatMode tw_float_mode_get(void) {
  return 0;
}

static inline void tw_float_mode_set(TwFloatMode mode) {
}
#endif
