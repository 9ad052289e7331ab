#include "analysis/tw-residence.h"

#include "base/tw-activity.h"
#include "base/tw-background.h"
#include "compute/tw-engine-resident.h"

enum {
  POLL_US = 2000
};

struct TwResidence {
  TwSource *source;
  gboolean follows_scans;
  GCancellable *cancellable;

  /* Guarded by the mutex. */
  TwKeptAudio *audio;
  gboolean is_uploading;
  char *backend;        /* that the last upload was for */
  char *failed_backend; /* or NULL */
  TwPlanSpec refused;   /* if that failed only to plan this; otherwise its size is 0 */
};

typedef struct {
  TwResidence *residence;
  TwEngineJob job;
  TwSpan wanted;
  TwKeptAudio *old; /* or NULL */
} Move;

static GMutex mutex;
static GSList *residences;

static void residence_clear(gpointer data) {
  TwResidence *self = data;
  g_clear_pointer(&self->audio, tw_kept_audio_unref);
  tw_source_unref(self->source);
  g_object_unref(self->cancellable);
  g_free(self->backend);
  g_free(self->failed_backend);
}

static void residence_unref(gpointer self) {
  g_atomic_rc_box_release_full(self, residence_clear);
}

static TwResidence *add_residence(TwSource *source, TwKeptAudio *audio) {
  TwResidence *self = g_atomic_rc_box_new(TwResidence);
  *self = (TwResidence){.source = tw_source_ref(source),
                        .follows_scans = !audio,
                        .cancellable = g_cancellable_new(),
                        .audio = audio};
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);
  residences = g_slist_prepend(residences, self);
  return self;
}

TwResidence *tw_residence_new(TwSource *source) {
  return add_residence(source, NULL);
}

TwResidence *tw_residence_new_on(TwSource *source, TwDevice *device, unsigned threads,
                                 GCancellable *cancellable, GError **error) {
  TwKeptAudio *audio = tw_kept_audio_new(source, device, (TwSpan){0}, threads, cancellable, error);
  return audio ? add_residence(source, audio) : NULL;
}

static gpointer release_audio(gpointer audio, GError **error) {
  tw_kept_audio_unref(audio);
  return NULL;
}

static void keep_nothing(gpointer unused) {
}

void tw_residence_free(TwResidence *self) {
  g_cancellable_cancel(self->cancellable);
  g_mutex_lock(&mutex);
  residences = g_slist_remove(residences, self);
  TwKeptAudio *audio = g_steal_pointer(&self->audio);
  g_mutex_unlock(&mutex);
  if (audio) /* a driver frees memory only when the device is idle */
    tw_background_unref(tw_background_start(release_audio, audio, keep_nothing));
  residence_unref(self);
}

TwKeptAudio *tw_residence_find_audio(TwSource *source, const char *backend) {
  g_autoslist(TwKeptAudio) kept = NULL;
  g_mutex_lock(&mutex);
  for (const GSList *link = residences; link; link = link->next) {
    TwResidence *self = link->data;
    if (self->source == source && self->audio)
      kept = g_slist_prepend(kept, tw_kept_audio_ref(self->audio));
  }
  g_mutex_unlock(&mutex);
  for (const GSList *link = kept; link; link = link->next)
    if (tw_engine_allows(backend, ((TwKeptAudio *)link->data)->resident->device))
      return tw_kept_audio_ref(link->data);
  return NULL;
}

/* So that the first change finds the kernels of the spectrum and the spectrogram ready. */
static void plan_ahead(TwEngineJob job, TwDevice *device, GCancellable *cancellable) {
  for (job.spec.reduction = TW_REDUCTION_POWER_SUM; job.spec.reduction <= TW_REDUCTION_POWER_BOTH;
       job.spec.reduction++) {
    g_autoptr(TwPlan) plan = tw_engine_plan_resident(&job, device, cancellable);
  }
}

static void note_failure(TwResidence *self, TwPlanSpec refused) {
  g_free(self->failed_backend);
  self->failed_backend = g_strdup(self->backend);
  self->refused = refused;
}

