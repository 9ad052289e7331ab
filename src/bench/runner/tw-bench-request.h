#pragma once

#include "analysis/tw-settings.h"
#include "audio/tw-source.h"
#include "bench/runner/tw-bench-task.h"

#define TW_BENCH_MAX_REPEATS 1000
#define TW_BENCH_MIN_BUDGET 0.001
#define TW_BENCH_MAX_BUDGET 600.0

/* Each method is run on each device, for each size and batch. Sizes or batches may be many, but
 * not both. */
typedef struct {
  TwWorkload workload;
  GArray *sizes;   /* size_t */
  GArray *batches; /* size_t; if empty, as many as make up the points */
  size_t points;   /* or samples, in one case; 0 means 2^20 random ones, or up to 2^24 of audio */
  GPtrArray *methods; /* const TwBenchMethod, in the order shown */
  GPtrArray *kernels; /* TwKernelFile, each for the devices of its language */
  GPtrArray *devices; /* TwBenchDevice */
  unsigned threads;   /* 0 means every core */

  TwSource *source; /* owned. A spectrum takes its first channel, or random data if it is NULL */
  double overlap;   /* percent */
  TwAverage average;

  gboolean measures_limits; /* of each device, for the roofline */
  guint repeats;
  double budget;         /* seconds for one result; a call that would take longer is skipped */
  double (*clock)(void); /* seconds */
} TwBenchRequest;

/* One transform by every method, with no sizes or devices yet. */
TwBenchRequest *tw_bench_request_new(void);
void tw_bench_request_free(TwBenchRequest *request);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwBenchRequest, tw_bench_request_free)

/* Replaces its methods with that one. */
void tw_bench_request_use_only(TwBenchRequest *request, const TwBenchMethod *method);

/* Whether the work suits a person's kernel, and one of the devices speaks its language. */
gboolean tw_bench_request_check_kernel(const TwBenchRequest *request, const TwKernelFile *file,
                                       GError **error);

/* The TwContenders: each method and kernel on each device, and each peer once. */
GArray *tw_bench_request_list_contenders(const TwBenchRequest *request);

/* The request's work at that size and batch, on random data. A spectrum stands in for a redraw. */
TwBenchTaskSpec tw_bench_describe_task(const TwBenchRequest *request, size_t size, size_t batch);
