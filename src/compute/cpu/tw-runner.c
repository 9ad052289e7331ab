#include "compute/cpu/tw-runner.h"

#include "base/tw-clock.h"
#include "base/tw-memory.h"
#include "base/tw-parallel.h"
#include "compute/cpu/tw-float-mode.h"
#include "compute/cpu/tw-slices.h"
#include "compute/tw-backend.h"

#include <stdatomic.h>

/* A share is worth a thread from SHARE_FLOPS on. A thread gets several, in case another program
 * slows one core. */
#define SHARE_FLOPS 4e6
enum {
  SHARES_PER_THREAD = 8
};

/* A stretch is the frames of one kernel call: short enough to cancel after. Long transforms look
 * out for that themselves. */
#define STRETCH_FLOPS 6e7
enum {
  MIN_STRETCH = 16
};

enum {
  CACHE_LINE = 64,
  STACK_SCRATCH_SIZE = 24576
};

/* From this size on, scratch memory for every thread would cost too much. */
#define HUGE_SIZE ((size_t)1 << 20)

typedef struct Workspace Workspace;
struct Workspace {
  Workspace *next;
  double *totals; /* a row, for a group that takes several kernel calls */
  float *partial; /* a row, from one of those calls */
  _Alignas(CACHE_LINE) char scratch[];
};

struct TwRunner {
  TwKernel *kernel;
  size_t n_bins;         /* 0 for a complex output */
  size_t share, stretch; /* in frames */
  gboolean is_long;      /* one transform is work enough for all the threads */
  GMutex mutex;
  Workspace *idle;
};

/* One call. Its frames, or transforms, are cut into equal shares. */
typedef struct Call Call;
struct Call {
  TwRunner *runner;
  const TwPlanSpec *spec;
  void (*work)(const Call *call, size_t share, Workspace *workspace);
  size_t n_frames, n_shares;
  TwRun kernel_run;
  GError *_Atomic error;

  const TwComplex *in;
  TwComplex *out;

  const TwFrames *frames;
  float *rows;
  float *carried_rows; /* for each share but the first, its part of a group that began earlier */
};

TwRunner *tw_runner_new(TwKernel *kernel, const TwPlanSpec *spec) {
  double flops = tw_algorithm_flops(spec->algorithm, spec->size);
  TwRunner *runner = g_new0(TwRunner, 1);
  runner->kernel = kernel;
  runner->n_bins = spec->reduction == TW_REDUCTION_NONE ? 0 : tw_bin_count(spec->size);
  runner->share = MAX(SHARE_FLOPS / flops, 1);
  runner->is_long = flops >= STRETCH_FLOPS;
  runner->stretch = CLAMP(STRETCH_FLOPS / flops, MIN_STRETCH, TW_KERNEL_MAX_FRAMES);
  runner->stretch -= runner->stretch % 2; /* a kernel may take its frames in pairs */
  g_mutex_init(&runner->mutex);
  return runner;
}

TwKernel *tw_runner_get_kernel(const TwRunner *runner) {
  return runner->kernel;
}

void tw_runner_free(gpointer data) {
  TwRunner *runner = data;
  for (Workspace *next; runner->idle; runner->idle = next) {
    next = runner->idle->next;
    g_free(runner->idle);
  }
  g_mutex_clear(&runner->mutex);
  tw_kernel_free(runner->kernel);
  g_free(runner);
}

static Workspace *take_workspace(TwRunner *runner, GError **error) {
  g_mutex_lock(&runner->mutex);
  Workspace *workspace = runner->idle;
  if (workspace)
    runner->idle = workspace->next;
  g_mutex_unlock(&runner->mutex);
  if (workspace)
    return workspace;

  size_t scratch_size = tw_divide_up(runner->kernel->scratch_size, CACHE_LINE) * CACHE_LINE;
  size_t rows_size = runner->n_bins * (sizeof(double) + sizeof(float));
  workspace = tw_alloc(1, sizeof *workspace + scratch_size + rows_size, error);
  if (workspace) {
    workspace->totals = (double *)(workspace->scratch + scratch_size);
    workspace->partial = (float *)(workspace->totals + runner->n_bins);
  }
  return workspace;
}

