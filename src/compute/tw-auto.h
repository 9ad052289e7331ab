#pragma once

#include "base/tw-background.h"
#include "compute/tw-engine-job.h"

/* What the backend "auto" knows of this machine's GPUs, and keeps from job to job. */

#define TW_GPU_START_SECONDS 1.0   /* to start a GPU's driver and compile kernels */
#define TW_GPU_REPLAN_SECONDS 1e-3 /* to plan once that has been done */

/* The device that a job must start on, or NULL if "auto" is free to choose. */
const char *tw_auto_get_named_id(const char *backend);

/* The GPU to forecast with: the one that served last, or a typical one. NULL if there can be none.
 * It starts no driver. */
const TwDevice *tw_auto_get_likely_gpu(void);

/* Whether every driver has been tried, in vain. */
gboolean tw_auto_found_no_gpu(void);

/* Yes once the GPU would have saved as long as it takes to start, in this job or in several. */
gboolean tw_auto_is_worth_starting(double cpu_seconds, double gpu_seconds);

/* Plans on the device `id` or, if that is NULL, on the best GPU. */
TwPlan *tw_auto_plan(const char *id, const TwPlanSpec *spec, GCancellable *cancellable,
                     GError **error);

/* The same. Its result is the plan, which lasts as long as the TwBackground. */
TwBackground *tw_auto_plan_in_background(const char *id, const TwPlanSpec *spec,
                                         GCancellable *cancellable);
