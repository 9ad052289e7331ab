#pragma once

#include "compute/tw-plan.h"

enum {
  TW_PLAN_CACHE_MAX_PLANS = 8
};

/* As tw_plan_new(), but the most recently used plans are kept, up to about 256 MiB of them. */
TwPlan *tw_plan_cache_get(TwDevice *device, const TwPlanSpec *spec, GCancellable *cancellable,
                          GError **error);

/* Whether a kept plan differs at most in window or direction, so that nothing need be compiled. */
gboolean tw_plan_cache_has_like(const TwDevice *device, const TwPlanSpec *spec);

void tw_plan_cache_forget(const TwDevice *device);
