#pragma once

#include "bench/tw-bench-report.h"

/* The work, such as "Batch of 16 transforms, N = 4096". A size or batch of 0 is left out. */
char *tw_bench_describe_case(const TwBenchCase *work);

/* One line on the machine, the threads and the date, and the audio if there was any. */
char *tw_bench_describe_origin(const TwBenchReport *report);

/* Why a result has no figures: the reason, or the verdict on a person's kernel. */
char *tw_bench_describe_skip(const TwBenchResult *result);

/* A report as text for people, with ratios to the peers and the crossovers. */
char *tw_bench_report_to_table(const TwBenchReport *report);
