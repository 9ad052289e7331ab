#pragma once

#include "compute/tw-engine-job.h"

#define TW_BACKEND_AUTO "auto"

/* Runs one job on the backend that a user named. It reuses recent plans, and for "auto" it picks
 * the device and goes on with the CPU if that device fails. Several threads may share one. */
typedef struct TwEngine TwEngine;

TwEngine *tw_engine_new(const TwEngineJob *job, GCancellable *cancellable, GError **error);
void tw_engine_free(TwEngine *engine);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwEngine, tw_engine_free)

/* As tw_plan_transform() and tw_plan_power(). */
gboolean tw_engine_transform(TwEngine *engine, const TwComplex *in, TwComplex *out, size_t batch,
                             const TwRun *run, GError **error);
gboolean tw_engine_power(TwEngine *engine, const TwFrames *frames, float *rows, const TwRun *run,
                         GError **error);

/* The device in use now. */
TwDevice *tw_engine_get_device(TwEngine *engine);

/* Why "auto" left the device that it chose, or NULL. */
const char *tw_engine_get_warning(TwEngine *engine);

/* A rough forecast in seconds for the whole job, start-up apart. */
double tw_engine_get_estimate(TwEngine *engine);

/* A job on resident samples needs no engine, since it cannot move: its caller falls back. These
 * make the same choices for it. */

/* Whether such jobs would gain enough from having their samples kept. It starts no driver. */
gboolean tw_engine_wants_resident(const TwEngineJob *job);

/* Where they would be kept. It may start a driver and compile the job's kernels. */
TwDevice *tw_engine_find_home(const TwEngineJob *job, GCancellable *cancellable, GError **error);

/* Whether a backend's jobs may run on that device, which is open. */
gboolean tw_engine_allows(const char *backend, const TwDevice *device);

/* A rough forecast in seconds, which is infinite if kernels may have to be compiled first. */
double tw_engine_estimate_resident(const TwEngineJob *job, const TwDevice *device);

/* NULL if the job is better done without that device, or if planning fails. */
TwPlan *tw_engine_plan_resident(const TwEngineJob *job, TwDevice *device,
                                GCancellable *cancellable);
