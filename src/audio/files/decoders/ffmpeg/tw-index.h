#pragma once

#include "audio/files/decoders/ffmpeg/tw-demuxer.h"

/* Lists the track's packets without decoding them, and makes the part a reading of those. FALSE if
 * their lengths cannot be known in that way, or the track has fewer than `least_samples`. */
gboolean tw_index_make(TwDemuxer *demuxer, gint64 least_samples, TwPart *part);
