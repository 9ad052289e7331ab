#include "compute/tw-engine.h"

#include "base/tw-parallel.h"

struct TwEngine {
  TwPlan *plan;
  double estimate;
};

TwEngine *tw_engine_new(const TwEngineJob *job, GCancellable *cancellable, GError **error) {
  TwDevice *device = tw_device_find(g_str_equal(job->backend, TW_BACKEND_AUTO) ? "cpu" : job->backend, error);
  TwPlan *plan = device ? tw_plan_new(device, &job->spec, cancellable, error) : NULL;
  if (!plan)
    return NULL;
  TwEngine *engine = g_new(TwEngine, 1);
  engine->plan = plan;
  engine->estimate = tw_algorithm_flops(job->spec.algorithm, job->spec.size) * job->n_frames /
                     (2e10 * tw_parallel_workers(job->threads, job->n_frames));
  return engine;
}

void tw_engine_free(TwEngine *engine) {
  tw_plan_unref(engine->plan);
  g_free(engine);
}

gboolean tw_engine_transform(TwEngine *engine, const TwComplex *in, TwComplex *out, size_t batch,
                             const TwRun *run, GError **error) {
  return tw_plan_transform(engine->plan, in, out, batch, run, error);
}

gboolean tw_engine_power(TwEngine *engine, const TwFrames *frames, float *rows, const TwRun *run,
                         GError **error) {
  return tw_plan_power(engine->plan, frames, rows, run, error);
}

TwDevice *tw_engine_get_device(TwEngine *engine) {
  return engine->plan->device;
}

const char *tw_engine_get_warning(TwEngine *engine) {
  return NULL;
}

double tw_engine_get_estimate(TwEngine *engine) {
  return engine->estimate;
}
