#pragma once

#include "bench/kernel/tw-kernel-result.h"
#include "bench/tw-contender.h"

#define TW_BENCH_MAX_POINTS ((size_t)1 << 28) /* of input in one case */

typedef enum {
  TW_WORKLOAD_TRANSFORM, /* one complex transform */
  TW_WORKLOAD_BATCH,     /* many, in one call */
  TW_WORKLOAD_SPECTRUM,  /* framing, window, transform and averaged power of real samples */
  TW_WORKLOAD_REDRAW,    /* the spectrum and the spectrogram of open audio, after a change of β */
  TW_N_WORKLOADS,
} TwWorkload;

extern const TwName tw_workload_names[TW_N_WORKLOADS + 1];

static inline gboolean tw_workload_has_frames(TwWorkload workload) {
  return workload == TW_WORKLOAD_SPECTRUM || workload == TW_WORKLOAD_REDRAW;
}

static inline gboolean tw_workload_has_batches(TwWorkload workload) {
  return workload == TW_WORKLOAD_BATCH || workload == TW_WORKLOAD_SPECTRUM;
}

/* One piece of work, which every contender does. */
typedef struct {
  TwWorkload workload;
  size_t size;
  size_t batch; /* transforms, or frames of a spectrum; for a redraw, those of every channel */
} TwBenchCase;

typedef enum {
  TW_PHASE_UPLOAD,
  TW_PHASE_COMPUTE,
  TW_PHASE_DOWNLOAD,
  TW_N_PHASES,
} TwPhase;

extern const TwName tw_phase_names[TW_N_PHASES + 1];

/* The most that a device was measured to do; all 0 if that is not known. */
typedef struct {
  double bandwidth; /* bytes read and written in a second */
  double flops;     /* in float32 */
  double launch;    /* seconds for one that does nothing; 0 on the CPU */
} TwDeviceLimits;

/* One contender's figures for one case: medians, in seconds a call. Reference-counted; immutable
 * once it is in a report. */
typedef struct {
  TwContender contender;
  TwBenchCase work;
  TwKernelResult *fault; /* of a person's kernel that is not right, which is then skipped */
  char *skipped;         /* why it was not run; if set, nothing below is */

  double plan;    /* planning and compilation */
  double warm_up; /* the first call, which no other figure includes */
  double upload, compute, download;
  TwSpread compute_spread, total_spread;
  double wall;       /* the same calls by the host's clock, as a check on the three parts */
  double overlapped; /* a call that is not split into parts, so that they may overlap */
  /* Such a call on samples that the device keeps, and on samples that must travel. Both are 0
   * unless it can keep them. The figures above are of the first for a redraw, else of the second.
   */
  double resident, uploaded;
  guint64 bytes; /* of input */
  guint64 runs;
  double error; /* relative L2, against double precision; not finite if there is no figure */
  gboolean is_wrong;

  guint launches, passes; /* in one call; 0 if they are not known */
  double operations;      /* in one call; 0 for the usual count */
  TwDeviceLimits limits;
} TwBenchResult;

gboolean tw_bench_case_equal(const TwBenchCase *a, const TwBenchCase *b);

TwBenchResult *tw_bench_result_new(const TwContender *contender, const TwBenchCase *work);
TwBenchResult *tw_bench_result_ref(TwBenchResult *result);
void tw_bench_result_unref(TwBenchResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwBenchResult, tw_bench_result_unref)

void tw_bench_result_set_times(TwBenchResult *result, const TwBenchTimes *times);

/* Whether it was run and is right. Nothing else may be ranked or serve as a baseline. */
gboolean tw_bench_result_is_ranked(const TwBenchResult *result);

double tw_bench_result_time(const TwBenchResult *result, gboolean with_transfers);
double tw_bench_phase_time(const TwBenchResult *result, TwPhase phase);
TwSpread tw_bench_result_spread(const TwBenchResult *result, gboolean with_transfers);

/* The time with the samples in the other place, or 0 if there is none, and a label for it. */
double tw_bench_result_other_time(const TwBenchResult *result);
const char *tw_bench_result_other_label(const TwBenchResult *result);

/* By the usual count of operations; a real frame counts as half a complex transform. */
double tw_bench_flops(TwAlgorithm algorithm, const TwBenchCase *work);
double tw_bench_result_flops(const TwBenchResult *result);
double tw_bench_result_gflops(const TwBenchResult *result, gboolean with_transfers);
