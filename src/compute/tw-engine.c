#include "compute/tw-engine.h"

#include "base/tw-clock.h"
#include "base/tw-error.h"
#include "compute/tw-auto.h"
#include "compute/tw-backend.h"
#include "compute/tw-forecast.h"
#include "compute/tw-plan-cache.h"

#include <glib/gi18n.h>

#define LONG_JOB_SECONDS 10.0 /* on the CPU; a longer job waits for the GPU */

struct TwEngine {
  TwEngineJob job;
  gboolean is_auto;
  gboolean is_free_to_choose; /* between the CPU and a working device */
  TwDevice *cpu;
  GCancellable *preparation_cancellable;

  GMutex cpu_mutex; /* guards this plan alone, which can take a while to make */
  TwPlan *cpu_plan;

  GMutex mutex; /* guards the rest */
  TwBackground *preparation;
  TwPlan *device_plan;
  TwDevice *in_use;
  char *warning;
};

static void prepare(TwEngine *engine, const char *id) {
  engine->preparation_cancellable = g_cancellable_new();
  engine->preparation =
      tw_auto_plan_in_background(id, &engine->job.spec, engine->preparation_cancellable);
}

/* Gives up on the device, and takes ownership of `failure`. Returns whether the job goes on with
 * the CPU. */
static gboolean leave_device(TwEngine *engine, GError *failure, GError **error) {
  if (!engine->is_auto || tw_error_is_cancelled(failure)) {
    g_propagate_error(error, failure);
    return FALSE;
  }
  g_autoptr(GError) cause = failure;
  g_autoptr(TwPlan) plan = NULL; /* freed after the lock */
  g_autoptr(TwBackground) preparation = NULL;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&engine->mutex);
  plan = g_steal_pointer(&engine->device_plan);
  preparation = g_steal_pointer(&engine->preparation);
  engine->in_use = engine->cpu;
  if (!engine->warning && !(engine->is_free_to_choose && tw_auto_found_no_gpu()))
    /* Translators: %s is one or more whole sentences that say what went wrong. */
    engine->warning = g_strdup_printf(_("The work went on with the CPU. %s"), cause->message);
  return TRUE;
}

static void choose_device(TwEngine *engine) {
  TwDevice *device = engine->device_plan ? engine->device_plan->device : engine->cpu;
  gboolean is_slower =
      engine->is_free_to_choose && device != engine->cpu &&
      tw_forecast_seconds(device, &engine->job) > tw_forecast_seconds(engine->cpu, &engine->job);
  engine->in_use = is_slower ? engine->cpu : device;
}

/* Takes up the device's plan if it is ready, or if `should_wait`. */
static gboolean take_up_device_plan(TwEngine *engine, gboolean should_wait,
                                    GCancellable *cancellable, GError **error) {
  g_mutex_lock(&engine->mutex);
  g_autoptr(TwBackground) preparation =
      engine->preparation ? tw_background_ref(engine->preparation) : NULL;
  g_mutex_unlock(&engine->mutex);
  if (!preparation || !(should_wait || tw_background_has_ended(preparation)))
    return TRUE;

  GError *failure = NULL;
  TwPlan *plan = tw_background_wait(preparation, cancellable, &failure);
  if (!plan)
    return leave_device(engine, failure, error);
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&engine->mutex);
  if (engine->preparation) {
    g_clear_pointer(&engine->preparation, tw_background_unref);
    engine->device_plan = tw_plan_ref(plan);
  }
  return TRUE;
}

/* Returns whether to wait for the GPU. Otherwise the CPU works until one is ready, if ever. */
static gboolean consider_gpu(TwEngine *engine) {
  const TwDevice *gpu = tw_auto_get_likely_gpu();
  if (!gpu)
    return FALSE;
  double cpu_seconds = tw_forecast_seconds(engine->cpu, &engine->job);
  double gpu_seconds = tw_forecast_seconds(gpu, &engine->job);
  gboolean is_warm = tw_plan_cache_has_like(gpu, &engine->job.spec);
  if (is_warm ? gpu_seconds + TW_GPU_REPLAN_SECONDS < cpu_seconds
              : tw_auto_is_worth_starting(cpu_seconds, gpu_seconds))
    prepare(engine, NULL);
  return is_warm || cpu_seconds > LONG_JOB_SECONDS;
}

/* The plan for the next call. The CPU's is made when it is first needed. */
static TwPlan *take_plan(TwEngine *engine, GCancellable *cancellable, GError **error) {
  g_mutex_lock(&engine->mutex);
  choose_device(engine);
  TwPlan *plan = engine->in_use == engine->cpu ? NULL : tw_plan_ref(engine->device_plan);
  g_mutex_unlock(&engine->mutex);
  if (plan)
    return plan;

  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&engine->cpu_mutex);
  if (!engine->cpu_plan)
    engine->cpu_plan = tw_plan_cache_get(engine->cpu, &engine->job.spec, cancellable, error);
  return engine->cpu_plan ? tw_plan_ref(engine->cpu_plan) : NULL;
}

