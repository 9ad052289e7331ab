#pragma once

#include "compute/tw-plan.h"

/* How many simple steps, such as butterflies, are worth waking a thread for. They take well under a
 * millisecond, so cancelling between ranges feels immediate. */
#define TW_RANGE_STEPS ((size_t)1 << 16)

/* The indices first to end − 1 of a loop: as much as one thread takes at a time. */
typedef struct {
  guint32 first, end;
  size_t worker; /* as in TwParallelFunc */
} TwRange;

typedef void (*TwRangeFunc)(TwRange range, gpointer data);

/* The part of tw_for_each_range() that is not inline. */
void tw_for_each_range_threaded(const TwRun *run, size_t count, size_t length, TwRangeFunc func,
                                gpointer data);

/* A parallel loop. Cuts the indices 0 to count − 1 into ranges of `length`, and calls `func` for
 * each on the run's threads. Once the run is cancelled, the remaining ranges are skipped. */
static inline void tw_for_each_range(const TwRun *run, size_t count, size_t length,
                                     TwRangeFunc func, gpointer data) {
  if (count <= length)
    func((TwRange){.end = count}, data);
  else
    tw_for_each_range_threaded(run, count, length, func, data);
}

/* The length of a range, if each index takes `steps` steps. */
static inline size_t tw_range_length(size_t steps) {
  return MAX(TW_RANGE_STEPS / steps, 1);
}