static void return_workspace(TwRunner *runner, Workspace *workspace) {
  g_mutex_lock(&runner->mutex);
  workspace->next = runner->idle;
  runner->idle = workspace;
  g_mutex_unlock(&runner->mutex);
}

static gboolean is_cancelled(const Call *call) {
  return call->kernel_run.cancellable && g_cancellable_is_cancelled(call->kernel_run.cancellable);
}

static size_t share_start(const Call *call, size_t share) {
  return share == call->n_shares ? call->n_frames
         : share                 ? share * call->n_frames / call->n_shares
                                 : 0;
}

static void run_share(size_t share, unsigned worker, gpointer data) {
  Call *call = data;
  GError *error = NULL, *none = NULL;
  Workspace *workspace = take_workspace(call->runner, &error);
  if (!workspace) {
    if (!atomic_compare_exchange_strong(&call->error, &none, error))
      g_error_free(error);
    return;
  }
  call->work(call, share, workspace);
  return_workspace(call->runner, workspace);
}

/* Threads take whole frames, unless those are huge, or long and few: then they share each one. */
static void divide(Call *call, const TwRun *run) {
  call->kernel_run = *run;
  call->n_shares = 1;
  size_t n_threads = tw_parallel_workers(run->threads, TW_MAX_THREADS);
  if (n_threads == 1 || call->spec->size >= HUGE_SIZE ||
      (call->runner->is_long && call->n_frames < 4 * n_threads))
    return;
  size_t most = call->n_frames / call->runner->share;
  if (most > 1) {
    n_threads = MIN(n_threads, most);
    call->n_shares = n_threads * MIN(most / n_threads, SHARES_PER_THREAD);
    call->kernel_run.threads = 1;
  }
}

static gboolean run_shares(Call *call, const TwRun *run, GError **error) {
  if (call->n_shares == 1)
    run_share(0, 0, call);
  else
    tw_parallel_for(run->threads, call->n_shares, run_share, call);
  if (!call->error)
    return TRUE;
  g_propagate_error(error, call->error);
  return FALSE;
}

static double start_timing(const TwRun *run) {
  return run->timing ? tw_clock_now() : 0;
}

static gboolean finish(const TwRun *run, double start, GError **error) {
  if (run->timing)
    run->timing->compute = tw_clock_now() - start;
  return !run->cancellable || !g_cancellable_set_error_if_cancelled(run->cancellable, error);
}

static void transform_share(const Call *call, size_t share, Workspace *workspace) {
  const TwKernel *kernel = call->runner->kernel;
  size_t size = call->spec->size, end = share_start(call, share + 1);
  for (size_t i = share_start(call, share); i < end && !is_cancelled(call); i++)
    kernel->transform(kernel, call->in + i * size, call->out + i * size, workspace->scratch,
                      &call->kernel_run);
}

static gboolean transform_batch(const TwPlan *plan, const TwComplex *in, TwComplex *out,
                                size_t batch, const TwRun *run, GError **error) {
  Call call = {plan->state, &plan->spec, transform_share, batch, .in = in, .out = out};
  divide(&call, run);
  return run_shares(&call, run, error);
}

/* One small transform takes a fraction of a microsecond, so it goes straight to the kernel. */
gboolean tw_runner_transform(const TwPlan *plan, const TwComplex *in, TwComplex *out, size_t batch,
                             const TwRun *run, GError **error) {
  const TwKernel *kernel = tw_runner_get_kernel(plan->state);
  _Alignas(CACHE_LINE) char scratch[STACK_SCRATCH_SIZE];
  double start = start_timing(run);
  if (batch == 1 && kernel->scratch_size <= sizeof scratch)
    kernel->transform(kernel, in, out, scratch, run);
  else if (!transform_batch(plan, in, out, batch, run, error))
    return FALSE;
  return finish(run, start, error);
}

static gboolean is_sum(const Call *call) {
  return call->spec->reduction == TW_REDUCTION_POWER_SUM;
}

