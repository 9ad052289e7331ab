#include "bench/runner/tw-bench-runs.h"

#include "base/tw-number.h"

#include <math.h>

typedef enum {
  UPLOAD,
  COMPUTE,
  DOWNLOAD,
  TOTAL,
  WALL,
} Figure;

double tw_bench_quantile(GArray *values, double fraction) {
  g_array_sort(values, tw_number_compare);
  double rank = fraction * (values->len - 1);
  double below = g_array_index(values, double, (guint)floor(rank));
  double above = g_array_index(values, double, (guint)ceil(rank));
  return below + (above - below) * (rank - floor(rank));
}

static double quantile(const GArray *runs, Figure figure, double fraction) {
  g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(double));
  for (guint i = 0; i < runs->len; i++) {
    const TwBenchRun *run = &g_array_index(runs, TwBenchRun, i);
    TwTiming parts = run->parts;
    const double figures[] = {[UPLOAD] = parts.upload,
                              [COMPUTE] = parts.compute,
                              [DOWNLOAD] = parts.download,
                              [TOTAL] = parts.upload + parts.compute + parts.download,
                              [WALL] = run->wall};
    g_array_append_val(values, figures[figure]);
  }
  return tw_bench_quantile(values, fraction);
}

static TwSpread spread(const GArray *runs, Figure figure) {
  return (TwSpread){quantile(runs, figure, 0.25), quantile(runs, figure, 0.75)};
}

/* The sum of three medians is not the median of the sums, and may lie outside their quartiles. */
TwBenchTimes tw_bench_runs_summarise(const GArray *runs) {
  double upload = quantile(runs, UPLOAD, 0.5), download = quantile(runs, DOWNLOAD, 0.5);
  double compute = quantile(runs, COMPUTE, 0.5), transfers = quantile(runs, TOTAL, 0.5) - compute;
  double upload_share = upload + download > 0 ? upload / (upload + download) : 1;
  return (TwBenchTimes){.upload = transfers * upload_share,
                        .compute = compute,
                        .download = transfers * (1 - upload_share),
                        .compute_spread = spread(runs, COMPUTE),
                        .total_spread = spread(runs, TOTAL),
                        .wall = quantile(runs, WALL, 0.5),
                        .runs = runs->len};
}
