#pragma once

#include "audio/tw-source.h"

/* What has been heard from an input: one thread appends, and any may read. It keeps the newest few
 * minutes, in memory of a fixed size. Positions count frames since it began. Counted. */
typedef struct TwTake TwTake;

/* It keeps less than `seconds` only where so many channels would take over a gigabyte. */
TwTake *tw_take_new(const char *name, int sample_rate, int channels, double seconds,
                    GError **error);
TwTake *tw_take_ref(TwTake *take);
void tw_take_unref(TwTake *take);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwTake, tw_take_unref)

/* Its name and format; the length is 0. */
const TwSourceInfo *tw_take_get_info(const TwTake *take);

/* Interleaved samples. Those that are not finite become zero. */
void tw_take_append(TwTake *take, const float *samples, size_t frames);

/* Appends silence for a gap: as much as was lost, up to a second, so that times stay true. */
void tw_take_append_gap(TwTake *take, TwGapKind kind, gint64 frames);

/* Marks a loss that was noticed only after more had been appended. */
void tw_take_mark_loss(TwTake *take, gint64 position, gint64 frames);

/* Appends to `gaps` those that are new since the last call with the same `n_seen`, which starts at
 * 0. The take forgets a gap with the audio round it. */
void tw_take_collect_gaps(TwTake *take, GArray *gaps, guint *n_seen);

typedef struct {
  gint64 frames;
  gint64 last_clipped; /* the newest frame with a sample at full scale, or −1 */
  gint64 n_silent;     /* frames of nothing but zeros, up to the newest */
  int n_losses;
  gint64 released;    /* up to here it has been saved, or may be dropped */
  double appended_at; /* on the clock */
} TwTakeState;

TwTakeState tw_take_get_state(TwTake *take);

void tw_take_release(TwTake *take, gint64 end);

/* Interleaved. Fails if those frames are no longer kept. */
gboolean tw_take_read(TwTake *take, gint64 start, size_t frames, float *samples, GError **error);

/* From now on this signal, from tw_loop_new(), is being played; or none, if it is NULL. */
void tw_take_set_played(TwTake *take, TwSource *loop);

/* All that it keeps now, as a source of fixed length that copies nothing; NULL if it is empty. If
 * the take goes on, the source's start is overwritten after some seconds, and reading that fails.
 */
TwSource *tw_take_new_source(TwTake *take);
