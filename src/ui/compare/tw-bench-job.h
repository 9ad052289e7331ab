#pragma once

#include "bench/runner/tw-bench.h"
#include "document/tw-job.h"

/* A benchmark in a job slot, which tells the main thread of each step. */

/* One of these is set, and in the job's last update none. */
typedef struct {
  TwBenchReport *begun; /* with no results; the main thread may fill it */
  TwBenchResult *measured;
  char *step;
  double fraction; /* with the step */
} TwBenchUpdate;

void tw_bench_update_free(gpointer update);

/* A TwJobClass's `run`, for a TwBenchRequest. */
gpointer tw_bench_job_run(TwJob *job, gpointer request, GError **error);
