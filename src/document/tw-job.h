#pragma once

#include <gio/gio.h>

/* A slot runs one job at a time in a worker thread, and the latest request wins: it cancels the job
 * in flight and replaces any that waits. Nothing from a cancelled job is delivered. */
typedef struct TwJobSlot TwJobSlot;
typedef struct TwJob TwJob;

typedef struct {
  /* In the worker, on a self-contained request. Returns the result, or NULL with an error. */
  gpointer (*run)(TwJob *job, gpointer request, GError **error);
  GDestroyNotify free_request, free_result; /* either may be NULL */

  /* On the main thread. `deliver` takes over the result. */
  void (*deliver)(gpointer owner, gpointer result, gboolean is_final);
  void (*fail)(gpointer owner, const GError *error);

  /* A job younger than this may deliver its first result although a new request has come. Without
   * that, a drag would cancel every job just before it had something to show. */
  guint grace_ms;
  /* A timing waits for all other jobs (see tw-activity.h), so it does not count as one. */
  gboolean is_timing;
  /* Other jobs give way to drawing. GStreamer's threads would inherit that, and sound must not. */
  gboolean starts_sound;
} TwJobClass;

/* On the main thread. Freeing a slot cancels its job, and the owner hears no more of it. */
TwJobSlot *tw_job_slot_new(const TwJobClass *job_class, gpointer owner);
void tw_job_slot_free(TwJobSlot *slot);
void tw_job_slot_run(TwJobSlot *slot, gpointer request);
void tw_job_slot_cancel(TwJobSlot *slot);

/* Whether a result is still to come. Inside the last request's final callback it is not. */
gboolean tw_job_slot_is_busy(const TwJobSlot *slot);

/* What the job last reported; `seconds_left` is negative if unknown. */
void tw_job_slot_get_progress(const TwJobSlot *slot, double *fraction, double *seconds_left);

/* Runs the main context until every job has returned, or the time is up. For the program's end. */
gboolean tw_job_wait_for_all(double seconds);

/* In the worker. */
GCancellable *tw_job_get_cancellable(TwJob *job);
void tw_job_post(TwJob *job, gpointer partial_result);
void tw_job_set_progress(TwJob *job, double fraction, double seconds_left);
