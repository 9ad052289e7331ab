#include "bench/kernel/tw-kernel-diagnosis.h"

#include "audio/tw-generator.h"
#include "base/tw-memory.h"
#include "bench/kernel/tw-kernel-pattern.h"
#include "bench/runner/tw-reference.h"

#include <glib/gi18n.h>
#include <math.h>

#define SMALL_ERROR 0.02 /* below this a result has the right shape, and too few right digits */

/* Finite, since a NaN would come through a sum unchanged and look as if it was never written. */
const float tw_kernel_fillers[2] = {12345.678F, -9876.543F};

TwKernelProblem *tw_kernel_problem_new(size_t size, GError **error) {
  static const TwWave noise = {.shape = TW_WAVE_NOISE, .amplitude = 1, .seed = 1};
  size_t n_points = TW_KERNEL_PERIOD * size;
  g_autoptr(TwKernelProblem) problem = g_new0(TwKernelProblem, 1);
  g_autoptr(TwReference) reference = tw_reference_new(size, NULL, error);
  problem->size = size;
  if (!reference || !(problem->input = tw_new(TwComplex, n_points, error)) ||
      !(problem->expected = tw_new(double complex, n_points, error)))
    return NULL;
  tw_generator_fill(&noise, 1, 1, 0, 2 * n_points, (float *)problem->input);
  for (size_t i = 0; i < n_points; i++)
    problem->expected[i] = tw_kernel_widen(problem->input[i]);
  for (size_t first = 0; first < n_points; first += size)
    tw_reference_transform(reference, problem->expected + first, NULL);
  return g_steal_pointer(&problem);
}

void tw_kernel_problem_free(TwKernelProblem *problem) {
  g_free(problem->input);
  g_free(problem->expected);
  g_free(problem);
}

typedef struct {
  const TwKernelProblem *problem;
  const TwKernelCalls *calls;
  double rms;   /* of the right bins */
  double slack; /* the distance at which one bin counts as wrong */

  size_t n_unwritten, n_not_finite, n_varying, n_following_filler;
  size_t worst_transform, worst_call;
  double worst_error, first_error; /* of one transform */
} Survey;

static gboolean is_unwritten(const Survey *survey, size_t at) {
  TwComplex first = survey->calls->outputs[0][at], last = survey->calls->outputs[2][at];
  return (first.re == tw_kernel_fillers[0] && last.re == tw_kernel_fillers[1]) ||
         (first.im == tw_kernel_fillers[0] && last.im == tw_kernel_fillers[1]);
}

/* Whether two calls disagree by more than the order of a sum can explain. */
static gboolean differs(const Survey *survey, size_t at, int call) {
  double complex a = tw_kernel_widen(survey->calls->outputs[0][at]);
  double complex b = tw_kernel_widen(survey->calls->outputs[call][at]);
  if (!isfinite(tw_kernel_power(a)) || !isfinite(tw_kernel_power(b)))
    return !isfinite(tw_kernel_power(a)) != !isfinite(tw_kernel_power(b));
  return tw_kernel_power(a - b) > survey->slack * survey->slack;
}

static const double complex *expected_of(const Survey *survey, size_t transform) {
  return survey->problem->expected + transform % TW_KERNEL_PERIOD * survey->problem->size;
}

/* INFINITY if it is not a number. */
static double measure_error(const Survey *survey, size_t transform, size_t call) {
  size_t size = survey->problem->size;
  const TwComplex *output = survey->calls->outputs[call] + transform * size;
  const double complex *expected = expected_of(survey, transform);
  double missed = 0;
  for (size_t k = 0; k < size; k++)
    missed += tw_kernel_power(tw_kernel_widen(output[k]) - expected[k]);
  return isfinite(missed) ? sqrt(missed / size) / survey->rms : INFINITY;
}

