#pragma once

#include "audio/files/decoders/ffmpeg/tw-demuxer.h"

#include <libavcodec/avcodec.h>

#define TW_CODEC_MAX_CHANNELS 1024

/* One of FFmpeg's decoders, giving interleaved floats. */
typedef struct {
  AVCodecContext *context;
  AVFrame *frame;
  gboolean lacks_speakers; /* whatever layout FFmpeg guesses */

  /* What the last packet gave. */
  GArray *samples;
  gint64 frames;
  int sample_rate, channels;
} TwCodec;

/* `name` is that of a decoder to prefer, or NULL. With `trims`, the codec's delay and padding are
 * left out of the samples. Returns NULL if there is no decoder, or it refuses the parameters. */
TwCodec *tw_codec_new(const AVCodecParameters *parameters, const char *name, gboolean trims);
void tw_codec_free(TwCodec *codec);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwCodec, tw_codec_free)

/* Decodes a packet, or with NULL what is still held back. Gives no frames if the packet is damaged,
 * and then returns FALSE. */
gboolean tw_codec_decode(TwCodec *codec, const AVPacket *packet);

/* Describes the part by the last packet, which gave frames. */
void tw_codec_describe(const TwCodec *codec, TwPart *part);
