#pragma once

#include "bench/tw-bench-report.h"

#include <gio/gio.h>

/* docs/benchmark-reference.md describes every member. */
#define TW_BENCH_FORMAT "twiddle-benchmark"
#define TW_BENCH_FORMAT_VERSION 2 /* the newest; a file carries the oldest that can hold it */

/* The figures that JSON and CSV store as they stand in a TwBenchResult. Ends with an empty row. */
typedef struct {
  const char *key;
  size_t offset; /* of a double */
} TwBenchTimeField;

extern const TwBenchTimeField tw_bench_time_fields[];

GBytes *tw_bench_report_to_json(const TwBenchReport *report);
GBytes *tw_bench_report_to_csv(const TwBenchReport *report);

/* Refuses with TW_ERROR_FILE whatever is missing, of the wrong type or out of range; members that
 * it does not know are passed over. `name` names the file in messages. */
TwBenchReport *tw_bench_report_from_json(GBytes *json, const char *name, GError **error);
TwBenchReport *tw_bench_report_load(GFile *file, GCancellable *cancellable, GError **error);
