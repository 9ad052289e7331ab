#pragma once

#include "compute/gpu/tw-gpu-method.h"

/* The state of a TwPlan. */
typedef struct {
  TwGpuMethod *method;
  gpointer window;            /* real frames only */
  const TwGpuKernel *combine; /* likewise */
} TwGpuPlan;

/* Takes over the reference to `method`. Returns NULL at once if that is NULL. */
TwGpuPlan *tw_gpu_plan_new(TwGpuMethod *method, const TwPlanSpec *spec, GCancellable *cancellable,
                           GError **error);
