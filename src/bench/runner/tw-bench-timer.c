#include "bench/runner/tw-bench-timer.h"

#include "analysis/tw-residence.h"
#include "base/tw-activity.h"
#include "base/tw-error.h"
#include "base/tw-number.h"
#include "bench/runner/tw-kernel-timer.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_CALLS_IN_RUN 100000
#define CLOCK_MATTERS_S 10e-6       /* reading the clock lengthens a call shorter than this */
#define SLOWEST_FLOPS 5e8           /* assumed of a contender until it has been timed */
#define TRIAL_FRACTION (1.0 / 8)    /* of the budget, for a trial that a forecast is drawn from */
#define TRUSTED_FRACTION (1.0 / 64) /* a shorter call is mostly overhead */
#define MAX_TRIALS 8
#define MAX_REASON_BYTES 2000
/* Squaring doubles an error, and the window and the sums add theirs. */
#define SPECTRUM_TOLERANCE 1e-5
#define PEER_LENIENCE 4 /* peers never promised our tolerances */

struct TwBenchTimer {
  TwContender contender;
  const TwBenchRequest *request;
  GCancellable *cancellable;

  double flops_per_second;
  gboolean rate_is_trusted;

  TwKernelTimer *kernel; /* for a person's kernel, which it times all at once */
  TwPlan *plan;
  double plan_time;
  TwResidence *residence; /* for a redraw on a device that keeps audio */

  TwBenchResult *result;
  guint calls_in_run;
  gboolean has_other_way, is_on_other_way; /* see tw_bench_task_run() */
  double spent;
  GArray *runs;                   /* TwBenchRun */
  GArray *overlapped, *other_way; /* seconds a call, from some of the runs */
};

TwBenchTimer *tw_bench_timer_new(const TwContender *contender, const TwBenchRequest *request,
                                 GCancellable *cancellable) {
  TwBenchTimer *self = g_new0(TwBenchTimer, 1);
  self->contender = *contender;
  self->request = request;
  self->cancellable = cancellable;
  self->flops_per_second = SLOWEST_FLOPS;
  self->runs = g_array_new(FALSE, FALSE, sizeof(TwBenchRun));
  self->overlapped = g_array_new(FALSE, FALSE, sizeof(double));
  self->other_way = g_array_new(FALSE, FALSE, sizeof(double));
  if (contender->method->is_kernel)
    self->kernel = tw_kernel_timer_new(contender, request);
  return self;
}

void tw_bench_timer_free(TwBenchTimer *self) {
  g_clear_pointer(&self->plan, tw_plan_unref);
  g_clear_pointer(&self->residence, tw_residence_free);
  g_clear_pointer(&self->result, tw_bench_result_unref);
  g_clear_pointer(&self->kernel, tw_kernel_timer_free);
  g_array_unref(self->runs);
  g_array_unref(self->overlapped);
  g_array_unref(self->other_way);
  g_free(self);
}

const TwContender *tw_bench_timer_get_contender(const TwBenchTimer *self) {
  return &self->contender;
}

void tw_bench_timer_skip(TwBenchTimer *self, const char *reason) {
  /* A compiler's log can be longer than a saved file may hold, and in any encoding. */
  if (!self->result->skipped && !self->result->runs)
    self->result->skipped = g_utf8_make_valid(reason, (gssize)strnlen(reason, MAX_REASON_BYTES));
}

/* Times `n_calls` in a row, again and again until no other job of ours has run meanwhile. `parts`,
 * if not NULL, gets the device's own times for upload, compute and download. Both results are
 * seconds a call. */
static gboolean time_calls(const TwBenchTimer *self, TwBenchTask *task, guint n_calls, double *wall,
                           TwTiming *parts, GError **error) {
  TwTiming call = {0}, sum = {0};
  TwRun run = {.cancellable = self->cancellable,
               .threads = self->request->threads,
               .timing = parts ? &call : NULL};
  guint stamp = 0;
  do {
    if (!tw_activity_wait_for_quiet(&stamp, self->cancellable, error))
      return FALSE;
    sum = (TwTiming){0};
    double start = self->request->clock();
    for (guint i = 0; i < n_calls; i++) {
      if (!tw_bench_task_run(task, self->plan, self->is_on_other_way, &run, error))
        return FALSE;
      sum.upload += call.upload;
      sum.compute += call.compute;
      sum.download += call.download;
    }
    *wall = (self->request->clock() - start) / n_calls;
  } while (!tw_activity_was_quiet(stamp));
  if (parts)
    *parts = (TwTiming){sum.upload / n_calls, sum.compute / n_calls, sum.download / n_calls,
                        call.launches, call.passes};
  return TRUE;
}

static gboolean plan_for(TwBenchTimer *self, const TwBenchTaskSpec *task, GError **error) {
  if (self->plan && self->plan->spec.size == task->work.size)
    return TRUE;
  g_clear_pointer(&self->plan, tw_plan_unref);
  TwDevice *device = self->contender.device->handle;
  guint stamp = 0;
  if (!tw_activity_wait_for_quiet(&stamp, self->cancellable, error) ||
      !tw_device_open(device, error))
    return FALSE;
  double start = self->request->clock();
  self->plan = tw_contender_plan(&self->contender, &task->spec, self->cancellable, error);
  self->plan_time = self->request->clock() - start;
  return self->plan != NULL;
}

