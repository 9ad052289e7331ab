#include "compute/cpu/tw-ranges.h"

#include "base/tw-parallel.h"

typedef struct {
  GCancellable *cancellable;
  size_t count, length;
  TwRangeFunc func;
  gpointer data;
} Loop;

static void run_range(size_t task, unsigned worker, gpointer data) {
  const Loop *loop = data;
  if (g_cancellable_is_cancelled(loop->cancellable))
    return;
  size_t first = task * loop->length;
  loop->func(
      (TwRange){.first = first, .end = MIN(first + loop->length, loop->count), .worker = worker},
      loop->data);
}

void tw_for_each_range_threaded(const TwRun *run, size_t count, size_t length, TwRangeFunc func,
                                gpointer data) {
  Loop loop = {.cancellable = run->cancellable,
               .count = count,
               .length = length,
               .func = func,
               .data = data};
  tw_parallel_for(run->threads, tw_divide_up(count, length), run_range, &loop);
}
