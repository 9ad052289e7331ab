#pragma once

#include "audio/tw-file.h"
#include "audio/tw-part.h"

/* Where the audio in a file really lies, whatever its headers say. This folder holds all that we
 * add to libsndfile: it reads headers and framing, and never decodes a sample itself. */
typedef struct {
  GArray *parts;       /* TwPart: one or more, all of one rate and channel count */
  GPtrArray *warnings; /* sentences */
  int format;          /* as libsndfile codes it, for display */
  gint64 frames;
} TwLayout;

/* `path`, which may be NULL, serves the few formats that have no header. */
TwLayout *tw_layout_new(const TwFile *file, const char *path, GCancellable *cancellable,
                        GError **error);
void tw_layout_free(TwLayout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwLayout, tw_layout_free)
