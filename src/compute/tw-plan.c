#include "compute/tw-plan.h"

#include "base/tw-error.h"
#include "compute/tw-backend.h"

#include <glib/gi18n.h>

static size_t window_length_of(const TwPlanSpec *spec) {
  return spec->window_length ? spec->window_length : spec->size;
}

gboolean tw_plan_spec_is_like(const TwPlanSpec *a, const TwPlanSpec *b) {
  return a->size == b->size && a->algorithm == b->algorithm && a->input == b->input &&
         a->reduction == b->reduction;
}

gboolean tw_plan_spec_equal(const TwPlanSpec *a, const TwPlanSpec *b) {
  if (!tw_plan_spec_is_like(a, b))
    return FALSE;
  if (a->input == TW_INPUT_COMPLEX)
    return !a->inverse == !b->inverse;
  return tw_window_equal(&a->window, &b->window) && window_length_of(a) == window_length_of(b);
}

/* No backend yet gives the complex bins of real frames, or the powers of complex points. */
static gboolean check_combination(const TwPlanSpec *spec, GError **error) {
  gboolean is_real = spec->input == TW_INPUT_REAL_FRAMES;
  gboolean is_reduced = spec->reduction != TW_REDUCTION_NONE;
  if (is_real == is_reduced)
    return TRUE;
  return tw_fail(error, TW_ERROR_USAGE,
                 _("Real frames can give only powers, and complex points only complex bins."));
}

TwPlan *tw_plan_new(TwDevice *device, const TwPlanSpec *spec, GCancellable *cancellable,
                    GError **error) {
  g_return_val_if_fail(spec->window_length <= spec->size, NULL);
  g_return_val_if_fail(!device->backend->is_peer || spec->reduction != TW_REDUCTION_POWER_BOTH,
                       NULL);
  if (!check_combination(spec, error) ||
      !tw_algorithm_check_size(spec->algorithm, spec->size, error) ||
      !tw_device_open(device, error))
    return NULL;

  TwPlan plan = {.device = device, .spec = *spec};
  plan.spec.window_length = window_length_of(spec);
  plan.state = device->backend->plan(device, &plan.spec, cancellable, error);
  return plan.state ? g_atomic_rc_box_dup(sizeof plan, &plan) : NULL;
}

TwPlan *tw_plan_ref(TwPlan *plan) {
  return g_atomic_rc_box_acquire(plan);
}

static void plan_clear(gpointer data) {
  TwPlan *plan = data;
  plan->device->backend->free_plan(plan->state);
}

void tw_plan_unref(TwPlan *plan) {
  g_atomic_rc_box_release_full(plan, plan_clear);
}

static const TwRun *begin_run(const TwRun *run) {
  static const TwRun plain = {0};
  if (run && run->timing)
    *run->timing = (TwTiming){0};
  return run ? run : &plain;
}

gboolean tw_plan_transform(const TwPlan *plan, const TwComplex *in, TwComplex *out, size_t batch,
                           const TwRun *run, GError **error) {
  g_return_val_if_fail(plan->spec.reduction == TW_REDUCTION_NONE && batch > 0, FALSE);
  return plan->device->backend->transform(plan, in, out, batch, begin_run(run), error);
}

static TwFrames with_groups(const TwFrames *frames) {
  TwFrames grouped = *frames;
  if (!grouped.group_ends) {
    grouped.n_groups = 1;
    grouped.group_ends = &frames->n_frames;
  }
  return grouped;
}

gboolean tw_plan_power(const TwPlan *plan, const TwFrames *frames, float *rows, const TwRun *run,
                       GError **error) {
  g_return_val_if_fail(plan->spec.reduction != TW_REDUCTION_NONE, FALSE);
  g_return_val_if_fail(frames->n_frames > 0 && frames->hop > 0, FALSE);
  TwFrames grouped = with_groups(frames);
  return plan->device->backend->power(plan, &grouped, rows, begin_run(run), error);
}

gboolean tw_plan_power_resident(const TwPlan *plan, const TwResidentSignal *signal,
                                const TwFrames *frames, const TwCells *cells, float *rows,
                                const TwRun *run, GError **error) {
  const TwResident *resident = signal->resident;
  g_return_val_if_fail(plan->device == resident->device, FALSE);
  g_return_val_if_fail(!cells || plan->spec.reduction != TW_REDUCTION_POWER_SUM, FALSE);
  g_return_val_if_fail(frames->n_frames > 0 && frames->hop > 0, FALSE);
  g_return_val_if_fail(signal->first + tw_frames_span(frames, plan->spec.size) <= resident->length,
                       FALSE);
  TwFrames grouped = with_groups(frames);
  return plan->device->backend->power_resident(plan, signal, &grouped, cells, rows, begin_run(run),
                                               error);
}