static double forecast(const TwBenchTimer *self, const TwBenchCase *work) {
  return tw_bench_flops(self->contender.method->algorithm, work) / self->flops_per_second;
}

static void learn_rate(TwBenchTimer *self, const TwBenchCase *work, double seconds) {
  self->flops_per_second = tw_bench_flops(self->contender.method->algorithm, work) / seconds;
  self->rate_is_trusted = seconds >= self->request->budget * TRUSTED_FRACTION;
}

/* Times a part of the case: fewer transforms, or else a smaller one. */
static gboolean run_trial(TwBenchTimer *self, TwBenchCase work, GError **error) {
  double allowed = self->request->budget * TRIAL_FRACTION;
  work.batch = MAX((size_t)(work.batch * allowed / forecast(self, &work)), 1);
  while (work.size > 1 && forecast(self, &work) > allowed)
    work.size = (size_t)1 << (g_bit_storage(work.size - 1) - 1);

  TwBenchTaskSpec spec = tw_bench_describe_task(self->request, work.size, work.batch);
  g_autoptr(TwBenchTask) task = tw_bench_task_new(&spec, self->cancellable, error);
  double cold = 0, warm = 0;
  if (!task || !plan_for(self, &spec, error) || !time_calls(self, task, 1, &cold, NULL, error) ||
      !time_calls(self, task, 1, &warm, NULL, error))
    return FALSE;
  learn_rate(self, &spec.work, MIN(cold, warm));
  return TRUE;
}

static gboolean check_budget(TwBenchTimer *self, const TwBenchCase *work, GError **error) {
  double budget = self->request->budget;
  for (int n_trials = 0; forecast(self, work) > budget; n_trials++) {
    if (self->rate_is_trusted || n_trials == MAX_TRIALS) {
      g_autofree char *needed = tw_number_format_duration(forecast(self, work));
      g_autofree char *allowed = tw_number_format_duration(budget);
      return tw_fail(error, TW_ERROR_USAGE,
                     _("One run would take about %s, and the time budget is %s."), needed, allowed);
    }
    if (!run_trial(self, *work, error))
      return FALSE;
  }
  return TRUE;
}

/* A redraw's audio is open already, so its one upload counts as planning. */
static gboolean keep_audio(TwBenchTimer *self, const TwBenchTaskSpec *spec, GError **error) {
  TwDevice *device = self->contender.device->handle;
  if (!spec->source || !tw_backend_can_keep(device->backend))
    return TRUE;
  g_autoptr(TwKeptAudio) kept = tw_residence_find_audio(spec->source, device->id);
  if (kept)
    return TRUE;
  double start = self->request->clock();
  g_clear_pointer(&self->residence, tw_residence_free);
  self->residence =
      tw_residence_new_on(spec->source, device, self->request->threads, self->cancellable, error);
  self->plan_time += self->request->clock() - start;
  return self->residence != NULL;
}

void tw_bench_timer_prepare(TwBenchTimer *self, const TwBenchTaskSpec *spec) {
  self->result = tw_bench_result_new(&self->contender, &spec->work);
  self->spent = 0;
  g_array_set_size(self->runs, 0);
  g_array_set_size(self->overlapped, 0);
  g_array_set_size(self->other_way, 0);

  g_autoptr(GError) error = NULL;
  if (self->contender.device->missing)
    tw_bench_timer_skip(self, self->contender.device->missing);
  else if (self->kernel)
    tw_kernel_timer_measure(self->kernel, self->result, self->cancellable);
  else if (spec->source && self->contender.device->is_peer)
    tw_bench_timer_skip(self, _("Only Twiddle’s own backends can redraw."));
  else if (!tw_algorithm_check_size(self->contender.method->algorithm, spec->work.size, &error) ||
           !check_budget(self, &spec->work, &error) || !plan_for(self, spec, &error) ||
           !keep_audio(self, spec, &error))
    tw_bench_timer_skip(self, error->message);
}

static double tolerance(const TwBenchResult *result) {
  if (tw_workload_has_frames(result->work.workload))
    return SPECTRUM_TOLERANCE;
  return tw_algorithm_tolerance(result->contender.method->algorithm, result->work.size) *
         (result->contender.device->is_peer ? PEER_LENIENCE : 1);
}

static gboolean time_other_way(TwBenchTimer *self, TwBenchTask *task, guint n_calls, double *wall,
                               GError **error) {
  self->is_on_other_way = TRUE;
  gboolean is_done = time_calls(self, task, n_calls, wall, NULL, error);
  self->is_on_other_way = FALSE;
  return is_done;
}

