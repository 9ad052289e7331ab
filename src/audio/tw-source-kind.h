#pragma once

#include "audio/tw-source.h"

/* What a kind of source, such as a file or samples in memory, implements. Only sources and the
 * reader include this. */

/* Where a read puts its next frame: channels[c][offset], for each channel that is not NULL. */
typedef struct {
  float *const *channels;
  size_t offset;
} TwDestination;

void tw_destination_silence(TwDestination destination, int channels, size_t frames);

/* `state` belongs to the source, and any thread may be using it. `cursor` belongs to one reader.
 * Only `read` and `free` are required. */
typedef struct {
  gboolean (*new_cursor)(gpointer state, gpointer *cursor, GError **error);
  void (*free_cursor)(gpointer cursor);

  /* Delivers the frames from `start` up to `end`, which lie within the audio and may be none. */
  gboolean (*read)(gpointer state, gpointer cursor, gint64 start, gint64 end,
                   TwDestination destination, GCancellable *cancellable, GError **error);

  /* These three serve the calls in tw-source.h. The array takes the strings that are added. */
  void (*add_warnings)(gpointer state, GPtrArray *warnings);
  gboolean (*inspect)(gpointer state, GCancellable *cancellable, GError **error);
  void (*enable_cache)(gpointer state);

  void (*free)(gpointer state);
} TwSourceKind;

struct TwSource {
  TwSourceInfo info;
  const TwSourceKind *kind;
  gpointer state;
};

/* Takes `state` and the strings and speakers of `info`. Without speakers, the usual layout applies.
 */
TwSource *tw_source_new(const TwSourceKind *kind, gpointer state, TwSourceInfo info);
