#pragma once

#include "bench/tw-bench-report.h"
#include "document/tw-job.h"

/* A TwJobClass's `run`. It gives a GPtrArray of TwBenchReports: the one in a GFile, or with NULL
 * all that were recorded on an H100 and ship with Twiddle. */
gpointer tw_recordings_load(TwJob *job, gpointer file, GError **error);

/* The one that is most like that work. */
TwBenchReport *tw_recordings_find_nearest(const GPtrArray *recordings, TwWorkload workload,
                                          TwSweep sweep);
