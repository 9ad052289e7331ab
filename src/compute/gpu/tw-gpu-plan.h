#pragma once

#include "compute/gpu/tw-gpu-method.h"

/* The state of a TwPlan. */
typedef struct {
  TwGpuMethod *method;
  gpointer window;            /* power outputs only */
  const TwGpuKernel *combine; /* likewise */
} TwGpuPlan;

/* Takes over the reference to `method`, and passes it on as the result if it is NULL. */
TwGpuPlan *tw_gpu_plan_new(TwGpuMethod *method, const TwPlanSpec *spec, GCancellable *cancellable,
                           GError **error);
