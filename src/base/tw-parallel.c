#include "base/tw-parallel.h"

#include "base/tw-float-mode.h"

#include <sched.h>
#include <stdatomic.h>
#include <sys/resource.h>
#include <unistd.h>

/* Counted, because a helper may wake only after the caller has finished every task and left. */
typedef struct {
  TwParallelFunc func;
  gpointer data;
  size_t n_tasks;
  int niceness;           /* the caller's */
  TwFloatMode float_mode; /* likewise, so that a result does not depend on the thread */
  atomic_size_t next_task;
  atomic_uint next_worker;
  GMutex mutex;
  GCond all_done;
  size_t n_done;
} Loop;

static atomic_uint n_helpers_wanted; /* by all the loops that are running */

static void loop_clear(gpointer data) {
  Loop *loop = data;
  g_mutex_clear(&loop->mutex);
  g_cond_clear(&loop->all_done);
}

static void work(Loop *loop) {
  unsigned worker = atomic_fetch_add(&loop->next_worker, 1);
  size_t n_done = 0;
  for (size_t task; (task = atomic_fetch_add(&loop->next_task, 1)) < loop->n_tasks; n_done++)
    loop->func(task, worker, loop->data);

  g_mutex_lock(&loop->mutex);
  loop->n_done += n_done;
  if (loop->n_done == loop->n_tasks)
    g_cond_signal(&loop->all_done);
  g_mutex_unlock(&loop->mutex);
}

static void help(gpointer data, gpointer unused) {
  Loop *loop = data;
  /* Linux keeps a niceness for each thread. Only root may lower it, so for other users a helper
   * stays as nice as the nicest caller that it has served. */
  setpriority(PRIO_PROCESS, gettid(), loop->niceness);
  tw_float_mode_set(loop->float_mode);
  work(loop);
  g_atomic_rc_box_release_full(loop, loop_clear);
}

/* The pool is exclusive, and so grown by hand, because GLib 2.74 gives a shared pool's new threads
 * the program's first niceness. From a nicer thread only root may do that. */
static void call_for_help(Loop *loop, unsigned n_helpers) {
  static GMutex mutex;
  static GThreadPool *pool;
  unsigned wanted = atomic_fetch_add(&n_helpers_wanted, n_helpers) + n_helpers;
  int n_threads = (int)MIN(wanted, TW_MAX_THREADS);
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);
  if (!pool)
    pool = g_thread_pool_new(help, NULL, 0, TRUE, NULL);
  /* If no thread can be started, the caller simply does the work alone. */
  if (g_thread_pool_get_max_threads(pool) < n_threads)
    g_thread_pool_set_max_threads(pool, n_threads, NULL);
  for (unsigned i = 0; i < n_helpers; i++)
    g_thread_pool_push(pool, g_atomic_rc_box_acquire(loop), NULL);
}

unsigned tw_parallel_workers(unsigned threads, size_t n_tasks) {
  static atomic_uint n_cores;
  if (n_cores == 0) {
    /* g_get_num_processors() counts cores that taskset or a container has taken away. */
    cpu_set_t allowed;
    n_cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (unsigned)CPU_COUNT(&allowed)
                                                                  : g_get_num_processors();
  }
  size_t wanted = MIN(threads ? threads : n_cores, TW_MAX_THREADS);
  return CLAMP(n_tasks, 1, wanted);
}

void tw_parallel_for(unsigned threads, size_t n_tasks, TwParallelFunc func, gpointer data) {
  unsigned n_workers = tw_parallel_workers(threads, n_tasks);
  if (n_workers == 1) {
    for (size_t task = 0; task < n_tasks; task++)
      func(task, 0, data);
    return;
  }

  Loop *loop = g_atomic_rc_box_new0(Loop);
  loop->func = func;
  loop->data = data;
  loop->n_tasks = n_tasks;
  loop->niceness = getpriority(PRIO_PROCESS, gettid());
  loop->float_mode = tw_float_mode_get();
  call_for_help(loop, n_workers - 1);
  work(loop);

  g_mutex_lock(&loop->mutex);
  while (loop->n_done < n_tasks)
    g_cond_wait(&loop->all_done, &loop->mutex);
  g_mutex_unlock(&loop->mutex);
  n_helpers_wanted -= n_workers - 1;
  g_atomic_rc_box_release_full(loop, loop_clear);
}

void tw_parallel_keep_error(GError *_Atomic *first, GError *error) {
  GError *none = NULL;
  if (error && !atomic_compare_exchange_strong(first, &none, error))
    g_error_free(error);
}
