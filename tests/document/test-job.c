#include "document/tw-job.h"

#include <sys/resource.h>
#include <unistd.h>

enum {
  NICEST = 19,
  PATIENCE_S = 30
};

static gpointer note_niceness(TwJob *job, gpointer seen, GError **error) {
  *(int *)seen = getpriority(PRIO_PROCESS, gettid());
  return NULL;
}

static int niceness_of_job(gboolean starts_sound) {
  int seen = G_MININT;
  const TwJobClass job_class = {.run = note_niceness, .starts_sound = starts_sound};
  TwJobSlot *slot = tw_job_slot_new(&job_class, NULL);
  tw_job_slot_run(slot, &seen);
  g_assert_true(tw_job_wait_for_all(PATIENCE_S));
  tw_job_slot_free(slot);
  return seen;
}

static void test_niceness(void) {
  int own = getpriority(PRIO_PROCESS, gettid());
  g_assert_cmpint(niceness_of_job(FALSE), >=, MIN(own + 1, NICEST));
  g_assert_cmpint(niceness_of_job(TRUE), ==, own);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/job/niceness", test_niceness);
  return g_test_run();
}