static gboolean check_output(TwBenchTimer *self, TwBenchTask *task, GError **error) {
  TwBenchResult *result = self->result;
  double relative_error = 0;
  if (!tw_bench_device_transforms(self->contender.device) ||
      !tw_bench_task_can_check(task, self->plan))
    return TRUE;
  if (!tw_bench_task_check_output(task, &relative_error, error))
    return FALSE;
  if (!result->is_wrong && !(relative_error <= result->error))
    result->error = relative_error;
  result->is_wrong = !(result->error <= tolerance(result));
  return TRUE;
}

static gboolean make_first_calls(TwBenchTimer *self, TwBenchTask *task, GError **error) {
  TwTiming parts;
  double cold = 0;
  if (!tw_bench_task_clear_output(task, error) ||
      !time_calls(self, task, 1, &self->result->warm_up, &parts, error) ||
      !check_output(self, task, error))
    return FALSE;
  /* A peer's own launches are out of sight, and those of a redraw are not passes over one array. */
  if (!self->contender.device->is_peer && self->result->work.workload != TW_WORKLOAD_REDRAW) {
    self->result->launches = parts.launches;
    self->result->passes = parts.passes;
  }
  self->has_other_way = tw_bench_task_keep(task, self->plan->device);
  return !self->has_other_way ||
         (tw_bench_task_clear_output(task, error) && time_other_way(self, task, 1, &cold, error) &&
          check_output(self, task, error));
}

/* Finds how many calls last TW_BENCH_SHORTEST_RUN_S. The first call was slowed by cold caches, so
 * this times new ones. */
static gboolean count_calls_in_run(TwBenchTimer *self, TwBenchTask *task, GError **error) {
  self->calls_in_run = 1;
  if (self->result->warm_up < self->request->budget * TRIAL_FRACTION ||
      forecast(self, &self->result->work) < TW_BENCH_SHORTEST_RUN_S) {
    for (double call = 0; self->calls_in_run < MAX_CALLS_IN_RUN; self->calls_in_run *= 2) {
      if (!time_calls(self, task, self->calls_in_run, &call, NULL, error))
        return FALSE;
      if (call * self->calls_in_run >= TW_BENCH_SHORTEST_RUN_S)
        break;
    }
  }
  return TRUE;
}

void tw_bench_timer_warm_up(TwBenchTimer *self, TwBenchTask *task) {
  g_autoptr(GError) error = NULL;
  self->result->bytes = tw_bench_task_get_input_bytes(task);
  if (!make_first_calls(self, task, &error) || !count_calls_in_run(self, task, &error))
    tw_bench_timer_skip(self, error->message);
}

gboolean tw_bench_timer_wants_run(const TwBenchTimer *self) {
  return !self->kernel && !self->result->skipped &&
         tw_bench_runs_want_more(self->runs->len, self->request->repeats, self->spent,
                                 self->request->budget);
}

static gboolean make_run(TwBenchTimer *self, TwBenchTask *task, GError **error) {
  guint n_calls = self->calls_in_run;
  gboolean is_short = n_calls > 1;
  double overlapped = INFINITY, wall = 0;
  TwTiming parts;
  /* The previous contender has filled the caches with its own data, so one call is thrown away. */
  if (is_short && !time_calls(self, task, 1, &wall, NULL, error))
    return FALSE;
  gboolean is_thorough = is_short || self->runs->len % TW_BENCH_FEWEST_RUNS == 0;
  if (is_thorough) {
    if (!time_calls(self, task, n_calls, &overlapped, NULL, error))
      return FALSE;
    g_array_append_val(self->overlapped, overlapped);
  }
  if (!time_calls(self, task, n_calls, &wall, &parts, error))
    return FALSE;

  /* Timing the parts reads the clock in every call, which inflates the shortest ones. */
  if (overlapped < CLOCK_MATTERS_S && parts.upload + parts.download == 0)
    parts.compute = MIN(parts.compute, overlapped);
  g_array_append_vals(self->runs, &(TwBenchRun){.parts = parts, .wall = wall}, 1);
  self->spent += wall * n_calls;
  if (self->has_other_way && is_thorough) {
    if (!time_other_way(self, task, n_calls, &wall, error))
      return FALSE;
    g_array_append_val(self->other_way, wall);
  }
  return TRUE;
}

void tw_bench_timer_run(TwBenchTimer *self, TwBenchTask *task) {
  g_autoptr(GError) error = NULL;
  if (!make_run(self, task, &error))
    tw_bench_timer_skip(self, error->message);
}

TwBenchResult *tw_bench_timer_finish(TwBenchTimer *self) {
  TwBenchResult *result = g_steal_pointer(&self->result);
  if (result->skipped || self->kernel)
    return result;
  TwBenchTimes times = tw_bench_runs_summarise(self->runs);
  tw_bench_result_set_times(result, &times);
  result->plan = self->plan_time;
  result->overlapped = tw_bench_quantile(self->overlapped, 0.5);
  if (self->has_other_way) {
    gboolean is_redraw = result->work.workload == TW_WORKLOAD_REDRAW;
    double other_way = tw_bench_quantile(self->other_way, 0.5);
    result->resident = is_redraw ? result->wall : other_way;
    result->uploaded = is_redraw ? other_way : result->overlapped;
  }
  learn_rate(self, &result->work, result->wall);
  return result;
}
