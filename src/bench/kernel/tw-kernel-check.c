#include "bench/kernel/tw-kernel-check.h"

#include <glib/gi18n.h>
#include <math.h>

#define SHRINK 16            /* from the size in question to one that shows how the error grows */
#define DRIFT_FACTOR 4       /* rounding alone grows no faster than √N */
#define MAX_SERIAL_SIZE 4096 /* above this, one thread would take too long */

typedef struct {
  TwKernelWorker *worker;
  const TwKernelTrial *trial;
  GCancellable *cancellable;
} Check;

/* The kernel's error at another size and block, or NAN. */
static double measure_error(const Check *check, size_t size, size_t block) {
  TwKernelTrial trial = {.size = size, .block = block, .timeout = check->trial->timeout};
  g_autofree TwKernelResult *result =
      tw_kernel_worker_try(check->worker, &trial, check->cancellable, NULL);
  gboolean has_figure = result && (result->verdict == TW_VERDICT_RIGHT ||
                                   result->diagnosis == TW_DIAGNOSIS_IMPRECISE);
  return has_figure ? result->error : NAN;
}

static gboolean is_right(const Check *check, size_t size, size_t block) {
  return measure_error(check, size, block) <= tw_kernel_tolerance(size);
}

static void look_for_drift(const Check *check, TwKernelResult *result) {
  size_t smaller = result->size / SHRINK >= 4 ? result->size / SHRINK : result->size / 4;
  double error = smaller >= 4 ? measure_error(check, smaller, 0) : NAN;
  if (!(result->error > DRIFT_FACTOR * error))
    return;
  tw_kernel_result_judge(result, TW_VERDICT_WRONG, TW_DIAGNOSIS_DRIFT);
  tw_kernel_result_say(result,
                       _("The error grows from %.1e at N = %zu to %.1e, where floats allow %.1e. "
                         "That is what twiddle factors do when each is the product of the last, or "
                         "comes from a large or rough angle. Make each from its own index, modulo "
                         "N."),
                       error, smaller, result->error, tw_kernel_tolerance(result->size));
}

/* A processor runs a block's threads one after another, so a race goes the same way every time. */
static gboolean look_for_race(const Check *check, TwKernelResult *result) {
  if (result->verdict != TW_VERDICT_WRONG || result->shape.block == 1 ||
      result->size > MAX_SERIAL_SIZE || !is_right(check, result->size, 1))
    return FALSE;
  tw_kernel_result_judge(result, TW_VERDICT_WRONG, TW_DIAGNOSIS_RACE);
  tw_kernel_result_say(result,
                       _("The result is right with one thread a block, and wrong with %zu. A "
                         "thread reads what another has not yet written, or has overwritten. Look "
                         "for a missing barrier."),
                       result->shape.block);
  return TRUE;
}

static gboolean look_for_radix(const Check *check, TwKernelResult *result) {
  size_t power_of_four = (size_t)1 << (g_bit_storage(result->size - 1) + 1) / 2 * 2;
  if (power_of_four == result->size || !is_right(check, power_of_four, check->trial->block))
    return FALSE;
  tw_kernel_result_say(result,
                       _("It is right at N = %zu, so it may be meant only for powers of two or of "
                         "four."),
                       power_of_four);
  return TRUE;
}

static void look_for_size_limit(const Check *check, TwKernelResult *result) {
  size_t size = result->size, block = result->shape.block, asked = check->trial->block;
  /* A block that is still growing with N is not what limits it. */
  gboolean is_capped = asked || block >= TW_KERNEL_USUAL_BLOCK || size > 4 * block;
  if (size <= block || !is_capped || !is_right(check, block, asked))
    return;
  if (result->verdict == TW_VERDICT_WRONG)
    tw_kernel_result_judge(result, TW_VERDICT_WRONG, TW_DIAGNOSIS_ONE_BLOCK);
  result->diagnosis = TW_DIAGNOSIS_ONE_BLOCK;
  tw_kernel_result_say(result,
                       _("It is right at N = %zu, which is one block’s threads, and not at %zu. "
                         "Let each thread loop over several points, and size arrays by N."),
                       block, size);
}

static void look_for_own_n(const Check *check, TwKernelResult *result) {
  guint line = tw_kernel_file_find_own_n(tw_kernel_worker_get_file(check->worker));
  if (!line)
    return;
  g_autofree char *hint = g_strdup_printf(
      _("Line %u has an N of its own, but N is already a macro for the size. Remove or rename it."),
      line);
  tw_kernel_result_say(result, "%s%s", result->verdict == TW_VERDICT_NO_COMPILE ? "\n" : "", hint);
}

/* Tries other sizes and blocks, to learn what one trial cannot show. */
static void investigate(const Check *check, TwKernelResult *result) {
  gboolean is_unexplained =
      (result->verdict == TW_VERDICT_WRONG || result->verdict == TW_VERDICT_CRASHED) &&
      (result->diagnosis == TW_DIAGNOSIS_NONE || result->diagnosis == TW_DIAGNOSIS_NOT_FINITE);
  /* A radix-2 kernel leaves its arrays at other sizes, which can look like any of these. */
  gboolean may_be_size =
      !tw_is_power_of_two(result->size) &&
      (result->verdict == TW_VERDICT_UNSTABLE || result->diagnosis == TW_DIAGNOSIS_OUT_OF_BOUNDS ||
       result->diagnosis == TW_DIAGNOSIS_INCOMPLETE);
  if (result->diagnosis == TW_DIAGNOSIS_IMPRECISE)
    look_for_drift(check, result);
  else if (may_be_size)
    look_for_radix(check, result);
  else if (is_unexplained && !look_for_race(check, result) && !look_for_radix(check, result))
    look_for_size_limit(check, result);
}

TwKernelResult *tw_kernel_check(TwKernelWorker *worker, const TwKernelTrial *trial,
                                GCancellable *cancellable, GError **error) {
  g_autofree TwKernelResult *result = tw_kernel_worker_try(worker, trial, cancellable, error);
  if (!result)
    return NULL;
  Check check = {.worker = worker, .trial = trial, .cancellable = cancellable};
  if (result->verdict != TW_VERDICT_RIGHT) {
    investigate(&check, result);
    look_for_own_n(&check, result);
  }
  return g_cancellable_set_error_if_cancelled(cancellable, error) ? NULL : g_steal_pointer(&result);
}
