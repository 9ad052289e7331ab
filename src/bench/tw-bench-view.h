#pragma once

#include "bench/tw-bench-report.h"
#include "plot/tw-picture.h"

typedef enum {
  TW_METRIC_TIME,
  TW_METRIC_GFLOPS,
  TW_METRIC_ERROR,
  TW_N_METRICS,
} TwMetric;

extern const TwName tw_metric_names[TW_N_METRICS + 1];

/* What tw_bench_view_export() can write, ending in NULL. */
extern const char *const tw_bench_extensions[];

/* One picture of a benchmark: bars or a sweep, of one machine or of several laid over each other.
 * Counted; once filled in it does not change, so any thread may draw it. */
typedef struct {
  GPtrArray *reports; /* all of the same sweep and workload, and none empty */
  gboolean with_transfers;
  TwMetric metric;               /* for a sweep */
  const TwBenchResult *baseline; /* for bars: a ranked result of the reports, or NULL */
} TwBenchView;

TwBenchView *tw_bench_view_new(void);
TwBenchView *tw_bench_view_ref(TwBenchView *view);
void tw_bench_view_unref(TwBenchView *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwBenchView, tw_bench_view_unref)

/* Without a baseline so far, the report's fastest result on the CPU becomes it. */
void tw_bench_view_add_report(TwBenchView *view, TwBenchReport *report);

/* A TwDrawFunc whose data is the view, which needs a report. */
void tw_bench_view_draw(cairo_t *cr, const TwTheme *theme, TwRect bounds, gpointer view);

/* The least height that shows it all at that width. */
double tw_bench_view_measure(const TwTheme *theme, double width, gpointer view);

/* The result drawn at a point, or NULL. */
const TwBenchResult *tw_bench_view_pick(const TwBenchView *view, const TwTheme *theme,
                                        TwRect bounds, double x, double y);

/* What the picture shows, in sentences; they are drawn in it too. */
char *tw_bench_view_summarise(const TwBenchView *view);

/* The summary and the times of the bars, for those who cannot see them. */
char *tw_bench_view_describe(const TwBenchView *view);

/* Every figure of one result, a line each. */
char *tw_bench_result_explain(const TwBenchResult *result);

/* The content of a file in the format that the extension of `path` names: the picture, or the first
 * report as ".csv" or ".json". */
GBytes *tw_bench_view_export(TwBenchView *view, const TwTheme *theme, const char *path,
                             GError **error);
