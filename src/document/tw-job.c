#include "document/tw-job.h"

#include "base/tw-activity.h"
#include "base/tw-clock.h"

#include <sys/resource.h>

enum {
  POLL_US = 1000,
  WORKER_NICENESS = 3 /* more would starve the work when other programs are busy */
};

struct TwJobSlot {
  const TwJobClass *job_class;
  gpointer owner;
  TwJob *running, *waiting;
  guint grace_timer;
};

struct TwJob {
  const TwJobClass *job_class;
  TwJobSlot *slot; /* main thread only; NULL once the slot is gone */
  gpointer request;
  GCancellable *cancellable;
  double grace_end; /* main thread only; on the clock */
  _Atomic double fraction, seconds_left;
};

/* From the worker to the main thread. Messages arrive in order, and the final one ends the job. */
typedef struct {
  TwJob *job;
  gpointer result;
  GError *error;
  gboolean is_final;
} Message;

static guint n_running;

static void job_free(TwJob *job) {
  if (job->request && job->job_class->free_request)
    job->job_class->free_request(job->request);
  g_object_unref(job->cancellable);
  g_free(job);
}

static void start_waiting_job(TwJobSlot *slot);

static gboolean receive(gpointer data) {
  g_autofree Message *message = data;
  g_autoptr(GError) error = message->error;
  TwJob *job = message->job;
  const TwJobClass *job_class = job->job_class;
  TwJobSlot *slot = job->slot;
  gboolean is_wanted = slot && !g_cancellable_is_cancelled(job->cancellable);
  if (message->is_final) {
    n_running--;
    job_free(job);
    if (slot)
      start_waiting_job(slot);
  } else if (slot) {
    job->grace_end = 0;
    if (slot->waiting)
      g_cancellable_cancel(job->cancellable);
  }

  if (is_wanted && message->result)
    job_class->deliver(slot->owner, message->result, message->is_final);
  else if (message->result && job_class->free_result)
    job_class->free_result(message->result);
  else if (is_wanted && error && !slot->running)
    job_class->fail(slot->owner, error);
  return G_SOURCE_REMOVE;
}

static void send_message(Message message) {
  g_idle_add_full(G_PRIORITY_DEFAULT, receive, g_memdup2(&message, sizeof message), NULL);
}

static void work(gpointer data, gpointer unused) {
  TwJob *job = data;
  Message message = {.job = job, .is_final = TRUE};
  /* Work fills every core, and drawing must not queue behind it. On Linux this touches only the
   * thread; tw_parallel_for() passes it on to its helpers. */
  if (!job->job_class->starts_sound)
    setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, getpid()) + WORKER_NICENESS);
  if (!job->job_class->is_timing)
    tw_activity_begin();
  message.result = job->job_class->run(job, job->request, &message.error);
  if (!job->job_class->is_timing)
    tw_activity_end();
  send_message(message);
}

/* Only root can undo a niceness, so a thread that has one must never be lent to another pool. */
static GThreadPool *get_pool(const TwJobClass *job_class) {
  static GThreadPool *shared, *exclusive;
  if (!shared) {
    shared = g_thread_pool_new(work, NULL, -1, FALSE, NULL);
    exclusive = g_thread_pool_new(work, NULL, 0, TRUE, NULL);
  }
  if (job_class->starts_sound)
    return shared;
  if (g_thread_pool_get_max_threads(exclusive) < (int)n_running)
    g_thread_pool_set_max_threads(exclusive, (int)n_running, NULL);
  return exclusive;
}

static void start_waiting_job(TwJobSlot *slot) {
  g_clear_handle_id(&slot->grace_timer, g_source_remove);
  slot->running = g_steal_pointer(&slot->waiting);
  if (slot->running) {
    n_running++;
    slot->running->grace_end = tw_clock_now() + slot->job_class->grace_ms / 1000.0;
    g_thread_pool_push(get_pool(slot->job_class), slot->running, NULL);
  }
}

static void end_grace(gpointer data) {
  TwJobSlot *slot = data;
  slot->grace_timer = 0;
  g_cancellable_cancel(slot->running->cancellable);
}

TwJobSlot *tw_job_slot_new(const TwJobClass *job_class, gpointer owner) {
  TwJobSlot *slot = g_new(TwJobSlot, 1);
  *slot = (TwJobSlot){.job_class = job_class, .owner = owner};
  return slot;
}

void tw_job_slot_free(TwJobSlot *slot) {
  tw_job_slot_cancel(slot);
  if (slot->running)
    slot->running->slot = NULL;
  g_free(slot);
}

void tw_job_slot_run(TwJobSlot *slot, gpointer request) {
  g_clear_pointer(&slot->waiting, job_free);
  slot->waiting = g_new(TwJob, 1);
  *slot->waiting = (TwJob){.job_class = slot->job_class,
                           .slot = slot,
                           .request = request,
                           .cancellable = g_cancellable_new(),
                           .seconds_left = -1};
  if (!slot->running) {
    start_waiting_job(slot);
  } else if (!slot->grace_timer) {
    double left_ms = 1000 * (slot->running->grace_end - tw_clock_now());
    if (left_ms > 0)
      slot->grace_timer = g_timeout_add_once((guint)left_ms, end_grace, slot);
    else
      end_grace(slot);
  }
}

void tw_job_slot_cancel(TwJobSlot *slot) {
  g_clear_handle_id(&slot->grace_timer, g_source_remove);
  g_clear_pointer(&slot->waiting, job_free);
  if (slot->running)
    g_cancellable_cancel(slot->running->cancellable);
}

gboolean tw_job_slot_is_busy(const TwJobSlot *slot) {
  return slot->waiting ||
         (slot->running && !g_cancellable_is_cancelled(slot->running->cancellable));
}

void tw_job_slot_get_progress(const TwJobSlot *slot, double *fraction, double *seconds_left) {
  const TwJob *job = slot->waiting ?: slot->running;
  *fraction = job ? job->fraction : 0;
  *seconds_left = job ? job->seconds_left : -1;
}

gboolean tw_job_wait_for_all(double seconds) {
  for (double end = tw_clock_now() + seconds; n_running > 0 && tw_clock_now() < end;)
    if (!g_main_context_iteration(NULL, FALSE))
      g_usleep(POLL_US);
  return n_running == 0;
}

GCancellable *tw_job_get_cancellable(TwJob *job) {
  return job->cancellable;
}

void tw_job_post(TwJob *job, gpointer partial_result) {
  send_message((Message){.job = job, .result = partial_result});
}

void tw_job_set_progress(TwJob *job, double fraction, double seconds_left) {
  job->fraction = fraction;
  job->seconds_left = seconds_left;
}
