#include "base/tw-parallel.h"

#include <sched.h>
#include <stdatomic.h>
#include <sys/resource.h>
#include <unistd.h>

/* Counted, because a helper may wake only after the caller has finished every task and left. */
typedef struct {
  TwParallelFunc func;
  gpointer data;
  size_t n_tasks;
  int niceness; /* the caller's */
  atomic_size_t next_task;
  atomic_uint next_worker;
  GMutex mutex;
  GCond all_done;
  size_t n_done;
} Loop;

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

static void help(gpointer loop, gpointer unused) {
  /* Linux keeps a niceness for each thread, and a pool's threads do not inherit the caller's. */
  setpriority(PRIO_PROCESS, gettid(), ((Loop *)loop)->niceness);
  work(loop);
  g_atomic_rc_box_release_full(loop, loop_clear);
}

static gpointer create_pool(gpointer unused) {
  return g_thread_pool_new(help, NULL, TW_MAX_THREADS, FALSE, NULL);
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

  static GOnce once = G_ONCE_INIT;
  GThreadPool *pool = g_once(&once, create_pool, NULL);
  Loop *loop = g_atomic_rc_box_new0(Loop);
  loop->func = func;
  loop->data = data;
  loop->n_tasks = n_tasks;
  loop->niceness = getpriority(PRIO_PROCESS, gettid());
  /* If no thread can be started, the caller simply does the work alone. */
  for (unsigned i = 1; i < n_workers; i++)
    g_thread_pool_push(pool, g_atomic_rc_box_acquire(loop), NULL);
  work(loop);

  g_mutex_lock(&loop->mutex);
  while (loop->n_done < n_tasks)
    g_cond_wait(&loop->all_done, &loop->mutex);
  g_mutex_unlock(&loop->mutex);
  g_atomic_rc_box_release_full(loop, loop_clear);
}

void tw_parallel_keep_error(GError *_Atomic *first, GError *error) {
  GError *none = NULL;
  if (error && !atomic_compare_exchange_strong(first, &none, error))
    g_error_free(error);
}
