#pragma once

#include "compute/tw-engine-job.h"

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
