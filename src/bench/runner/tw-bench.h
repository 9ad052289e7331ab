#pragma once

#include "bench/runner/tw-bench-request.h"
#include "bench/tw-bench-report.h"

/* Each function is optional, and is called in the thread that measures. */
typedef struct {
  /* The report has its description by now, and no results. */
  void (*begun)(const TwBenchReport *report, gpointer data);
  /* `step` is a sentence, such as "Planning Tuned on CUDA…". */
  void (*progress)(double fraction, const char *step, gpointer data);
  void (*measured)(TwBenchResult *result, gpointer data);
  gpointer data;
} TwBenchListener;

/* Waits for any other measurement in the process to end, then measures. What a contender cannot do
 * becomes a skipped result, not a failure. `listener` may be NULL. */
TwBenchReport *tw_bench_run(const TwBenchRequest *request, const TwBenchListener *listener,
                            GCancellable *cancellable, GError **error);
