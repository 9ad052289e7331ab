#include "compute/tw-plan-cache.h"

#include "compute/tw-backend.h"

enum {
  MAX_BYTES = 256 << 20,
  BYTES_A_POINT = 32 /* of tables and window, roughly */
};

static GMutex mutex; /* never held while a plan is made or freed */
static GQueue plans; /* the most recently used first */

static TwPlan *find(const TwDevice *device, const TwPlanSpec *spec) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);
  for (GList *link = plans.head; link; link = link->next) {
    TwPlan *plan = link->data;
    if (plan->device == device && tw_plan_spec_equal(&plan->spec, spec)) {
      g_queue_unlink(&plans, link);
      g_queue_push_head_link(&plans, link);
      return tw_plan_ref(plan);
    }
  }
  return NULL;
}

static size_t count_bytes(void) {
  size_t bytes = 0;
  for (const GList *link = plans.head; link; link = link->next) {
    const TwPlan *plan = link->data;
    const TwBackend *backend = plan->device->backend;
    bytes += plan->spec.size * BYTES_A_POINT +
             (backend->count_scratch ? backend->count_scratch(plan->state) : 0);
  }
  return bytes;
}

static void keep(TwPlan *plan) {
  g_autoslist(TwPlan) dropped = NULL;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);
  g_queue_push_head(&plans, tw_plan_ref(plan));
  while (plans.length > TW_PLAN_CACHE_MAX_PLANS || (plans.length > 1 && count_bytes() > MAX_BYTES))
    dropped = g_slist_prepend(dropped, g_queue_pop_tail(&plans));
}

TwPlan *tw_plan_cache_get(TwDevice *device, const TwPlanSpec *spec, GCancellable *cancellable,
                          GError **error) {
  TwPlan *plan = find(device, spec);
  if (!plan && (plan = tw_plan_new(device, spec, cancellable, error)))
    keep(plan);
  return plan;
}

gboolean tw_plan_cache_has_like(const TwDevice *device, const TwPlanSpec *spec) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);
  for (const GList *link = plans.head; link; link = link->next) {
    const TwPlan *plan = link->data;
    if (plan->device == device && tw_plan_spec_is_like(&plan->spec, spec))
      return TRUE;
  }
  return FALSE;
}

void tw_plan_cache_forget(const TwDevice *device) {
  g_autoslist(TwPlan) dropped = NULL;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);
  for (const GList *link = plans.head; link; link = link->next)
    if (((const TwPlan *)link->data)->device == device)
      dropped = g_slist_prepend(dropped, link->data);
  for (const GSList *link = dropped; link; link = link->next)
    g_queue_remove(&plans, link->data);
}
