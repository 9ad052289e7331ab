#pragma once

/* Many x86 processors take a hundred times longer over numbers below 1e-38, which the powers of a
 * fading note reach. That is −380 dB, so a thread treats them as zero while it transforms. */

typedef unsigned TwFloatMode;

#ifdef __SSE__
#include <pmmintrin.h>

static inline TwFloatMode tw_denormals_flush(void) {
  TwFloatMode mode = _mm_getcsr();
  _mm_setcsr(mode | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
  return mode;
}

static inline void tw_denormals_restore(TwFloatMode mode) {
  _mm_setcsr(mode);
}
#else
static inline TwFloatMode tw_denormals_flush(void) {
  return 0;
}

static inline void tw_denormals_restore(TwFloatMode mode) {
}
#endif