static gboolean start(TwEngine *engine, const char *id, GCancellable *cancellable, GError **error) {
  gboolean should_wait = TRUE;
  if (engine->is_free_to_choose) {
    should_wait = consider_gpu(engine);
  } else {
    guint index = 0;
    const TwBackend *backend = tw_device_parse_id(id, FALSE, &index, error);
    if (!backend)
      return FALSE;
    if (backend != &tw_cpu_backend || index > 0)
      prepare(engine, id);
  }
  if (!take_up_device_plan(engine, should_wait, cancellable, error))
    return FALSE;
  g_autoptr(TwPlan) plan = take_plan(engine, cancellable, error);
  return plan != NULL;
}

TwEngine *tw_engine_new(const TwEngineJob *job, GCancellable *cancellable, GError **error) {
  if (!tw_algorithm_check_size(job->spec.algorithm, job->spec.size, error))
    return NULL;
  g_autoptr(TwEngine) engine = g_new0(TwEngine, 1);
  g_mutex_init(&engine->cpu_mutex);
  g_mutex_init(&engine->mutex);
  engine->job = *job;
  engine->job.backend = NULL;
  engine->is_auto = g_str_equal(job->backend, TW_BACKEND_AUTO);
  const char *id = tw_auto_get_named_id(job->backend);
  engine->is_free_to_choose = !id;
  engine->in_use = engine->cpu = tw_device_find(tw_cpu_backend.name, error);
  return engine->cpu && start(engine, id, cancellable, error) ? g_steal_pointer(&engine) : NULL;
}

void tw_engine_free(TwEngine *engine) {
  g_cancellable_cancel(engine->preparation_cancellable);
  g_clear_object(&engine->preparation_cancellable);
  g_clear_pointer(&engine->preparation, tw_background_unref);
  g_clear_pointer(&engine->device_plan, tw_plan_unref);
  g_clear_pointer(&engine->cpu_plan, tw_plan_unref);
  g_mutex_clear(&engine->cpu_mutex);
  g_mutex_clear(&engine->mutex);
  g_free(engine->warning);
  g_free(engine);
}

typedef struct {
  const TwComplex *in;
  TwComplex *out;
  const TwFrames *frames; /* or NULL for transforms */
  float *rows;
  size_t n_frames;
} Call;

static gboolean execute(TwEngine *engine, const Call *call, const TwRun *run, GError **error) {
  GCancellable *cancellable = run ? run->cancellable : NULL;
  TwEngineJob part = {.backend = NULL,
                      .spec = engine->job.spec,
                      .n_frames = call->n_frames,
                      .hop = call->frames ? call->frames->hop : 0,
                      .threads = run ? run->threads : 0};
  gboolean is_long = tw_forecast_seconds(engine->cpu, &part) > TW_GPU_START_SECONDS;
  if (!take_up_device_plan(engine, is_long, cancellable, error))
    return FALSE;
  g_autoptr(TwPlan) plan = take_plan(engine, cancellable, error);
  if (!plan)
    return FALSE;

  GError *failure = NULL;
  double start_time = tw_clock_now();
  if (call->frames ? tw_plan_power(plan, call->frames, call->rows, run, &failure)
                   : tw_plan_transform(plan, call->in, call->out, call->n_frames, run, &failure)) {
    tw_forecast_learn(plan->device, &part, tw_clock_now() - start_time);
    return TRUE;
  }
  if (plan->device == engine->cpu || tw_error_is_cancelled(failure)) {
    g_propagate_error(error, failure);
    return FALSE;
  }
  tw_plan_cache_forget(plan->device);
  return leave_device(engine, failure, error) && execute(engine, call, run, error);
}

gboolean tw_engine_transform(TwEngine *engine, const TwComplex *in, TwComplex *out, size_t batch,
                             const TwRun *run, GError **error) {
  return execute(engine, &(Call){.in = in, .out = out, .n_frames = batch}, run, error);
}

gboolean tw_engine_power(TwEngine *engine, const TwFrames *frames, float *rows, const TwRun *run,
                         GError **error) {
  return execute(
      engine,
      &(Call){
          .in = NULL, .out = NULL, .frames = frames, .rows = rows, .n_frames = frames->n_frames},
      run, error);
}

TwDevice *tw_engine_get_device(TwEngine *engine) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&engine->mutex);
  return engine->in_use;
}

const char *tw_engine_get_warning(TwEngine *engine) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&engine->mutex);
  return engine->warning;
}

double tw_engine_get_estimate(TwEngine *engine) {
  return tw_forecast_seconds(tw_engine_get_device(engine), &engine->job);
}