static void reduce_stretch(const Call *call, size_t first, size_t end, float *row,
                           Workspace *workspace) {
  const TwKernel *kernel = call->runner->kernel;
  size_t hop = call->frames->hop;
  TwFrames frames = {
      .samples = call->frames->samples + first * hop, .hop = hop, .n_frames = end - first};
  kernel->power(kernel, &frames, row, workspace->scratch, &call->kernel_run);
}

typedef struct {
  const Workspace *workspace;
  gboolean is_sum, is_first;
  float *row; /* NULL until the last stretch */
} Accumulation;

static void accumulate(TwSlice bins, gpointer data) {
  Accumulation job = *(const Accumulation *)data;
  double *totals = job.workspace->totals;
  const float *partial = job.workspace->partial;
  for (size_t k = bins.first; k < bins.end; k++) {
    double before = job.is_first ? 0 : totals[k];
    totals[k] = job.is_sum ? before + partial[k] : MAX(before, partial[k]);
  }
  for (size_t k = bins.first; job.row && k < bins.end; k++)
    job.row[k] = totals[k];
}

/* Reduces frames first to end − 1, all of one group. */
static void reduce_frames(const Call *call, size_t first, size_t end, float *row,
                          Workspace *workspace) {
  size_t stretch = call->runner->stretch;
  if (end - first <= stretch) {
    reduce_stretch(call, first, end, row, workspace);
    return;
  }
  for (size_t frame = first; frame < end && !is_cancelled(call); frame += stretch) {
    gboolean is_last = frame + stretch >= end;
    reduce_stretch(call, frame, is_last ? end : frame + stretch, workspace->partial, workspace);
    Accumulation job = {workspace, is_sum(call), frame == first, is_last ? row : NULL};
    tw_slices_run(&call->kernel_run, call->runner->n_bins, TW_SLICE_STEPS, accumulate, &job);
  }
}

static gboolean begins_group(const TwFrames *frames, size_t group, size_t frame) {
  return frame == tw_frames_group_start(frames, group);
}

static void power_share(const Call *call, size_t share, Workspace *workspace) {
  size_t n_bins = call->runner->n_bins;
  size_t first = share_start(call, share), share_end = share_start(call, share + 1);
  TwFloatMode mode = tw_float_mode_get();
  tw_float_mode_set(mode | TW_FLUSH_DENORMALS);
  for (size_t group = tw_frames_group_of(call->frames, first);
       first < share_end && !is_cancelled(call); group++) {
    size_t end = MIN(call->frames->group_ends[group], share_end);
    float *row = begins_group(call->frames, group, first)
                     ? call->rows + group * n_bins
                     : call->carried_rows + (share - 1) * n_bins;
    reduce_frames(call, first, end, row, workspace);
    first = end;
  }
  tw_float_mode_set(mode);
}

/* In order, so that the result does not depend on which thread finished first. */
static void merge_carried_rows(const Call *call) {
  size_t n_bins = call->runner->n_bins;
  for (size_t share = 1; share < call->n_shares; share++) {
    size_t first = share_start(call, share), group = tw_frames_group_of(call->frames, first);
    if (begins_group(call->frames, group, first))
      continue;
    float *row = call->rows + group * n_bins;
    const float *carried = call->carried_rows + (share - 1) * n_bins;
    for (size_t k = 0; k < n_bins; k++)
      row[k] = is_sum(call) ? row[k] + carried[k] : MAX(row[k], carried[k]);
  }
}

gboolean tw_runner_power(const TwPlan *plan, const TwFrames *frames, float *rows, const TwRun *run,
                         GError **error) {
  double start = start_timing(run);
  Call call = {plan->state,      &plan->spec,      power_share,
               frames->n_frames, .frames = frames, .rows = rows};
  divide(&call, run);
  g_autofree float *carried_rows = NULL;
  if (call.n_shares > 1) {
    call.carried_rows = carried_rows =
        tw_new(float, (call.n_shares - 1) * call.runner->n_bins, error);
    if (!carried_rows)
      return FALSE;
  }
  if (!run_shares(&call, run, error))
    return FALSE;
  if (!is_cancelled(&call))
    merge_carried_rows(&call);
  return finish(run, start, error);
}
