#pragma once

#include "audio/files/tw-part.h"

/* Where the audio in a file really lies, whatever its headers say. This folder reads headers and
 * framing, and never decodes a sample itself. */
typedef struct {
  GArray *parts;       /* TwPart: one or more */
  GPtrArray *warnings; /* sentences */
  double sample_rate;
  int channels;
  gint64 frames;
} TwLayout;

/* `path`, which may be NULL, serves the few formats that have no header. */
TwLayout *tw_layout_new(const TwFile *file, const char *path, GCancellable *cancellable,
                        GError **error);
void tw_layout_free(TwLayout *layout);
