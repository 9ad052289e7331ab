#include "audio/live/tw-take.h"

#include "audio/live/tw-gaps.h"
#include "audio/live/tw-loop.h"
#include "audio/tw-source-kind.h"
#include "base/tw-clock.h"
#include "base/tw-error.h"
#include "base/tw-memory.h"

#include <glib/gi18n.h>
#include <math.h>

#define SPARE_SHARE 0.04          /* more is held than is offered, for readers that are behind */
#define FULL_SCALE (1 - 0x1p-15f) /* the top of 16 bits */
#define MOST_SAMPLES (1 << 28)

enum {
  LOCKED_FRAMES = 1 << 14 /* at a time, so that no reader holds up the input */
};

struct TwTake {
  TwSourceInfo info;
  gint64 kept, capacity; /* frames */
  GMutex lock;           /* guards all that follows */
  float *ring;           /* channel after channel */
  TwTakeState state;
  GArray *gaps;
  guint n_gaps; /* with those that are forgotten */
  TwSource *played;
  gint64 played_from;
};

typedef struct {
  TwTake *take;
  gint64 offset;
  GArray *gaps;
  TwSource *played;
} Excerpt;

static void clear_take(gpointer data) {
  TwTake *take = data;
  g_free(take->info.name);
  g_free(take->ring);
  g_array_unref(take->gaps);
  g_clear_pointer(&take->played, tw_source_unref);
  g_mutex_clear(&take->lock);
}

TwTake *tw_take_new(const char *name, int sample_rate, int channels, double seconds,
                    GError **error) {
  g_autoptr(TwTake) take = g_atomic_rc_box_new0(TwTake);
  take->info = (TwSourceInfo){.name = g_utf8_make_valid(name, -1),
                              .sample_rate = sample_rate,
                              .channels = channels,
                              .bits = 32,
                              .is_float = TRUE,
                              .seeks_quickly = TRUE};
  take->kept = MIN(llround(seconds * sample_rate), MOST_SAMPLES / channels);
  take->capacity = llround(take->kept * (1 + SPARE_SHARE));
  take->state.last_clipped = -1;
  take->gaps = g_array_new(FALSE, FALSE, sizeof(TwGap));
  g_mutex_init(&take->lock);
  take->ring = tw_new(float, take->capacity *channels, error);
  return take->ring ? g_steal_pointer(&take) : NULL;
}

TwTake *tw_take_ref(TwTake *take) {
  return g_atomic_rc_box_acquire(take);
}

void tw_take_unref(TwTake *take) {
  g_atomic_rc_box_release_full(take, clear_take);
}

const TwSourceInfo *tw_take_get_info(const TwTake *take) {
  return &take->info;
}

/* With the lock held. NULL samples are silence. */
static void put(TwTake *take, const float *samples, size_t frames) {
  gint64 place = take->state.frames % take->capacity;
  for (size_t i = 0; i < frames; i++, place = place + 1 < take->capacity ? place + 1 : 0) {
    take->state.n_silent++;
    for (int channel = 0; channel < take->info.channels; channel++) {
      float sample = samples ? *samples++ : 0;
      sample = isfinite(sample) ? sample : 0;
      take->ring[channel * take->capacity + place] = sample;
      if (fabsf(sample) >= FULL_SCALE)
        take->state.last_clipped = take->state.frames + (gint64)i;
      if (sample != 0)
        take->state.n_silent = 0;
    }
  }
  take->state.frames += (gint64)frames;
}

void tw_take_append(TwTake *take, const float *samples, size_t frames) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&take->lock);
  put(take, samples, frames);
  take->state.appended_at = tw_clock_now();
}

static gboolean is_before(const TwGap *gap, gint64 position) {
  return gap->start < position && gap->start + gap->count <= position;
}

/* With the lock held. */
static void note_gap(TwTake *take, TwGap gap) {
  while (take->gaps->len > 0 &&
         is_before((TwGap *)take->gaps->data, take->state.frames - take->kept))
    g_array_remove_index(take->gaps, 0);
  g_array_append_val(take->gaps, gap);
  take->n_gaps++;
  take->state.n_losses += gap.kind == TW_GAP_LOSS;
}

void tw_take_append_gap(TwTake *take, TwGapKind kind, gint64 frames) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&take->lock);
  TwGap gap = {.kind = kind,
               .start = take->state.frames,
               .count = MIN(frames, (gint64)take->info.sample_rate),
               .lost = kind == TW_GAP_LOSS ? frames : 0};
  note_gap(take, gap);
  put(take, NULL, gap.count);
}

