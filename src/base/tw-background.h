#pragma once

#include <gio/gio.h>

/* Runs a call that cannot be interrupted, such as a compiler, a driver's start or FFTW's planner,
 * in a thread of its own, so that those who wait for it can give up. The program may exit while one
 * runs. */
typedef struct TwBackground TwBackground;

/* Returns the result, or NULL with an error. */
typedef gpointer (*TwBackgroundFunc)(gpointer data, GError **error);

/* `free_data` is called once the call has ended and the last reference has gone. */
TwBackground *tw_background_start(TwBackgroundFunc func, gpointer data, GDestroyNotify free_data);
TwBackground *tw_background_ref(TwBackground *background);
void tw_background_unref(TwBackground *background);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwBackground, tw_background_unref)

gboolean tw_background_has_ended(TwBackground *background);
gboolean tw_background_has_failed(TwBackground *background);

/* Any number of threads may wait, and each gets the same result or a copy of the error. */
gpointer tw_background_wait(TwBackground *background, GCancellable *cancellable, GError **error);
