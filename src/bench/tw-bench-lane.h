#pragma once

#include "bench/tw-bench-task.h"
#include "bench/tw-bench.h"

/* One contender on its way through the cases of a benchmark. For each case: enter, warm up, run
 * while it wants to, and finish. */
typedef struct TwBenchLane TwBenchLane;

TwBenchLane *tw_bench_lane_new(const TwContender *contender, const TwBenchRequest *request,
                               GCancellable *cancellable);
void tw_bench_lane_free(TwBenchLane *lane);

const TwContender *tw_bench_lane_get_contender(const TwBenchLane *lane);

/* Plans for the case, unless it cannot be done or would not fit the budget. */
void tw_bench_lane_enter(TwBenchLane *lane, const TwBenchTaskSpec *spec);

/* Makes the first call, and checks its result. */
void tw_bench_lane_warm_up(TwBenchLane *lane, TwBenchTask *task);

gboolean tw_bench_lane_wants_run(const TwBenchLane *lane);
void tw_bench_lane_run(TwBenchLane *lane, TwBenchTask *task);

/* Skips the case for that reason. Any failure in the steps above does the same. */
void tw_bench_lane_skip(TwBenchLane *lane, const char *reason);

TwBenchResult *tw_bench_lane_finish(TwBenchLane *lane);

/* The case as one of `size` and `batch`, on random data. */
TwBenchTaskSpec tw_bench_describe_task(const TwBenchRequest *request, size_t size, size_t batch);
