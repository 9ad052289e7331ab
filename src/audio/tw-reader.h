#pragma once

#include "audio/tw-source.h"

typedef struct TwReader TwReader;

/* Cheap enough to make one a thread for every job. */
TwReader *tw_reader_new(TwSource *source, GError **error);
void tw_reader_free(TwReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwReader, tw_reader_free)

/* Fills channels[c][0 … count − 1] from frame `start` on, for each channel whose pointer is not
 * NULL. Full scale is ±1. Positions outside the audio and samples that are not finite read as zero.
 * A read that continues where the last one ended never seeks. */
gboolean tw_reader_read(TwReader *reader, gint64 start, size_t count, float *const *channels,
                        GCancellable *cancellable, GError **error);
