#pragma once

#include <time.h>

/* Monotonic seconds. g_get_monotonic_time() stops at microseconds, too coarse for a transform. */
static inline double tw_clock_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
