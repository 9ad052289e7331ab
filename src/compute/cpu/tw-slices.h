#pragma once

#include "compute/tw-plan.h"

/* Simple steps, such as butterflies, that are worth waking a thread for. They take well under a
 * millisecond, so cancelling between slices feels immediate. */
#define TW_SLICE_STEPS ((size_t)1 << 16)

typedef struct {
  guint32 first, end;
  size_t worker; /* as in TwParallelFunc */
} TwSlice;

typedef void (*TwSliceFunc)(TwSlice slice, gpointer data);

void tw_slices_share(const TwRun *run, size_t count, size_t slice, TwSliceFunc func, gpointer data);

/* Covers 0 to count − 1 in slices on the run's threads, and skips the rest once it is cancelled. */
static inline void tw_slices_run(const TwRun *run, size_t count, size_t slice, TwSliceFunc func,
                                 gpointer data) {
  if (count <= slice)
    func((TwSlice){.end = count}, data);
  else
    tw_slices_share(run, count, slice, func, data);
}

/* How many items of `steps` steps each make a slice. */
static inline size_t tw_slice_length(size_t steps) {
  return MAX(TW_SLICE_STEPS / steps, 1);
}
