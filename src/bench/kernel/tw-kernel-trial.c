#include "bench/kernel/tw-kernel-trial.h"

#include "base/tw-clock.h"
#include "base/tw-error.h"
#include "base/tw-memory.h"
#include "bench/kernel/tw-kernel-diagnosis.h"
#include "bench/kernel/tw-kernel-program.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_GROWTH 64 /* of the batch, from one step to the next */
#define BUSY_POINTS ((size_t)1 << 22)

typedef struct {
  const TwKernelTrial *trial;
  const TwKernelFile *file;
  const TwKernelListener *listener;
  TwKernelResult *result;
  TwKernelProblem *problem;
  TwKernelProgram *program;
  TwComplex *input, *outputs[TW_KERNEL_CHECK_CALLS];
  double quickest; /* call at this batch, in seconds */
  GError *error;   /* one that is not the kernel's fault */
} Attempt;

/* Each of these returns whether all is well so far. If not, it has set a verdict or the error. */

static gboolean blame_source(Attempt *self) {
  if (g_error_matches(self->error, TW_ERROR, TW_ERROR_USAGE)) {
    tw_kernel_result_judge(self->result, TW_VERDICT_NO_COMPILE, TW_DIAGNOSIS_NONE);
    tw_kernel_result_say(self->result, "%s", self->error->message);
    g_clear_error(&self->error);
  }
  return FALSE;
}

static gboolean read_shape(Attempt *self, size_t batch) {
  return tw_kernel_shape_read(self->file, self->trial->size, batch, self->trial->block,
                              &self->result->shape, &self->error) ||
         blame_source(self);
}

static gboolean compile(Attempt *self, TwDevice *device) {
  if (!read_shape(self, TW_KERNEL_PERIOD) || !tw_device_open(device, &self->error))
    return FALSE;
  double start = tw_clock_now();
  self->program = tw_kernel_program_new(device, self->file, self->trial->size,
                                        self->result->shape.block, &self->error);
  self->result->compile = tw_clock_now() - start;
  return self->program || blame_source(self);
}

static gboolean call(Attempt *self, TwComplex *output, void (*started)(void), TwBenchRun *run) {
  TwKernelResult *result = self->result;
  g_autoptr(GError) failure = NULL;
  double start = tw_clock_now();
  gboolean has_run =
      tw_kernel_program_call(self->program, self->input, output, &run->parts, started, &failure);
  run->wall = tw_clock_now() - start;
  if (has_run)
    return TRUE;
  if (failure->code == TW_ERROR_USAGE) {
    tw_kernel_result_judge(result, TW_VERDICT_CRASHED, TW_DIAGNOSIS_BAD_LAUNCH);
    tw_kernel_result_say(result,
                         _("The driver refused the launch (%s). The kernel must take (%s), and "
                           "the device must have room for a block of %zu threads and its memory."),
                         failure->message,
                         result->shape.takes_stage ? "in, out, n, batch, stage"
                                                   : "in, out, n, batch",
                         result->shape.block);
  } else {
    tw_kernel_result_judge(result, TW_VERDICT_CRASHED, TW_DIAGNOSIS_NONE);
    tw_kernel_result_say(result,
                         _("The device stopped the kernel (%s). Look for an index outside its "
                           "array."),
                         failure->message);
  }
  return FALSE;
}

static void free_points(Attempt *self) {
  g_clear_pointer(&self->input, g_free);
  for (int i = 0; i < TW_KERNEL_CHECK_CALLS; i++)
    g_clear_pointer(&self->outputs[i], g_free);
}

static gboolean reserve(Attempt *self, size_t batch) {
  size_t size = self->trial->size;
  free_points(self);
  if (!read_shape(self, batch) || !(self->input = tw_new(TwComplex, batch * size, &self->error)))
    return FALSE;
  for (size_t i = 0; i < batch; i++)
    memcpy(self->input + i * size, self->problem->input + i % TW_KERNEL_PERIOD * size,
           size * sizeof(TwComplex));
  for (int i = 0; i < TW_KERNEL_CHECK_CALLS; i++)
    if (!(self->outputs[i] = tw_new(TwComplex, batch * size, &self->error)))
      return FALSE;
  self->result->batch = batch;
  return tw_kernel_program_reserve(self->program, &self->result->shape, batch * size, &self->error);
}

static gboolean check_guards(Attempt *self) {
  TwKernelResult *result = self->result;
  size_t before = 0, after = 0;
  if (!tw_kernel_program_find_strays(self->program, &before, &after, &self->error))
    return FALSE;
  if (!before && !after)
    return TRUE;
  result->writes_before = before > 0;
  result->writes_after = after > 0;
  tw_kernel_result_judge(result, TW_VERDICT_WRONG, TW_DIAGNOSIS_OUT_OF_BOUNDS);
  if (before)
    tw_kernel_result_say(result, _("The kernel writes before its buffer, as far as index −%zu."),
                         before);
  if (after)
    tw_kernel_result_say(result,
                         _("The kernel writes past its buffer, as far as index %zu where the last "
                           "is %zu."),
                         result->batch * result->size + after - 1,
                         result->batch * result->size - 1);
  tw_kernel_result_say(result, _("Check the bounds of its loops, and stop any spare threads."));
  return FALSE;
}

