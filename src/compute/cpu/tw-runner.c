#include "compute/cpu/tw-runner.h"

#include "base/tw-clock.h"
#include "base/tw-float-mode.h"
#include "base/tw-memory.h"
#include "base/tw-parallel.h"
#include "compute/cpu/tw-ranges.h"
#include "compute/tw-backend.h"

/* A task is consecutive frames, or transforms, that one thread takes. It needs TASK_FLOPS
 * operations to be worth waking that thread. Each thread gets several tasks, in case another
 * program slows one core. */
#define TASK_FLOPS 4e6
enum {
  TASKS_PER_THREAD = 8
};

/* One call of a method gets about this much work, so that cancelling between calls is prompt. A
 * long transform looks out for cancellation itself. */
#define CALL_FLOPS 6e7
enum {
  MIN_CALL_FRAMES = 16
};

enum {
  CACHE_LINE = 64,
  STACK_SCRATCH_SIZE = 24576
};

/* From this size on, scratch memory for every thread would cost too much. */
#define HUGE_SIZE ((size_t)1 << 20)

/* The memory that one task works in. Idle ones form a list. */
typedef struct Workspace Workspace;
struct Workspace {
  Workspace *next;
  double *totals; /* a row, for a group that takes several calls of the method */
  float *partial; /* a row, from one of those calls */
  _Alignas(CACHE_LINE) char scratch[];
};

struct TwRunner {
  TwCpuMethod *method;
  size_t row_length; /* 0 if there is no reduction */
  size_t least_task_frames;
  size_t frames_per_call;         /* of the method, at most */
  gboolean is_long;               /* one transform is work enough for all the threads */
  _Atomic size_t workspace_bytes; /* idle or not */
  GMutex mutex;
  Workspace *idle;
};

/* One call of tw_runner_transform() or tw_runner_power(), cut into equal tasks. */
typedef struct Call Call;
struct Call {
  TwRunner *runner;
  const TwPlanSpec *spec;
  void (*work)(const Call *call, size_t task, Workspace *workspace);
  size_t n_frames, n_tasks;
  TwRun method_run;
  GError *_Atomic error;

  const TwComplex *in;
  TwComplex *out;

  const TwFrames *frames;
  float *rows;
  float *carried_rows; /* for each task but the first, its part of a group that began earlier */
};

TwRunner *tw_runner_new(TwCpuMethod *method, const TwPlanSpec *spec) {
  double flops = tw_algorithm_flops(spec->algorithm, spec->size);
  TwRunner *runner = g_new0(TwRunner, 1);
  runner->method = method;
  runner->row_length =
      spec->reduction == TW_REDUCTION_NONE ? 0 : tw_row_length(spec->size, spec->reduction);
  runner->least_task_frames = MAX(TASK_FLOPS / flops, 1);
  runner->is_long = flops >= CALL_FLOPS;
  runner->frames_per_call = CLAMP(CALL_FLOPS / flops, MIN_CALL_FRAMES, TW_METHOD_MAX_FRAMES);
  /* An even number, since a method may take its frames in pairs. */
  runner->frames_per_call -= runner->frames_per_call % 2;
  g_mutex_init(&runner->mutex);
  return runner;
}

TwCpuMethod *tw_runner_get_method(const TwRunner *runner) {
  return runner->method;
}

void tw_runner_free(gpointer data) {
  TwRunner *runner = data;
  for (Workspace *next; runner->idle; runner->idle = next) {
    next = runner->idle->next;
    g_free(runner->idle);
  }
  g_mutex_clear(&runner->mutex);
  tw_cpu_method_free(runner->method);
  g_free(runner);
}

size_t tw_runner_count_scratch(gpointer runner) {
  return ((TwRunner *)runner)->workspace_bytes;
}

