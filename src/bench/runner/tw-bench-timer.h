#pragma once

#include "bench/runner/tw-bench-request.h"

/* Times one contender, case after case. For each case: prepare, warm up, run
 * while it wants to, and finish. */
typedef struct TwBenchTimer TwBenchTimer;

TwBenchTimer *tw_bench_timer_new(const TwContender *contender, const TwBenchRequest *request,
                                 GCancellable *cancellable);
void tw_bench_timer_free(TwBenchTimer *timer);

const TwContender *tw_bench_timer_get_contender(const TwBenchTimer *timer);

/* Plans for the case, unless it cannot be done or would not fit the budget. */
void tw_bench_timer_prepare(TwBenchTimer *timer, const TwBenchTaskSpec *spec);

/* Makes the first call, and checks its result. */
void tw_bench_timer_warm_up(TwBenchTimer *timer, TwBenchTask *task);

gboolean tw_bench_timer_wants_run(const TwBenchTimer *timer);
void tw_bench_timer_run(TwBenchTimer *timer, TwBenchTask *task);

/* Skips the case for that reason. Any failure in the steps above does the same. */
void tw_bench_timer_skip(TwBenchTimer *timer, const char *reason);

TwBenchResult *tw_bench_timer_finish(TwBenchTimer *timer);