void tw_take_mark_loss(TwTake *take, gint64 position, gint64 frames) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&take->lock);
  note_gap(take, (TwGap){.kind = TW_GAP_LOSS, .start = position, .lost = frames});
}

void tw_take_collect_gaps(TwTake *take, GArray *gaps, guint *n_seen) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&take->lock);
  for (guint i = take->gaps->len - MIN(take->n_gaps - *n_seen, take->gaps->len);
       i < take->gaps->len; i++)
    g_array_append_val(gaps, g_array_index(take->gaps, TwGap, i));
  *n_seen = take->n_gaps;
}

TwTakeState tw_take_get_state(TwTake *take) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&take->lock);
  return take->state;
}

void tw_take_release(TwTake *take, gint64 end) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&take->lock);
  take->state.released = end;
}

/* One channel's samples go to every `stride`th place. */
static gboolean copy_channel(TwTake *take, int channel, gint64 start, gint64 end, float *samples,
                             int stride, GError **error) {
  for (gint64 count = 0; start < end; start += count, samples += count * stride) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&take->lock);
    if (start < take->state.frames - take->capacity)
      return tw_fail(error, TW_ERROR_AUDIO,
                     _("That part of “%s” is no longer kept, because listening went on."),
                     take->info.name);
    gint64 place = start % take->capacity;
    const float *ring = take->ring + channel * take->capacity + place;
    count = MIN(MIN(end - start, take->capacity - place), LOCKED_FRAMES);
    if (stride == 1)
      memcpy(samples, ring, count * sizeof *ring);
    else
      for (gint64 i = 0; i < count; i++)
        samples[i * stride] = ring[i];
  }
  return TRUE;
}

gboolean tw_take_read(TwTake *take, gint64 start, size_t frames, float *samples, GError **error) {
  for (int channel = 0; channel < take->info.channels; channel++)
    if (!copy_channel(take, channel, start, start + (gint64)frames, samples + channel,
                      take->info.channels, error))
      return FALSE;
  return TRUE;
}

void tw_take_set_played(TwTake *take, TwSource *loop) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&take->lock);
  g_clear_pointer(&take->played, tw_source_unref);
  take->played = loop ? tw_source_ref(loop) : NULL;
  take->played_from = take->state.frames;
}

static gboolean read_excerpt(gpointer state, gpointer cursor, gint64 start, gint64 end,
                             TwDestination destination, GCancellable *cancellable, GError **error) {
  const Excerpt *self = state;
  for (int channel = 0; channel < self->take->info.channels; channel++)
    if (destination.channels[channel] &&
        !copy_channel(self->take, channel, self->offset + start, self->offset + end,
                      destination.channels[channel] + destination.offset, 1, error))
      return FALSE;
  return TRUE;
}

static void add_warnings(gpointer state, GPtrArray *warnings) {
  const Excerpt *self = state;
  tw_gaps_add_warning(self->gaps, self->take->info.sample_rate, warnings);
}

static void free_excerpt(gpointer state) {
  Excerpt *self = state;
  tw_take_unref(self->take);
  g_array_unref(self->gaps);
  g_clear_pointer(&self->played, tw_source_unref);
  g_free(self);
}

TwSource *tw_take_new_source(TwTake *take) {
  static const TwSourceKind kind = {
      .read = read_excerpt, .add_warnings = add_warnings, .free = free_excerpt};
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&take->lock);
  TwSourceInfo info = take->info;
  info.frames = MIN(take->state.frames, take->kept);
  info.offset = take->state.frames - info.frames;
  if (info.frames == 0)
    return NULL;

  Excerpt *self = g_new(Excerpt, 1);
  *self = (Excerpt){.take = tw_take_ref(take),
                    .offset = info.offset,
                    .gaps = g_array_new(FALSE, FALSE, sizeof(TwGap))};
  for (guint i = 0; i < take->gaps->len; i++) {
    TwGap gap = g_array_index(take->gaps, TwGap, i);
    gap.start -= info.offset;
    if (!is_before(&gap, 0))
      g_array_append_val(self->gaps, gap);
  }
  if (take->played)
    self->played = tw_loop_new_excerpt(take->played, info.offset - take->played_from, info.frames);
  info.name = g_strdup(info.name);
  info.format = g_strdup(_("Live input"));
  info.gaps = (TwGap *)self->gaps->data;
  info.n_gaps = (int)self->gaps->len;
  info.played = self->played;
  return tw_source_new(&kind, self, info);
}
