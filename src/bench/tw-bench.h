#pragma once

#include "audio/tw-source.h"
#include "bench/tw-bench-report.h"

#define TW_BENCH_MAX_POINTS ((size_t)1 << 28) /* of input in one case */
#define TW_BENCH_MAX_REPEATS 1000
#define TW_BENCH_MIN_BUDGET 0.001
#define TW_BENCH_MAX_BUDGET 600.0
#define TW_BENCH_ALL_ALGORITHMS ((1u << TW_N_ALGORITHMS) - 1)

/* Each algorithm is run on each device, for each size and batch. Sizes or batches may be many, but
 * not both. */
typedef struct {
  TwWorkload workload;
  GArray *sizes;    /* size_t */
  GArray *batches;  /* size_t; if empty, as many as make up the points */
  size_t points;    /* or samples, in one case; 0 means 2^20 random ones, or up to 2^24 of audio */
  guint algorithms; /* a bit for each TwAlgorithm */
  GPtrArray *devices; /* TwBenchDevice */
  unsigned threads;   /* 0 means every core */

  TwSource *source; /* a spectrum's first channel, owned; NULL for random data */
  double overlap;   /* percent */
  TwAverage average;

  guint repeats;
  double budget;         /* seconds for one result; a call that would take longer is skipped */
  double (*clock)(void); /* seconds */
} TwBenchRequest;

/* Each function is optional, and is called in the thread that measures. */
typedef struct {
  /* The report has its description by now, and no results. */
  void (*begun)(const TwBenchReport *report, gpointer data);
  /* `step` is a sentence, such as "Planning Tuned on CUDA…". */
  void (*progress)(double fraction, const char *step, gpointer data);
  void (*measured)(TwBenchResult *result, gpointer data);
  gpointer data;
} TwBenchListener;

/* One transform by every algorithm, with no sizes or devices yet. */
TwBenchRequest *tw_bench_request_new(void);
void tw_bench_request_free(TwBenchRequest *request);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwBenchRequest, tw_bench_request_free)

/* Waits for any other measurement in the process to end, then measures. What a contender cannot do
 * becomes a skipped result, not a failure. `listener` may be NULL. */
TwBenchReport *tw_bench_run(const TwBenchRequest *request, const TwBenchListener *listener,
                            GCancellable *cancellable, GError **error);
