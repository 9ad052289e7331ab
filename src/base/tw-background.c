#include "base/tw-background.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
  POLL_US = 5000
};

struct TwBackground {
  TwBackgroundFunc func;
  gpointer data;
  GDestroyNotify free_data;

  GMutex mutex;
  GCond ended;
  atomic_bool has_ended;
  gpointer result;
  GError *error;
};

static atomic_uint n_running;

/* Without the next three functions, quitting while a kernel compiles can crash: exit() destroys the
 * compiler's C++ globals under the thread that is using them. So if a call is still running, we
 * leave with _exit(), which destroys nothing.
 *
 * A plain atexit() comes too late. Exit handlers run newest first, and a compiler registers more of
 * them as it works, after ours. Only the main thread's thread-local destructors run before all
 * handlers, so one of those registers ours, which is then the newest. C has no portable way to add
 * such a destructor; this is the glibc function that C++ uses for it. */
int __cxa_thread_atexit_impl(void (*destructor)(void *), void *data, void *owner);

static void leave_at_once_if_busy(int status, void *unused) {
  if (n_running > 0) {
    fflush(stdout);
    _exit(status);
  }
}

static void add_exit_handler(void *unused) {
  on_exit(leave_at_once_if_busy, NULL);
}

__attribute__((constructor)) static void watch_main_thread(void) {
  __cxa_thread_atexit_impl(add_exit_handler, NULL, &n_running);
}

static gpointer run(gpointer data) {
  g_autoptr(TwBackground) background = data;
  background->result = background->func(background->data, &background->error);
  n_running--;

  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&background->mutex);
  background->has_ended = TRUE;
  g_cond_broadcast(&background->ended);
  return NULL;
}

TwBackground *tw_background_start(TwBackgroundFunc func, gpointer data, GDestroyNotify free_data) {
  TwBackground *background = g_atomic_rc_box_new0(TwBackground);
  background->func = func;
  background->data = data;
  background->free_data = free_data;

  n_running++;
  GThread *thread = g_thread_try_new("tw-background", run, tw_background_ref(background), NULL);
  if (thread)
    g_thread_unref(thread);
  else
    run(background);
  return background;
}

TwBackground *tw_background_ref(TwBackground *background) {
  return g_atomic_rc_box_acquire(background);
}

static void background_clear(gpointer data) {
  TwBackground *background = data;
  background->free_data(background->data);
  g_clear_error(&background->error);
  g_mutex_clear(&background->mutex);
  g_cond_clear(&background->ended);
}

void tw_background_unref(TwBackground *background) {
  g_atomic_rc_box_release_full(background, background_clear);
}

gboolean tw_background_has_ended(TwBackground *background) {
  return background->has_ended;
}

gboolean tw_background_has_failed(TwBackground *background) {
  return background->has_ended && !background->result;
}

gpointer tw_background_wait(TwBackground *background, GCancellable *cancellable, GError **error) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&background->mutex);
  while (!background->has_ended) {
    if (g_cancellable_set_error_if_cancelled(cancellable, error))
      return NULL;
    g_cond_wait_until(&background->ended, &background->mutex, g_get_monotonic_time() + POLL_US);
  }
  if (!background->result)
    g_propagate_error(error, g_error_copy(background->error));
  return background->result;
}