static void find_worst(Survey *survey) {
  for (size_t transform = 0; transform < survey->calls->batch; transform++)
    for (size_t call = 0; call < TW_KERNEL_CHECK_CALLS; call++) {
      double error = measure_error(survey, transform, call);
      if (transform == 0)
        survey->first_error = MAX(survey->first_error, error);
      if (error > survey->worst_error) {
        survey->worst_error = error;
        survey->worst_transform = transform;
        survey->worst_call = call;
      }
    }
}

static void count_faults(Survey *survey) {
  for (size_t at = 0; at < survey->calls->batch * survey->problem->size; at++) {
    if (is_unwritten(survey, at))
      survey->n_unwritten++;
    else if (differs(survey, at, 1))
      survey->n_varying++;
    else if (differs(survey, at, 2))
      survey->n_following_filler++;
    else if (!isfinite(tw_kernel_power(tw_kernel_widen(survey->calls->outputs[0][at]))))
      survey->n_not_finite++;
  }
}

static const TwComplex *worst_output(const Survey *survey) {
  return survey->calls->outputs[survey->worst_call] +
         survey->worst_transform * survey->problem->size;
}

static TwKernelCell describe_bin(const Survey *survey, size_t bin) {
  size_t at = survey->worst_transform * survey->problem->size + bin;
  double distance = cabs(tw_kernel_widen(worst_output(survey)[bin]) -
                         expected_of(survey, survey->worst_transform)[bin]);
  double allowed = tw_kernel_tolerance(survey->problem->size) * survey->rms;
  return (TwKernelCell){
      .state = is_unwritten(survey, at)                           ? TW_BIN_UNWRITTEN
               : differs(survey, at, 1) || differs(survey, at, 2) ? TW_BIN_VARYING
               : distance <= allowed                              ? TW_BIN_RIGHT
                                                                  : TW_BIN_WRONG,
      .bin = bin,
      .holds = -1,
      .error = isnan(distance) ? INFINITY : (float)(distance / survey->rms),
  };
}

static void fill_cells(const Survey *survey, const gint32 *holds, TwKernelResult *result) {
  size_t size = survey->problem->size;
  result->shown_transform = survey->worst_transform;
  result->n_cells = MIN(size, TW_KERNEL_MAX_CELLS);
  memset(result->cells, 0, sizeof result->cells);
  for (size_t bin = 0; bin < size; bin++) {
    TwKernelCell cell = describe_bin(survey, bin);
    TwKernelCell *worst = &result->cells[(guint64)bin * result->n_cells / size];
    cell.holds = holds ? holds[bin] : -1;
    if (cell.state > worst->state || (cell.state == worst->state && cell.error >= worst->error))
      *worst = cell;
  }
}

static void explain_unwritten(const Survey *survey, TwKernelResult *result) {
  size_t size = survey->problem->size, first = 0;
  while (!is_unwritten(survey, first))
    first++;
  tw_kernel_result_judge(result, TW_VERDICT_WRONG, TW_DIAGNOSIS_INCOMPLETE);
  tw_kernel_result_say(
      result, _("Outputs never written: %zu of %zu, starting at bin %zu of transform %zu."),
      survey->n_unwritten, size * survey->calls->batch, first % size, first / size);
  if (survey->n_unwritten == size * survey->calls->batch)
    tw_kernel_result_say(result, _("Store both parts of every result in “out”. The transform is "
                                   "not done in place."));
  else if (first == size)
    tw_kernel_result_say(result, _("Only the first transform is written. Each has its own part of "
                                   "“in” and “out”, N points after the last."));
  else if (first > 0 && (first == result->shape.block || first == 2 * result->shape.block))
    tw_kernel_result_say(result,
                         _("The writing stops where a block’s %zu threads run out, so the kernel "
                           "can be right only up to that size. Let each thread loop over several "
                           "points."),
                         result->shape.block);
  else
    tw_kernel_result_say(result, _("Check the bounds of the loop that stores them."));
}

