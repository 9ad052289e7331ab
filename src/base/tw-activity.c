#include "base/tw-activity.h"

#include <stdatomic.h>

enum {
  POLL_US = 5000
};

static atomic_uint n_begun, n_ended;

void tw_activity_begin(void) {
  n_begun++;
}

void tw_activity_end(void) {
  n_ended++;
}

gboolean tw_activity_wait_for_quiet(guint *stamp, GCancellable *cancellable, GError **error) {
  while (!g_cancellable_set_error_if_cancelled(cancellable, error)) {
    *stamp = n_ended;
    if (tw_activity_was_quiet(*stamp))
      return TRUE;
    g_usleep(POLL_US);
  }
  return FALSE;
}

gboolean tw_activity_was_quiet(guint stamp) {
  return n_begun == stamp;
}
