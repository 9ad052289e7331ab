#pragma once

#include "compute/tw-plan.h"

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

/* `runs` holds at least one TwBenchRun. */
TwBenchTimes tw_bench_runs_summarise(const GArray *runs);

/* Of a GArray of doubles, which it sorts. It interpolates between the two nearest. */
double tw_bench_quantile(GArray *values, double fraction);
