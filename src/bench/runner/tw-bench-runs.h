#pragma once

#include "compute/tw-plan.h"

#define TW_BENCH_SHORTEST_RUN_S 1e-3 /* a run repeats its call until it lasts this long */
#define TW_BENCH_FEWEST_RUNS 3       /* for a median, even if they overrun the budget a little */

/* The lower and upper quartile of the runs. */
typedef struct {
  double low, high;
} TwSpread;

/* One timed run, in seconds a call. */
typedef struct {
  TwTiming parts;
  double wall;
} TwBenchRun;

/* What several runs come to. `compute` is the median of its runs, and so is the sum of the three
 * parts: upload and download share what lies between, in the proportion of their own medians. */
typedef struct {
  double upload, compute, download;
  TwSpread compute_spread, total_spread;
  double wall;
  guint64 runs;
} TwBenchTimes;

/* Whether another run is due after `n_runs` that took `spent` seconds. */
static inline gboolean tw_bench_runs_want_more(guint n_runs, guint repeats, double spent,
                                               double budget) {
  return n_runs < repeats &&
         spent < budget * (n_runs < TW_BENCH_FEWEST_RUNS ? TW_BENCH_FEWEST_RUNS : 1);
}

/* `runs` holds at least one TwBenchRun. */
TwBenchTimes tw_bench_runs_summarise(const GArray *runs);

/* Of a GArray of doubles, which it sorts. It interpolates between the two nearest. */
double tw_bench_quantile(GArray *values, double fraction);
