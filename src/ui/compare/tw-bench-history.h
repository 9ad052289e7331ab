#pragma once

#include "bench/runner/tw-bench.h"

/* The latest benchmarks of this machine. It runs one at a time in a worker, and its report fills
 * as the results arrive. */
typedef struct TwBenchHistory TwBenchHistory;

/* Called on the main thread. */
typedef struct {
  void (*changed)(gpointer owner); /* there are more results, or the run is over */
  void (*progress)(gpointer owner, double fraction, const char *step);
  void (*failed)(gpointer owner, const GError *error);
} TwBenchHistoryListener;

TwBenchHistory *tw_bench_history_new(const TwBenchHistoryListener *listener, gpointer owner);
void tw_bench_history_free(TwBenchHistory *self);

/* Takes over the request, and cancels any run before it. */
void tw_bench_history_run(TwBenchHistory *self, TwBenchRequest *request);
void tw_bench_history_cancel(TwBenchHistory *self);
gboolean tw_bench_history_is_running(const TwBenchHistory *self);

/* The TwBenchReports, the newest first. */
const GPtrArray *tw_bench_history_get_reports(const TwBenchHistory *self);

/* Cancels the run, and drops the results of people's own kernels. */
void tw_bench_history_forget_kernels(TwBenchHistory *self);
