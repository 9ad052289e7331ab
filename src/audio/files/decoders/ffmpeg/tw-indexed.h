#pragma once

#include "audio/files/decoders/ffmpeg/tw-codec.h"
#include "audio/files/decoders/tw-decoder.h"

/* Decodes a long track on demand, from an index of its packets.
 *
 * AAC, AC-3 and Opus fill some bands from a noise generator or a filter whose state depends on all
 * that was decoded before. So the track is divided into fixed blocks, and each is decoded by a new
 * decoder that starts a little earlier: a sample is then the same however it was reached. */
typedef struct {
  AVCodecParameters *parameters;
  const char *decoder_name;
  TwFile *copy; /* of the packets that do not lie in the file in one piece; may be NULL */
} TwIndexed;

void tw_indexed_free(gpointer indexed);

/* For a part with `packets`, `block_frames` and `preroll`, whose `decoder_data` is a TwIndexed. The
 * codec's delay makes the first packets begin before frame 0. */
extern const TwDecoderKind tw_indexed_decoder;

/* What one of that decoder's packets gives, if it is undamaged. */
const TwCodec *tw_indexed_decode(gpointer decoder, guint index);
