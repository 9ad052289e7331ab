#include "compute/tw-engine-resident.h"

#include "base/tw-clock.h"
#include "base/tw-parallel.h"
#include "compute/tw-auto.h"
#include "compute/tw-backend.h"
#include "compute/tw-forecast.h"
#include "compute/tw-plan-cache.h"

#include <math.h>

#define READ_RATE 1e9        /* samples a second that one thread reads, at best */
#define KEEPING_SECONDS 0.02 /* on the CPU; a longer job cannot follow a drag */
#define FEWEST_KEPT_SAMPLES 4e6

enum {
  POLL_US = 200
};

static double forecast_resident(const TwEngineJob *job, const TwDevice *device) {
  TwEngineJob resident = *job;
  resident.is_resident = TRUE;
  return tw_forecast_seconds(device, &resident);
}

/* Unlike a device that keeps the samples, the CPU must read them first. */
static double forecast_reading_cpu(const TwEngineJob *job) {
  const TwDevice *cpu = tw_device_find(tw_cpu_backend.name, NULL);
  double n_samples = (double)job->n_frames * job->hop;
  return (cpu ? tw_forecast_seconds(cpu, job) : 0) +
         n_samples / READ_RATE / tw_parallel_workers(job->threads, TW_MAX_THREADS);
}

gboolean tw_engine_wants_resident(const TwEngineJob *job) {
  const char *id = tw_auto_get_named_id(job->backend);
  if (id) {
    const TwBackend *backend = tw_device_parse_id(id, FALSE, NULL, NULL);
    return backend && tw_backend_can_keep(backend) &&
           (double)job->n_frames * job->hop >= FEWEST_KEPT_SAMPLES;
  }
  double cpu_seconds = forecast_reading_cpu(job);
  const TwDevice *gpu = cpu_seconds >= KEEPING_SECONDS ? tw_auto_get_likely_gpu() : NULL;
  return gpu && forecast_resident(job, gpu) < cpu_seconds;
}

TwDevice *tw_engine_find_home(const TwEngineJob *job, GCancellable *cancellable, GError **error) {
  g_autoptr(TwPlan) plan =
      tw_auto_plan(tw_auto_get_named_id(job->backend), &job->spec, cancellable, error);
  return plan ? plan->device : NULL;
}

gboolean tw_engine_allows(const char *backend, const TwDevice *device) {
  const char *id = tw_auto_get_named_id(backend);
  if (!id)
    return device->kind == TW_DEVICE_GPU;
  return tw_device_parse_id(id, FALSE, NULL, NULL) == device->backend &&
         tw_device_find(id, NULL) == device;
}

double tw_engine_estimate_resident(const TwEngineJob *job, const TwDevice *device) {
  return tw_plan_cache_has_like(device, &job->spec) ? forecast_resident(job, device) : INFINITY;
}

TwPlan *tw_engine_plan_resident(const TwEngineJob *job, TwDevice *device,
                                GCancellable *cancellable) {
  gboolean is_free_to_choose = !tw_auto_get_named_id(job->backend);
  double gain = forecast_reading_cpu(job) - forecast_resident(job, device);
  if (is_free_to_choose && gain < TW_GPU_REPLAN_SECONDS)
    return NULL;
  if (!is_free_to_choose || tw_plan_cache_has_like(device, &job->spec))
    return tw_plan_cache_get(device, &job->spec, cancellable, NULL);

  /* The kernels may be at hand or take seconds. The wait costs at most what they would gain, and
   * the planning goes on for the next job. */
  g_autoptr(GCancellable) never = g_cancellable_new();
  g_autoptr(TwBackground) preparation = tw_auto_plan_in_background(device->id, &job->spec, never);
  for (double end = tw_clock_now() + gain; !tw_background_has_ended(preparation); g_usleep(POLL_US))
    if (tw_clock_now() > end || g_cancellable_is_cancelled(cancellable))
      return NULL;
  TwPlan *plan = tw_background_wait(preparation, NULL, NULL);
  return plan ? tw_plan_ref(plan) : NULL;
}
