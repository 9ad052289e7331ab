#pragma once

#include <glib-object.h>

/* The parts whose exercise the student has solved, by their scenes' names. They last from one run
 * to the next. What a newer Twiddle stored is neither read nor changed, except by a reset. */

gboolean tw_progress_is_solved(const char *scene);
void tw_progress_add(const char *scene);
void tw_progress_reset(void);

/* Calls `on_changed` with the object after each change, for as long as the object lives. */
void tw_progress_watch(GCallback on_changed, gpointer object);
