#pragma once

#include "audio/files/decoders/ffmpeg/tw-demuxer.h"

/* Decodes the whole track once, into a temporary file, and makes the part a reading of that. It is
 * exact for every codec, but takes time and room in proportion to the length. */
gboolean tw_decoded_copy_make(TwDemuxer *demuxer, TwPart *part, GError **error);
