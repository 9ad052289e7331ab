#pragma once

#include "audio/files/tw-part.h"
#include "audio/tw-source.h"

/* Where the audio in a file really lies, whatever its headers say. This folder reads headers and
 * framing, and never decodes a sample itself. */
typedef struct {
  GArray *parts;       /* TwPart: one or more */
  GPtrArray *warnings; /* sentences */
  double sample_rate;
  int channels;
  const TwSpeaker *speakers;
  gint64 frames;
  gint64 first_damage; /* the first frame that is known to be silenced, or −1 */

  /* As in TwSourceInfo. */
  GArray *tracks, *gaps;
  int track;
  double tagged_expansion, time_expansion;
} TwLayout;

/* `path`, which may be NULL, serves the few formats that have no header. */
TwLayout *tw_layout_new(const TwFile *file, const char *path, const TwOpenOptions *options,
                        GCancellable *cancellable, GError **error);
void tw_layout_free(TwLayout *layout);
