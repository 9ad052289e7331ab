#include "base/tw-activity.h"

#include <stdatomic.h>

enum {
  POLL_US = 5000,
  LULL_US = 100000 /* longer than the gaps between the drafts of a drag */
};

static atomic_uint n_begun, n_ended;
static _Atomic gint64 lull_end;

void tw_activity_begin(void) {
  n_begun++;
}

void tw_activity_end(void) {
  lull_end = g_get_monotonic_time() + LULL_US;
  n_ended++;
}

gboolean tw_activity_wait_for_quiet(guint *stamp, GCancellable *cancellable, GError **error) {
  while (!g_cancellable_set_error_if_cancelled(cancellable, error)) {
    *stamp = n_ended;
    if (tw_activity_was_quiet(*stamp) && g_get_monotonic_time() >= lull_end)
      return TRUE;
    g_usleep(POLL_US);
  }
  return FALSE;
}

gboolean tw_activity_was_quiet(guint stamp) {
  return n_begun == stamp;
}
