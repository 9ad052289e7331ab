#pragma once

#include "compute/tw-plan.h"

enum {
  TW_PLAN_CACHE_MAX_PLANS = 8
};

/* As tw_plan_new(), but the most recently used plans are kept. A new one pushes out the oldest,
 * until they hold about 256 MiB with their scratch memory. */
TwPlan *tw_plan_cache_get(TwDevice *device, const TwPlanSpec *spec, GCancellable *cancellable,
                          GError **error);

/* Whether a kept plan is like this one, so that nothing need be compiled. */
gboolean tw_plan_cache_has_like(const TwDevice *device, const TwPlanSpec *spec);

void tw_plan_cache_forget(const TwDevice *device);
