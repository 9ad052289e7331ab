#include "audio/files/repair/tw-format-chunk.h"

#include "audio/files/repair/tw-apple-speakers.h"
#include "audio/files/repair/tw-bit-depth.h"

#include <math.h>

#define WAV_SIZE 16
#define WAV_EXTENSIBLE_SIZE 40
#define AIFF_IMA_BLOCK 34

/* Offsets in the chunk. */
enum {
  WAV_TAG = 0,
  WAV_CHANNELS = 2,
  WAV_BLOCK_SIZE = 12,
  WAV_SPEAKER_MASK = 20,
  WAV_SUBFORMAT = 24,
  AIFF_CHANNELS = 0,
  AIFF_FRAMES = 2,
  AIFF_RATE = 8,
  AIFF_ENCODING = 18,
  CAF_RATE = 0,
  CAF_ENCODING = 8,
  CAF_FLAGS = 12,
  CAF_CHANNELS = 26 /* the lower half of the field */
};

enum {
  TAG_MPEG = 0x50,
  TAG_MPEG_LAYER_3 = 0x55,
  TAG_EXTENSIBLE = 0xfffe
};

static guint64 field(const TwFormatChunk *format, int offset, int size) {
  return tw_input_number(&format->parser->input, format->chunk.body + offset, size,
                         format->container->big_endian);
}

static gboolean has_text(const TwFormatChunk *format, int offset, const char *text) {
  return tw_input_has(&format->parser->input, format->chunk.body + offset, text);
}

gboolean tw_format_chunk_is_wav(const TwFormatChunk *format) {
  return g_str_equal(format->chunk.id, "fmt ") && format->chunk.size >= WAV_SIZE;
}

gboolean tw_format_chunk_says_mpeg(const TwFormatChunk *format) {
  guint64 tag = field(format, WAV_TAG, 2);
  return tw_format_chunk_is_wav(format) && (tag == TAG_MPEG || tag == TAG_MPEG_LAYER_3);
}

int tw_format_chunk_alac_bits(const TwFormatChunk *format) {
  static const int depths[8] = {16, 16, 20, 24, 32};
  gboolean is_alac =
      g_str_equal(format->chunk.id, "desc") && has_text(format, CAF_ENCODING, "alac");
  return is_alac ? depths[field(format, CAF_FLAGS, 4) & 7] : 0;
}

void tw_format_chunk_trim_to_blocks(const TwFormatChunk *format, TwPart *part) {
  gint64 block = tw_format_chunk_is_wav(format) ? (gint64)field(format, WAV_BLOCK_SIZE, 2) : 1;
  if (g_str_equal(format->chunk.id, "COMM") && format->chunk.size >= AIFF_ENCODING) {
    tw_part_patch(part, format->copy + AIFF_FRAMES, 4, TRUE, G_MAXINT32);
    if (has_text(format, AIFF_ENCODING, "ima4"))
      block = AIFF_IMA_BLOCK * (gint64)field(format, AIFF_CHANNELS, 2);
  }
  part->length -= part->length % MAX(block, 1);
}

static void correct_wav(const TwFormatChunk *format, TwPart *part) {
  tw_bit_depth_check(format->parser, part, format->chunk.body, format->copy,
                     format->container->big_endian);
  /* libsndfile takes any extensible Wave64 for integers. */
  if (g_str_equal(format->container->magic, "riff") && format->chunk.size >= WAV_EXTENSIBLE_SIZE &&
      field(format, WAV_TAG, 2) == TAG_EXTENSIBLE) {
    tw_part_patch(part, format->copy + WAV_TAG, 2, FALSE, field(format, WAV_SUBFORMAT, 2));
    part->channels = (int)field(format, WAV_CHANNELS, 2);
    part->speakers = tw_speakers_new(part->channels, field(format, WAV_SPEAKER_MASK, 4));
  }
}

/* AIFF and CAF state a rate that need not be whole, and name their speakers in the same way. */
static void correct_apple(const TwFormatChunk *format, gboolean is_caf, TwPart *part) {
  if (is_caf) {
    guint64 bits = field(format, CAF_RATE, 8);
    memcpy(&part->sample_rate, &bits, sizeof bits);
  } else { /* an 80-bit float: a biased exponent, then 64 bits */
    part->sample_rate = ldexp((double)field(format, AIFF_RATE + 2, 8),
                              (int)field(format, AIFF_RATE, 2) - 16383 - 63);
  }
  part->channels = (int)field(format, is_caf ? CAF_CHANNELS : AIFF_CHANNELS, 2);
  if (format->layout.start)
    part->speakers =
        tw_format_chunk_alac_bits(format)
            ? tw_apple_speakers_of_alac(part->channels)
            : tw_apple_speakers_read(&format->parser->input, &format->layout, part->channels);
}

void tw_format_chunk_correct(const TwFormatChunk *format, TwPart *part) {
  gboolean is_caf = g_str_equal(format->chunk.id, "desc");
  if (tw_format_chunk_is_wav(format))
    correct_wav(format, part);
  else if (is_caf || g_str_equal(format->chunk.id, "COMM"))
    correct_apple(format, is_caf, part);
}