static gboolean would_fail_again(const TwResidence *self, const TwEngineJob *job) {
  return g_strcmp0(self->failed_backend, job->backend) == 0 &&
         (self->refused.size == 0 ||
          (self->refused.size == job->spec.size && self->refused.algorithm == job->spec.algorithm));
}

static gpointer run_move(gpointer data, GError **error) {
  Move *move = data;
  TwResidence *self = move->residence;
  /* The new audio needs the room of the old, which a scan may still be using. */
  while (move->old && !g_atomic_ref_count_compare(&move->old->references, 1))
    g_usleep(POLL_US);
  g_clear_pointer(&move->old, tw_kept_audio_unref);

  g_autoptr(GError) failure = NULL;
  TwDevice *device = tw_engine_find_home(&move->job, self->cancellable, &failure);
  g_autoptr(TwKeptAudio) audio =
      device ? tw_kept_audio_new(self->source, device, move->wanted, move->job.threads,
                                 self->cancellable, &failure)
             : NULL;
  if (audio)
    plan_ahead(move->job, device, self->cancellable);
  else
    g_debug("The audio is not kept: %s", failure->message);

  g_mutex_lock(&mutex);
  if (!audio)
    note_failure(self, device ? (TwPlanSpec){0} : move->job.spec);
  else if (!g_cancellable_is_cancelled(self->cancellable))
    self->audio = g_steal_pointer(&audio);
  self->is_uploading = FALSE;
  g_mutex_unlock(&mutex);
  tw_activity_end();
  return NULL;
}

static void move_free(gpointer data) {
  Move *move = data;
  residence_unref(move->residence);
  g_free(move);
}

/* Whether a move would keep all of a span that is now cut, or twice as much of a longer one. */
static gboolean is_worth_moving(TwSpan kept, TwSpan wanted) {
  gint64 shared =
      MIN(kept.start + kept.count, wanted.start + wanted.count) - MAX(kept.start, wanted.start);
  return shared < (wanted.count <= kept.count ? wanted.count : kept.count / 2);
}

static Move *begin_move(TwResidence *self, const TwEngineJob *job, TwSpan span) {
  self->is_uploading = TRUE;
  g_free(self->backend);
  self->backend = g_strdup(job->backend);
  Move move = {.residence = g_atomic_rc_box_acquire(self),
               .job = *job,
               .wanted = span,
               .old = g_steal_pointer(&self->audio)};
  move.job.backend = self->backend; /* which stays until the move has ended */
  return g_memdup2(&move, sizeof move);
}

void tw_residence_note_scan(TwSource *source, const TwEngineJob *job, TwSpan span,
                            gboolean is_in_view) {
  g_autoptr(TwKeptAudio) usable = tw_residence_find_audio(source, job->backend);
  if ((usable && !(is_in_view && is_worth_moving(usable->span, span))) ||
      !tw_engine_wants_resident(job))
    return;
  Move *move = NULL;
  g_mutex_lock(&mutex);
  for (const GSList *link = residences; link; link = link->next) {
    TwResidence *self = link->data;
    if (self->source != source || !self->follows_scans)
      continue;
    gboolean is_new = self->audio && self->audio != usable && /* it came just now */
                      g_str_equal(self->backend, job->backend);
    if (!self->is_uploading && !is_new && !would_fail_again(self, job))
      move = begin_move(self, job, span);
    break;
  }
  g_mutex_unlock(&mutex);
  if (move) {
    tw_activity_begin();
    tw_background_unref(tw_background_start(run_move, move, move_free));
  }
}

void tw_residence_abandon(const TwKeptAudio *audio) {
  g_autoptr(TwKeptAudio) dropped = NULL; /* freed after the lock */
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);
  for (const GSList *link = residences; link; link = link->next) {
    TwResidence *self = link->data;
    if (self->audio == audio) {
      dropped = g_steal_pointer(&self->audio);
      note_failure(self, (TwPlanSpec){0});
    }
  }
}