static Workspace *take_workspace(TwRunner *runner, GError **error) {
  g_mutex_lock(&runner->mutex);
  Workspace *workspace = runner->idle;
  if (workspace)
    runner->idle = workspace->next;
  g_mutex_unlock(&runner->mutex);
  if (workspace)
    return workspace;

  size_t scratch_size = tw_divide_up(runner->method->scratch_size, CACHE_LINE) * CACHE_LINE;
  size_t rows_size = runner->row_length * (sizeof(double) + sizeof(float));
  workspace = tw_alloc(1, sizeof *workspace + scratch_size + rows_size, error);
  if (workspace) {
    runner->workspace_bytes += scratch_size + rows_size;
    workspace->totals = (double *)(workspace->scratch + scratch_size);
    workspace->partial = (float *)(workspace->totals + runner->row_length);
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
  return call->method_run.cancellable && g_cancellable_is_cancelled(call->method_run.cancellable);
}

static size_t task_start(const Call *call, size_t task) {
  /* The first and the last need no division, so a call of one task makes none. */
  if (task == 0)
    return 0;
  return task == call->n_tasks ? call->n_frames : task * call->n_frames / call->n_tasks;
}

static void run_task(size_t task, unsigned worker, gpointer data) {
  Call *call = data;
  GError *error = NULL;
  Workspace *workspace = take_workspace(call->runner, &error);
  if (!workspace) {
    tw_parallel_keep_error(&call->error, error);
    return;
  }
  call->work(call, task, workspace);
  return_workspace(call->runner, workspace);
}

/* Sets the number of tasks. Threads take whole frames, unless those are huge, or long and few: then
 * there is one task, and the method divides each frame among the threads. */
static void divide(Call *call, const TwRun *run) {
  call->method_run = *run;
  call->n_tasks = 1;
  size_t n_threads = tw_parallel_workers(run->threads, TW_MAX_THREADS);
  if (n_threads == 1 || call->spec->size >= HUGE_SIZE ||
      (call->runner->is_long && call->n_frames < 4 * n_threads))
    return;
  size_t most = call->n_frames / call->runner->least_task_frames;
  if (most > 1) {
    n_threads = MIN(n_threads, most);
    call->n_tasks = n_threads * MIN(most / n_threads, TASKS_PER_THREAD);
    call->method_run.threads = 1;
  }
}

static gboolean run_tasks(Call *call, const TwRun *run, GError **error) {
  if (call->n_tasks == 1)
    run_task(0, 0, call);
  else
    tw_parallel_for(run->threads, call->n_tasks, run_task, call);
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

static void transform_task(const Call *call, size_t task, Workspace *workspace) {
  const TwCpuMethod *method = call->runner->method;
  size_t size = call->spec->size, end = task_start(call, task + 1);
  size_t step = method->transform_batch ? call->runner->frames_per_call : 1;
  for (size_t i = task_start(call, task); i < end && !is_cancelled(call); i += step) {
    const TwComplex *in = call->in + i * size;
    TwComplex *out = call->out + i * size;
    if (method->transform_batch)
      method->transform_batch(method, in, out, MIN(step, end - i), workspace->scratch);
    else
      method->transform(method, in, out, workspace->scratch, &call->method_run);
  }
}

static gboolean transform_batch(const TwPlan *plan, const TwComplex *in, TwComplex *out,
                                size_t batch, const TwRun *run, GError **error) {
  Call call = {.runner = plan->state,
               .spec = &plan->spec,
               .work = transform_task,
               .n_frames = batch,
               .in = in,
               .out = out};
  divide(&call, run);
  return run_tasks(&call, run, error);
}

/* One small transform takes a fraction of a microsecond, so it goes straight to the method. */
gboolean tw_runner_transform(const TwPlan *plan, const TwComplex *in, TwComplex *out, size_t batch,
                             const TwRun *run, GError **error) {
  const TwCpuMethod *method = tw_runner_get_method(plan->state);
  _Alignas(CACHE_LINE) char scratch[STACK_SCRATCH_SIZE];
  double start = start_timing(run);
  if (batch == 1 && method->scratch_size <= sizeof scratch)
    method->transform(method, in, out, scratch, run);
  else if (!transform_batch(plan, in, out, batch, run, error))
    return FALSE;
  return finish(run, start, error);
}

static size_t count_maxima(const Call *call) {
  return tw_row_count_maxima(call->spec->size, call->spec->reduction);
}

static void call_method(const Call *call, size_t first, size_t end, float *row,
                        Workspace *workspace) {
  const TwCpuMethod *method = call->runner->method;
  size_t hop = call->frames->hop;
  TwFrames frames = {
      .samples = call->frames->samples + first * hop, .hop = hop, .n_frames = end - first};
  method->power(method, &frames, row, workspace->scratch, &call->method_run);
}

typedef struct {
  const Workspace *workspace;
  size_t n_maxima;
  gboolean is_first;
  float *row; /* NULL until the group's last call */
} Accumulation;

static void accumulate(TwRange bins, gpointer data) {
  Accumulation job = *(const Accumulation *)data;
  double *totals = job.workspace->totals;
  const float *partial = job.workspace->partial;
  size_t first_sum = CLAMP(job.n_maxima, bins.first, bins.end);
  for (size_t k = bins.first; k < first_sum; k++)
    totals[k] = job.is_first ? partial[k] : MAX(totals[k], partial[k]);
  for (size_t k = first_sum; k < bins.end; k++)
    totals[k] = job.is_first ? partial[k] : totals[k] + partial[k];
  for (size_t k = bins.first; job.row && k < bins.end; k++)
    job.row[k] = totals[k];
}

/* Reduces frames first to end − 1, all of one group. */
static void reduce_frames(const Call *call, size_t first, size_t end, float *row,
                          Workspace *workspace) {
  size_t frames_per_call = call->runner->frames_per_call;
  if (end - first <= frames_per_call) {
    call_method(call, first, end, row, workspace);
    return;
  }
  for (size_t frame = first; frame < end && !is_cancelled(call); frame += frames_per_call) {
    gboolean is_last = frame + frames_per_call >= end;
    call_method(call, frame, is_last ? end : frame + frames_per_call, workspace->partial,
                workspace);
    Accumulation job = {.workspace = workspace,
                        .n_maxima = count_maxima(call),
                        .is_first = frame == first,
                        .row = is_last ? row : NULL};
    tw_for_each_range(&call->method_run, call->runner->row_length, TW_RANGE_STEPS, accumulate,
                      &job);
  }
}

static gboolean begins_group(const TwFrames *frames, size_t group, size_t frame) {
  return frame == tw_frames_group_start(frames, group);
}

static void power_task(const Call *call, size_t task, Workspace *workspace) {
  size_t row_length = call->runner->row_length;
  size_t first = task_start(call, task), task_end = task_start(call, task + 1);
  TwFloatMode mode = tw_float_mode_get();
  tw_float_mode_set(mode | TW_FLUSH_DENORMALS);
  for (size_t group = tw_frames_group_of(call->frames, first);
       first < task_end && !is_cancelled(call); group++) {
    size_t end = MIN(call->frames->group_ends[group], task_end);
    float *row = begins_group(call->frames, group, first)
                     ? call->rows + group * row_length
                     : call->carried_rows + (task - 1) * row_length;
    reduce_frames(call, first, end, row, workspace);
    first = end;
  }
  tw_float_mode_set(mode);
}

/* In order, so that the result does not depend on which thread finished first. */
static void merge_carried_rows(const Call *call) {
  size_t row_length = call->runner->row_length, n_maxima = count_maxima(call);
  for (size_t task = 1; task < call->n_tasks; task++) {
    size_t first = task_start(call, task), group = tw_frames_group_of(call->frames, first);
    if (begins_group(call->frames, group, first))
      continue;
    float *row = call->rows + group * row_length;
    const float *carried = call->carried_rows + (task - 1) * row_length;
    for (size_t k = 0; k < n_maxima; k++)
      row[k] = MAX(row[k], carried[k]);
    for (size_t k = n_maxima; k < row_length; k++)
      row[k] += carried[k];
  }
}

gboolean tw_runner_power(const TwPlan *plan, const TwFrames *frames, float *rows, const TwRun *run,
                         GError **error) {
  double start = start_timing(run);
  Call call = {.runner = plan->state,
               .spec = &plan->spec,
               .work = power_task,
               .n_frames = frames->n_frames,
               .frames = frames,
               .rows = rows};
  divide(&call, run);
  g_autofree float *carried_rows = NULL;
  if (call.n_tasks > 1) {
    call.carried_rows = carried_rows =
        tw_new(float, (call.n_tasks - 1) * call.runner->row_length, error);
    if (!carried_rows)
      return FALSE;
  }
  if (!run_tasks(&call, run, error))
    return FALSE;
  if (!is_cancelled(&call))
    merge_carried_rows(&call);
  return finish(run, start, error);
}
