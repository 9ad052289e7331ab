#include "bench/runner/tw-kernel-timer.h"

#include "base/tw-activity.h"
#include "base/tw-number.h"

#include <glib/gi18n.h>

struct TwKernelTimer {
  const TwBenchRequest *request;
  TwKernelWorker *worker;
  size_t hung_size; /* 0 unless it has timed out */
};

TwKernelTimer *tw_kernel_timer_new(const TwContender *contender, const TwBenchRequest *request) {
  TwKernelTimer *self = g_new0(TwKernelTimer, 1);
  guint index = 0;
  while (!g_str_equal(((TwKernelFile *)request->kernels->pdata[index])->name,
                      contender->method->label))
    index++;
  self->request = request;
  self->worker = tw_kernel_worker_new(request->kernels->pdata[index], contender->device->id);
  return self;
}

void tw_kernel_timer_free(TwKernelTimer *self) {
  tw_kernel_worker_free(self->worker);
  g_free(self);
}

static TwKernelResult *check(const TwKernelTimer *self, const TwBenchCase *work,
                             GCancellable *cancellable, GError **error) {
  const TwBenchRequest *request = self->request;
  TwKernelTrial trial = {.size = work->size,
                         .batch = work->batch,
                         .repeats = request->repeats,
                         .budget = request->budget,
                         .timeout = MAX(TW_KERNEL_USUAL_TIMEOUT_S, 4 * request->budget)};
  for (guint stamp = 0; tw_activity_wait_for_quiet(&stamp, cancellable, error);) {
    TwKernelResult *found = tw_kernel_check(self->worker, &trial, cancellable, error);
    if (!found || found->verdict != TW_VERDICT_RIGHT || tw_activity_was_quiet(stamp))
      return found;
    g_free(found);
  }
  return NULL;
}

static char *describe_slowness(const TwKernelTimer *self, const TwKernelResult *found) {
  g_autofree char *time = tw_number_format_duration(found->times.compute);
  g_autofree char *budget = tw_number_format_duration(self->request->budget);
  return g_strdup_printf(_("It is right, but a batch of %zu takes %s, and the time budget is %s."),
                         found->batch, time, budget);
}

void tw_kernel_timer_measure(TwKernelTimer *self, TwBenchResult *result,
                             GCancellable *cancellable) {
  if (self->hung_size) {
    result->skipped = g_strdup_printf(_("It timed out at N = %zu."), self->hung_size);
    return;
  }
  g_autoptr(GError) error = NULL;
  g_autofree TwKernelResult *found = check(self, &result->work, cancellable, &error);
  if (!found) {
    result->skipped = g_strdup(error->message);
  } else if (found->verdict != TW_VERDICT_RIGHT) {
    self->hung_size = found->verdict == TW_VERDICT_TIMEOUT ? found->size : 0;
    result->skipped = g_strdup(found->message);
    result->fault = g_steal_pointer(&found);
  } else if (found->batch != result->work.batch) {
    result->skipped = describe_slowness(self, found);
  } else {
    tw_bench_result_set_times(result, &found->times);
    result->plan = found->compile;
    result->warm_up = found->warm_up;
    result->overlapped = found->times.wall;
    result->bytes = found->size * found->batch * sizeof(TwComplex);
    result->error = found->error;
    result->launches = result->passes = found->shape.launches;
    result->operations = found->shape.operations * found->batch;
  }
}
