#include "compute/tw-auto.h"

#include "base/tw-error.h"
#include "compute/tw-backend.h"
#include "compute/tw-plan-cache.h"

#include <stdatomic.h>

#define SMALL_JOB_SECONDS 0.05 /* never worth a driver */

/* Finding a device and planning on it, in the background. */
typedef struct {
  char *id; /* or NULL for the best GPU */
  TwPlanSpec spec;
  GCancellable *cancellable;
  TwPlan *plan;
} Preparation;

/* What "auto" has found out so far. */
static TwDevice *_Atomic best_gpu;
static atomic_bool has_no_gpu;
static _Atomic gint64 microseconds_not_saved;

/* Keeps the first failure. A GPU that is unavailable, such as one too old, has not failed. */
static TwPlan *try_gpu(TwDevice *device, const TwPlanSpec *spec, GCancellable *cancellable,
                       GError **first_failure) {
  g_autoptr(GError) failure = NULL;
  TwPlan *plan = tw_plan_cache_get(device, spec, cancellable, &failure);
  if (plan || (!best_gpu && tw_error_is_cancelled(failure)))
    best_gpu = device;
  if (!plan && !*first_failure && !g_error_matches(failure, TW_ERROR, TW_ERROR_UNAVAILABLE))
    *first_failure = g_steal_pointer(&failure);
  return plan;
}

/* On the GPU that served last, or else on the first that can. */
static TwPlan *plan_on_best_gpu(const TwPlanSpec *spec, GCancellable *cancellable, GError **error) {
  g_autoptr(GError) failure = NULL;
  TwDevice *last = best_gpu;
  TwPlan *plan = last ? try_gpu(last, spec, cancellable, &failure) : NULL;
  for (const TwBackend *const *backend = tw_backends();
       *backend && !plan && !g_cancellable_is_cancelled(cancellable); backend++) {
    const GPtrArray *devices = tw_backend_get_devices(*backend, NULL);
    for (guint i = 0; devices && i < devices->len && !plan; i++) {
      TwDevice *device = devices->pdata[i];
      if (device->kind == TW_DEVICE_GPU && device != last &&
          !g_cancellable_is_cancelled(cancellable))
        plan = try_gpu(device, spec, cancellable, &failure);
    }
  }
  if (plan || g_cancellable_set_error_if_cancelled(cancellable, error))
    return plan;
  if (failure) {
    g_propagate_error(error, g_steal_pointer(&failure));
    return NULL;
  }
  has_no_gpu = TRUE;
  g_set_error_literal(error, TW_ERROR, TW_ERROR_UNAVAILABLE, "no GPU"); /* never shown */
  return NULL;
}

TwPlan *tw_auto_plan(const char *id, const TwPlanSpec *spec, GCancellable *cancellable,
                     GError **error) {
  if (!id)
    return plan_on_best_gpu(spec, cancellable, error);
  TwDevice *device = tw_device_find(id, error);
  return device ? tw_plan_cache_get(device, spec, cancellable, error) : NULL;
}

static gpointer run_preparation(gpointer data, GError **error) {
  Preparation *self = data;
  return self->plan = tw_auto_plan(self->id, &self->spec, self->cancellable, error);
}

static void preparation_free(gpointer data) {
  Preparation *self = data;
  g_clear_pointer(&self->plan, tw_plan_unref);
  g_object_unref(self->cancellable);
  g_free(self->id);
  g_free(self);
}

TwBackground *tw_auto_plan_in_background(const char *id, const TwPlanSpec *spec,
                                         GCancellable *cancellable) {
  Preparation *self = g_new(Preparation, 1);
  *self = (Preparation){
      .id = g_strdup(id), .spec = *spec, .cancellable = g_object_ref(cancellable), .plan = NULL};
  return tw_background_start(run_preparation, self, preparation_free);
}

const char *tw_auto_get_named_id(const char *backend) {
  if (!g_str_equal(backend, TW_BACKEND_AUTO))
    return backend;
  const char *id = g_getenv("TWIDDLE_AUTO_DEVICE");
  return id && *id ? id : NULL;
}

gboolean tw_auto_is_worth_starting(double cpu_seconds, double gpu_seconds) {
  if (cpu_seconds < SMALL_JOB_SECONDS || gpu_seconds >= cpu_seconds)
    return FALSE;
  if (cpu_seconds >
      2 * TW_GPU_START_SECONDS) /* this machine's GPU may be far faster than a typical one */
    return TRUE;
  microseconds_not_saved +=
      (gint64)(MIN(cpu_seconds - gpu_seconds, TW_GPU_START_SECONDS) * G_USEC_PER_SEC);
  if (microseconds_not_saved < TW_GPU_START_SECONDS * G_USEC_PER_SEC)
    return FALSE;
  microseconds_not_saved = 0;
  return TRUE;
}

/* Asking OpenCL for its devices loads every driver, and PoCL's alone takes 60 MB. That is not worth
 * it if Linux shows no GPU in /dev. */
static gboolean may_have_gpu(void) {
  static const char *const nodes[] = {"/dev/dri", "/dev/nvidiactl", "/dev/kfd", "/dev/dxg",
                                      "/dev/mali0"};
  for (size_t i = 0; i < G_N_ELEMENTS(nodes); i++)
    if (g_file_test(nodes[i], G_FILE_TEST_EXISTS))
      return TRUE;
  return tw_backend_is_started(&tw_opencl_backend);
}

const TwDevice *tw_auto_get_likely_gpu(void) {
  if (has_no_gpu || !may_have_gpu())
    return NULL;
  const TwDevice *gpu = best_gpu;
  return gpu ?: tw_gpu_get_typical_device();
}

gboolean tw_auto_found_no_gpu(void) {
  return has_no_gpu;
}
