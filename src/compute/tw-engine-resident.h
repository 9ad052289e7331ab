#pragma once

#include "compute/tw-engine-job.h"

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