static void explain(const Survey *survey, const gint32 *holds, TwKernelResult *result) {
  const TwKernelProblem *problem = survey->problem;
  size_t n_points = problem->size * survey->calls->batch;
  size_t first = survey->worst_transform % TW_KERNEL_PERIOD * problem->size;
  if (survey->n_unwritten) {
    explain_unwritten(survey, result);
  } else if (survey->n_varying) {
    tw_kernel_result_judge(result, TW_VERDICT_UNSTABLE, TW_DIAGNOSIS_RACE);
    tw_kernel_result_say(result,
                         _("Outputs that differ between two runs on the same input: %zu of %zu. A "
                           "thread reads what another is still writing, or memory that nothing has "
                           "set. Look for a missing barrier; none can make blocks wait for each "
                           "other."),
                         survey->n_varying, n_points);
  } else if (survey->n_following_filler) {
    tw_kernel_result_judge(result, TW_VERDICT_UNSTABLE, TW_DIAGNOSIS_READS_OUTPUT);
    tw_kernel_result_say(result, _("The result changes with what “out” held before the launch. It "
                                   "does not start as zeros: write each point before reading it, "
                                   "with a barrier between if another thread does the writing."));
  } else if (survey->n_not_finite) {
    tw_kernel_result_judge(result, TW_VERDICT_WRONG, TW_DIAGNOSIS_NOT_FINITE);
    tw_kernel_result_say(result,
                         _("Outputs that are infinite or not a number: %zu of %zu. Look for a "
                           "division by zero, or memory that nothing has set."),
                         survey->n_not_finite, n_points);
  } else if (survey->first_error <= tw_kernel_tolerance(problem->size) &&
             survey->worst_error > SMALL_ERROR && measure_error(survey, 1, 0) > SMALL_ERROR) {
    tw_kernel_result_judge(result, TW_VERDICT_WRONG, TW_DIAGNOSIS_FIRST_ONLY);
    tw_kernel_result_say(result, _("The first transform is right and the next is not. Each has its "
                                   "own part of “in” and “out”, N points after the last."));
  } else if (tw_kernel_explain_pattern(problem->size, problem->input + first,
                                       problem->expected + first, worst_output(survey), holds,
                                       result)) {
    return;
  } else if (survey->worst_error < SMALL_ERROR) {
    tw_kernel_result_judge(result, TW_VERDICT_WRONG, TW_DIAGNOSIS_IMPRECISE);
    tw_kernel_result_say(result,
                         _("The result has the right shape, but its error is %.1e where floats "
                           "allow %.1e. Check the digits of π, and how the twiddle factors are "
                           "made."),
                         survey->worst_error, tw_kernel_tolerance(problem->size));
  } else {
    tw_kernel_result_judge(result, TW_VERDICT_WRONG, TW_DIAGNOSIS_NONE);
    tw_kernel_result_say(result, _("The result is not the DFT, and fits none of the usual "
                                   "mistakes. Find the smallest N that is wrong, and follow it by "
                                   "hand."));
  }
}

void tw_kernel_diagnose(const TwKernelProblem *problem, const TwKernelCalls *calls,
                        TwKernelResult *result) {
  size_t size = problem->size;
  double energy = 0;
  for (size_t i = 0; i < TW_KERNEL_PERIOD * size; i++)
    energy += tw_kernel_power(problem->expected[i]);
  Survey survey = {.problem = problem, .calls = calls};
  survey.rms = sqrt(energy / (double)(TW_KERNEL_PERIOD * size));
  survey.slack = 10 * tw_kernel_tolerance(size) * survey.rms;
  find_worst(&survey);
  result->error = isfinite(survey.worst_error) ? survey.worst_error : NAN;
  if (survey.worst_error <= tw_kernel_tolerance(size)) {
    tw_kernel_result_judge(result, TW_VERDICT_RIGHT, TW_DIAGNOSIS_NONE);
    fill_cells(&survey, NULL, result);
    return;
  }

  count_faults(&survey);
  if (survey.n_unwritten)
    result->error = NAN; /* it would only measure the filler */
  g_autofree gint32 *holds = tw_kernel_match_bins(
      size, expected_of(&survey, survey.worst_transform), worst_output(&survey), survey.slack);
  fill_cells(&survey, holds, result);
  explain(&survey, holds, result);
}
