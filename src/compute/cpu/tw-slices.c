#include "compute/cpu/tw-slices.h"

#include "base/tw-parallel.h"
#include "compute/cpu/tw-float-mode.h"

typedef struct {
  GCancellable *cancellable;
  size_t count, slice;
  TwSliceFunc func;
  gpointer data;
  TwFloatMode mode; /* the caller's, so that a result does not depend on the thread */
} Slices;

static void run_slice(size_t task, unsigned worker, gpointer data) {
  const Slices *slices = data;
  if (g_cancellable_is_cancelled(slices->cancellable))
    return;
  size_t first = task * slices->slice;
  TwFloatMode own_mode = tw_float_mode_get();
  tw_float_mode_set(slices->mode);
  slices->func((TwSlice){first, MIN(first + slices->slice, slices->count), worker}, slices->data);
  tw_float_mode_set(own_mode);
}

void tw_slices_share(const TwRun *run, size_t count, size_t slice, TwSliceFunc func,
                     gpointer data) {
  Slices slices = {run->cancellable, count, slice, func, data, tw_float_mode_get()};
  tw_parallel_for(run->threads, tw_divide_up(count, slice), run_slice, &slices);
}
