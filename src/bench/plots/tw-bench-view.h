#pragma once

#include "bench/tw-bench-report.h"

typedef enum {
  TW_METRIC_TIME,
  TW_METRIC_GFLOPS,
  TW_METRIC_ERROR,
  TW_N_METRICS,
} TwMetric;

extern const TwName tw_metric_names[TW_N_METRICS + 1];

/* What one picture of a benchmark shows: bars or a sweep, of one machine or of several laid over
 * each other. Reference-counted; once filled in it does not change, so any thread may draw it. */
typedef struct {
  GPtrArray *reports; /* all of the same sweep and workload, and none empty */
  gboolean with_transfers;
  gboolean shows_roofline;       /* in place of the bars or the sweep */
  gboolean shows_every_method;   /* of a sweep, at first */
  gboolean is_interactive;       /* so the legend also has the lines that are hidden */
  GStrv toggled;                 /* owned; see tw-bench-keys.h. May be NULL */
  TwMetric metric;               /* for a sweep */
  const TwBenchResult *baseline; /* for bars: a ranked result of the reports, or NULL */
} TwBenchView;

TwBenchView *tw_bench_view_new(void);
TwBenchView *tw_bench_view_ref(TwBenchView *view);
void tw_bench_view_unref(TwBenchView *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwBenchView, tw_bench_view_unref)

/* Without a baseline so far, the report's fastest result on the CPU becomes it. */
void tw_bench_view_add_report(TwBenchView *view, TwBenchReport *report);

/* What the picture shows, in sentences; they are drawn in it too. */
char *tw_bench_view_summarise(const TwBenchView *view);

/* The summary and the times of the bars, for those who cannot see them. */
char *tw_bench_view_describe(const TwBenchView *view);

/* Every figure of one result, a line each. */
char *tw_bench_result_explain(const TwBenchResult *result, gboolean with_transfers);

/* "This machine", or "Recorded on …". */
char *tw_bench_describe_machine(const TwBenchReport *report);