/* Makes that one of the TwKernelCalls. */
static gboolean fill_and_call(Attempt *self, int index) {
  TwBenchRun run;
  if (!tw_kernel_program_fill(self->program, tw_kernel_fillers[index / 2], &self->error) ||
      !call(self, self->outputs[index], self->listener->running, &run))
    return FALSE;
  self->listener->preparing();
  self->quickest = MIN(self->quickest, run.parts.compute);
  if (index == 0)
    self->result->warm_up = run.wall;
  return TRUE;
}

static gboolean check(Attempt *self, size_t batch) {
  if (!reserve(self, batch))
    return FALSE;
  TwKernelCalls calls = {.batch = batch};
  self->quickest = INFINITY;
  for (int i = 0; i < TW_KERNEL_CHECK_CALLS; i++) {
    calls.outputs[i] = self->outputs[i];
    if (!fill_and_call(self, i))
      return FALSE;
  }
  tw_kernel_diagnose(self->problem, &calls, self->result);
  /* Memory that nothing has set can keep still for two calls and change in the third. If the filler
   * was the cause, the first filler brings the first result back. */
  if (self->result->diagnosis == TW_DIAGNOSIS_READS_OUTPUT) {
    if (!fill_and_call(self, 1))
      return FALSE;
    tw_kernel_diagnose(self->problem, &calls, self->result);
  }
  return check_guards(self) && self->result->verdict == TW_VERDICT_RIGHT;
}

/* A few transforms leave a GPU idle, so their time says little of many. The batch grows by steps
 * that are sure to fit the budget. Each is checked. */
static gboolean grow_batch(Attempt *self, size_t target) {
  const TwKernelTrial *trial = self->trial;
  double allowed = MIN(trial->budget, trial->timeout / 4);
  while (self->result->batch != target) {
    size_t batch = self->result->batch;
    double growth = MIN(allowed / self->quickest, MAX_GROWTH);
    if (target <= batch || target <= batch * growth)
      return check(self, target);
    if (growth < 2)
      break;
    if (!check(self, (size_t)1 << (g_bit_storage((size_t)(batch * growth)) - 1)))
      return FALSE;
  }
  return TRUE;
}

/* On an idle GPU a block's threads keep in step, and a missing barrier does no harm. */
static gboolean check_when_busy(Attempt *self, const TwDevice *device) {
  size_t busy = BUSY_POINTS / self->trial->size;
  return device->kind == TW_DEVICE_CPU || self->trial->batch >= busy || grow_batch(self, busy);
}

static gboolean time_run(Attempt *self, TwBenchRun *mean) {
  TwBenchRun sum = {0};
  guint n_calls = 0;
  self->listener->running();
  for (; sum.wall < TW_BENCH_SHORTEST_RUN_S; n_calls++) {
    TwBenchRun run;
    if (!call(self, self->outputs[0], NULL, &run))
      return FALSE;
    sum.parts.upload += run.parts.upload;
    sum.parts.compute += run.parts.compute;
    sum.parts.download += run.parts.download;
    sum.wall += run.wall;
  }
  *mean = (TwBenchRun){.parts = {.upload = sum.parts.upload / n_calls,
                                 .compute = sum.parts.compute / n_calls,
                                 .download = sum.parts.download / n_calls},
                       .wall = sum.wall / n_calls};
  return TRUE;
}

static void time_runs(Attempt *self) {
  const TwKernelTrial *trial = self->trial;
  g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(TwBenchRun));
  double start = tw_clock_now();
  do {
    TwBenchRun run;
    if (!time_run(self, &run))
      return;
    g_array_append_val(runs, run);
  } while (
      tw_bench_runs_want_more(runs->len, trial->repeats, tw_clock_now() - start, trial->budget));
  self->result->times = tw_bench_runs_summarise(runs);
}

gboolean tw_kernel_trial_run(const TwKernelTrial *trial, const TwKernelFile *file, TwDevice *device,
                             const TwKernelListener *listener, TwKernelResult *result,
                             GError **error) {
  Attempt attempt = {.trial = trial, .file = file, .listener = listener, .result = result};
  if (compile(&attempt, device) &&
      (attempt.problem = tw_kernel_problem_new(trial->size, &attempt.error)) &&
      check(&attempt, TW_KERNEL_PERIOD) && trial->batch && check_when_busy(&attempt, device) &&
      grow_batch(&attempt, trial->batch))
    time_runs(&attempt);
  listener->preparing();
  free_points(&attempt);
  g_clear_pointer(&attempt.problem, tw_kernel_problem_free);
  g_clear_pointer(&attempt.program, tw_kernel_program_free);
  if (attempt.error)
    g_propagate_error(error, attempt.error);
  return !attempt.error;
}
