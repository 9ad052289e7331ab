#pragma once

#include "analysis/tw-settings.h"
#include "bench/tw-bench-result.h"
#include "compute/tw-plan.h"

/* The input, the room for output and the right answer of one case, shared by its contenders.
 *
 * Random input repeats after an odd number of transforms or frames. The reference is computed for
 * those few, and yet every number that a contender returns is checked. */
typedef struct TwBenchTask TwBenchTask;

typedef struct {
  TwBenchCase work;
  TwPlanSpec spec;    /* its algorithm does not matter */
  size_t hop;         /* for a spectrum */
  const float *audio; /* for a spectrum; NULL for random data */
  size_t audio_length;
  TwSource *source;    /* for a redraw */
  TwSettings settings; /* likewise */
} TwBenchTaskSpec;

TwBenchTask *tw_bench_task_new(const TwBenchTaskSpec *spec, GCancellable *cancellable,
                               GError **error);
void tw_bench_task_free(TwBenchTask *task);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwBenchTask, tw_bench_task_free)

guint64 tw_bench_task_get_input_bytes(const TwBenchTask *task);

/* Puts a spectrum's samples on the device, until the task is freed. Returns whether the work can
 * be done there both on resident samples and on uploaded ones. */
gboolean tw_bench_task_keep(TwBenchTask *task, TwDevice *device);

/* A redraw is usually on resident samples, and other work on uploaded ones. `is_other_way` asks for
 * the opposite, if tw_bench_task_keep() allows it. */
gboolean tw_bench_task_run(TwBenchTask *task, const TwPlan *plan, gboolean is_other_way,
                           const TwRun *run, GError **error);

/* Fills the output with NaN, so that no contender is credited with the answer of the last. */
gboolean tw_bench_task_clear_output(TwBenchTask *task, GError **error);

/* Whether there is a right answer that the plan had no part in. */
gboolean tw_bench_task_can_check(const TwBenchTask *task, const TwPlan *plan);

/* The relative L2 error of the output that the last run left. */
gboolean tw_bench_task_check_output(TwBenchTask *task, double *relative_error, GError **error);
