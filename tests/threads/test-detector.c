/* ThreadSanitizer, taught about GLib, must pass a locked counter and still catch a bare one. */
#include "base/tw-parallel.h"

#include <stdatomic.h>

static GMutex locks[2];
static int counter;
static atomic_int n_arrived;

static void count(size_t task, unsigned worker, gpointer share_lock) {
  /* Both tasks must be under way at once. A relaxed wait orders nothing. */
  atomic_fetch_add_explicit(&n_arrived, 1, memory_order_relaxed);
  while (atomic_load_explicit(&n_arrived, memory_order_relaxed) < 2)
    g_thread_yield();
  g_usleep(task * 10000);
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&locks[share_lock ? 0 : task]);
  counter++;
}

static void test_counter(gconstpointer share_lock) {
  if (g_test_subprocess()) {
    tw_parallel_for(2, 2, count, (gpointer)share_lock);
    g_assert_cmpint(counter, ==, 2);
    return;
  }
  g_test_trap_subprocess(NULL, 0, 0);
  if (share_lock)
    g_test_trap_assert_passed();
  else
    g_test_trap_assert_stderr("*ThreadSanitizer: data race*");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_data_func("/detector/one-lock", GINT_TO_POINTER(TRUE), test_counter);
  g_test_add_data_func("/detector/two-locks", GINT_TO_POINTER(FALSE), test_counter);
  return g_test_run();
}
