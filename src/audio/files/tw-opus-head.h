#pragma once

/* Offsets in an Opus stream's first packet, which every container keeps. */
enum {
  TW_OPUS_CHANNELS = 9,
  TW_OPUS_RATE = 12,
  TW_OPUS_FAMILY = 18,
  TW_OPUS_MAPPING = 21 /* a byte for each channel */
};

/* The families above this one have no speakers: ambisonics, or a recorder's inputs. */
#define TW_OPUS_VORBIS_FAMILY 1
