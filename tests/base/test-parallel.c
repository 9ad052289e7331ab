#include "base/tw-activity.h"
#include "base/tw-float-mode.h"
#include "base/tw-parallel.h"
#include "count-entries.h"

#include <sys/resource.h>
#include <unistd.h>

enum {
  NICEST = 19,
  NOBODY = 65534,
  THREADS = 5,
  N_TASKS = 200
};

typedef struct {
  int runs[N_TASKS];
  int by_worker[THREADS]; /* unguarded, as a worker's scratch memory is */
} Tally;

static void count(size_t task, unsigned worker, gpointer data) {
  Tally *tally = data;
  g_assert_cmpuint(worker, <, THREADS);
  tally->runs[task]++;
  tally->by_worker[worker]++;
}

static void run_and_check(size_t task, unsigned worker, gpointer unused) {
  Tally tally = {0};
  tw_parallel_for(THREADS, N_TASKS, count, &tally);
  int total = 0;
  for (int i = 0; i < THREADS; i++)
    total += tally.by_worker[i];
  g_assert_cmpint(total, ==, N_TASKS);
  for (int i = 0; i < N_TASKS; i++)
    g_assert_cmpint(tally.runs[i], ==, 1);
}

static void test_nested(void) {
  tw_parallel_for(3, 100, run_and_check, NULL);
}

static void test_activity(void) {
  guint stamp = 0;
  g_assert_true(tw_activity_wait_for_quiet(&stamp, NULL, NULL));
  g_assert_true(tw_activity_was_quiet(stamp));
  tw_activity_begin();
  gint64 ended = g_get_monotonic_time();
  tw_activity_end();
  g_assert_false(tw_activity_was_quiet(stamp));

  /* The gap between two drafts of a drag is no lull. */
  g_assert_true(tw_activity_wait_for_quiet(&stamp, NULL, NULL));
  g_assert_cmpint(g_get_monotonic_time() - ended, >, 50 * G_TIME_SPAN_MILLISECOND);
}

static void note_niceness(size_t task, unsigned worker, gpointer seen) {
  ((int *)seen)[worker] = getpriority(PRIO_PROCESS, gettid());
  g_usleep(1000);
}

static gpointer run_nicely(gpointer seen) {
  g_assert_no_errno(setpriority(PRIO_PROCESS, gettid(), NICEST));
  tw_parallel_for(THREADS, N_TASKS, note_niceness, seen);
  return NULL;
}

static void test_niceness(void) {
  int seen[THREADS] = {0};
  tw_parallel_for(2, N_TASKS, note_niceness, seen); /* so that one helper exists already */
  gboolean was_root = seteuid(NOBODY) == 0;         /* root may undo a niceness, and users not */
  g_thread_join(g_thread_new("nice", run_nicely, seen));
  if (was_root)
    g_assert_no_errno(seteuid(getuid()));
  g_assert_cmpint(seen[0], ==, NICEST);
  g_assert_cmpint(seen[1], ==, NICEST);
}

static void do_nothing(size_t task, unsigned worker, gpointer unused) {
}

/* Most of these loops end before their helper wakes. */
static void test_short_loops(void) {
  int before = count_entries("/proc/self/task");
  for (int i = 0; i < 20000; i++)
    tw_parallel_for(2, 2, do_nothing, NULL);
  g_assert_cmpint(count_entries("/proc/self/task"), <=, before + 2); /* one may be a sanitizer's */
}

static void check_float_mode(size_t task, unsigned worker, gpointer wanted) {
  g_assert_cmphex(tw_float_mode_get() & TW_FLUSH_DENORMALS, ==, GPOINTER_TO_UINT(wanted));
  g_usleep(100);
}

static void test_float_mode(void) {
  if (!TW_FLUSH_DENORMALS) {
    g_test_skip("Denormals are flushed only on x86.");
    return;
  }
  TwFloatMode usual = tw_float_mode_get();
  tw_float_mode_set(usual | TW_FLUSH_DENORMALS);
  tw_parallel_for(2 * THREADS, N_TASKS, check_float_mode, GUINT_TO_POINTER(TW_FLUSH_DENORMALS));
  tw_float_mode_set(usual);
  tw_parallel_for(2 * THREADS, N_TASKS, check_float_mode, GUINT_TO_POINTER(0));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/parallel/niceness", test_niceness); /* first, while there are no helpers */
  g_test_add_func("/parallel/short-loops", test_short_loops);
  g_test_add_func("/parallel/float-mode", test_float_mode);
  g_test_add_func("/parallel/nested", test_nested);
  g_test_add_func("/parallel/activity", test_activity);
  return g_test_run();
}
