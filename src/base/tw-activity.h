#pragma once

#include <gio/gio.h>

/* Keeps timings clean without ever holding up the user: ordinary jobs announce themselves, and a
 * measurement waits for a lull and throws away any run that a job disturbed. */

void tw_activity_begin(void);
void tw_activity_end(void);

/* Waits until no job has run for a moment, and gives a stamp for tw_activity_was_quiet(). */
gboolean tw_activity_wait_for_quiet(guint *stamp, GCancellable *cancellable, GError **error);

/* Whether no job has begun since the stamp was taken. */
gboolean tw_activity_was_quiet(guint stamp);
