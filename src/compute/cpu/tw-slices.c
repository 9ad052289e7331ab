#include "compute/cpu/tw-slices.h"

#include "base/tw-parallel.h"
#include "compute/cpu/tw-denormals.h"

typedef struct {
  GCancellable *cancellable;
  size_t count, slice;
  TwSliceFunc func;
  gpointer data;
} Slices;

static void run_slice(size_t task, unsigned worker, gpointer data) {
  const Slices *slices = data;
  if (g_cancellable_is_cancelled(slices->cancellable))
    return;
  size_t first = task * slices->slice;
  TwFloatMode mode = tw_denormals_flush();
  slices->func((TwSlice){first, MIN(first + slices->slice, slices->count), worker}, slices->data);
  tw_denormals_restore(mode);
}

void tw_slices_share(const TwRun *run, size_t count, size_t slice, TwSliceFunc func,
                     gpointer data) {
  Slices slices = {run->cancellable, count, slice, func, data};
  tw_parallel_for(run->threads, tw_divide_up(count, slice), run_slice, &slices);
}
