#include "compute/tw-engine.h"

#include "base/tw-background.h"
#include "base/tw-clock.h"
#include "base/tw-error.h"
#include "base/tw-parallel.h"
#include "compute/tw-backend.h"
#include "compute/tw-forecast.h"
#include "compute/tw-plan-cache.h"

#include <glib/gi18n.h>
#include <math.h>
#include <stdatomic.h>

#define START_SECONDS 1.0      /* to start a GPU's driver and compile kernels */
#define REPLAN_SECONDS 1e-3    /* to plan once that has been done */
#define SMALL_JOB_SECONDS 0.05 /* never worth a driver */
#define LONG_JOB_SECONDS 10.0  /* on the CPU; a longer job waits for the GPU */

#define READ_RATE 1e9        /* samples a second that one thread reads, at best */
#define KEEPING_SECONDS 0.02 /* on the CPU; a longer job cannot follow a drag */
#define FEWEST_KEPT_SAMPLES 4e6

enum {
  POLL_US = 200
};

/* Finding a device and planning on it, in the background. */
typedef struct {
  char *id; /* or NULL for the best GPU */
  TwPlanSpec spec;
  GCancellable *cancellable;
  TwPlan *plan;
} Preparation;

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

/* What "auto" has found out so far. */
static TwDevice *_Atomic best_gpu;
static atomic_bool has_no_gpu;
static _Atomic gint64 microseconds_not_saved;

/* Keeps the first failure. A GPU that its backend cannot use at all is none. */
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

/* `id` may be NULL, for the best GPU. */
static TwPlan *plan_on(const char *id, const TwPlanSpec *spec, GCancellable *cancellable,
                       GError **error) {
  if (!id)
    return plan_on_best_gpu(spec, cancellable, error);
  TwDevice *device = tw_device_find(id, error);
  return device ? tw_plan_cache_get(device, spec, cancellable, error) : NULL;
}

static gpointer run_preparation(gpointer data, GError **error) {
  Preparation *self = data;
  return self->plan = plan_on(self->id, &self->spec, self->cancellable, error);
}

static void preparation_free(gpointer data) {
  Preparation *self = data;
  g_clear_pointer(&self->plan, tw_plan_unref);
  g_object_unref(self->cancellable);
  g_free(self->id);
  g_free(self);
}

static TwBackground *start_preparation(const char *id, const TwPlanSpec *spec,
                                       GCancellable *cancellable) {
  Preparation *self = g_new(Preparation, 1);
  *self = (Preparation){
      .id = g_strdup(id), .spec = *spec, .cancellable = g_object_ref(cancellable), .plan = NULL};
  return tw_background_start(run_preparation, self, preparation_free);
}

static void prepare(TwEngine *engine, const char *id) {
  engine->preparation_cancellable = g_cancellable_new();
  engine->preparation = start_preparation(id, &engine->job.spec, engine->preparation_cancellable);
}

/* The device that a job must start on, or NULL if "auto" is free to choose. */
static const char *get_named_id(const char *backend) {
  if (!g_str_equal(backend, TW_BACKEND_AUTO))
    return backend;
  const char *id = g_getenv("TWIDDLE_AUTO_DEVICE");
  return id && *id ? id : NULL;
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
  if (!engine->warning && !(engine->is_free_to_choose && has_no_gpu))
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

/* Starting a GPU costs START_SECONDS. It is worth that once the GPU would have saved as much, in
 * one job or in several. */
static gboolean is_worth_starting(double cpu_seconds, double gpu_seconds) {
  if (cpu_seconds < SMALL_JOB_SECONDS || gpu_seconds >= cpu_seconds)
    return FALSE;
  if (cpu_seconds > 2 * START_SECONDS) /* this machine's GPU may be far faster than a typical one */
    return TRUE;
  microseconds_not_saved +=
      (gint64)(MIN(cpu_seconds - gpu_seconds, START_SECONDS) * G_USEC_PER_SEC);
  if (microseconds_not_saved < START_SECONDS * G_USEC_PER_SEC)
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

/* Returns whether to wait for the GPU. Otherwise the CPU works until one is ready, if ever. */
static gboolean consider_gpu(TwEngine *engine) {
  if (has_no_gpu || !may_have_gpu())
    return FALSE;
  const TwDevice *gpu = best_gpu;
  double cpu_seconds = tw_forecast_seconds(engine->cpu, &engine->job);
  double gpu_seconds = tw_forecast_seconds(gpu ?: tw_gpu_get_typical_device(), &engine->job);
  gboolean is_warm = gpu && tw_plan_cache_has_like(gpu, &engine->job.spec);
  if (is_warm ? gpu_seconds + REPLAN_SECONDS < cpu_seconds
              : is_worth_starting(cpu_seconds, gpu_seconds))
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
  const char *id = get_named_id(job->backend);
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
  gboolean is_long = tw_forecast_seconds(engine->cpu, &part) > START_SECONDS;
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
  const char *id = get_named_id(job->backend);
  if (id) {
    const TwBackend *backend = tw_device_parse_id(id, FALSE, NULL, NULL);
    return backend && tw_backend_can_keep(backend) &&
           (double)job->n_frames * job->hop >= FEWEST_KEPT_SAMPLES;
  }
  const TwDevice *gpu = best_gpu;
  double cpu_seconds = forecast_reading_cpu(job);
  return cpu_seconds >= KEEPING_SECONDS && !has_no_gpu && may_have_gpu() &&
         forecast_resident(job, gpu ?: tw_gpu_get_typical_device()) < cpu_seconds;
}

TwDevice *tw_engine_find_home(const TwEngineJob *job, GCancellable *cancellable, GError **error) {
  g_autoptr(TwPlan) plan = plan_on(get_named_id(job->backend), &job->spec, cancellable, error);
  return plan ? plan->device : NULL;
}

gboolean tw_engine_allows(const char *backend, const TwDevice *device) {
  const char *id = get_named_id(backend);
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
  gboolean is_free_to_choose = !get_named_id(job->backend);
  double gain = forecast_reading_cpu(job) - forecast_resident(job, device);
  if (is_free_to_choose && gain < REPLAN_SECONDS)
    return NULL;
  if (!is_free_to_choose || tw_plan_cache_has_like(device, &job->spec))
    return tw_plan_cache_get(device, &job->spec, cancellable, NULL);

  /* The kernels may be at hand or take seconds. The wait costs at most what they would gain, and
   * the planning goes on for the next job. */
  g_autoptr(GCancellable) never = g_cancellable_new();
  g_autoptr(TwBackground) preparation = start_preparation(device->id, &job->spec, never);
  for (double end = tw_clock_now() + gain; !tw_background_has_ended(preparation); g_usleep(POLL_US))
    if (tw_clock_now() > end || g_cancellable_is_cancelled(cancellable))
      return NULL;
  TwPlan *plan = tw_background_wait(preparation, NULL, NULL);
  return plan ? tw_plan_ref(plan) : NULL;
}
