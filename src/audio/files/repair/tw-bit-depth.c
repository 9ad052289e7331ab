/* WAV puts 24 bits at the top of a 32-bit word and ALSA at the bottom, 48 dB lower. Headers do not
 * say which, so the samples must. */
#include "audio/files/repair/tw-bit-depth.h"

#define WORD_BYTES 4
#define PROBES 256
#define PROBE_BYTES 4096

enum {
  FORMAT_PCM = 1,
  FORMAT_EXTENSIBLE = 0xfffe
};
/* Offsets in the format chunk. */
enum {
  TAG = 0,
  CHANNELS = 2,
  FRAME_BYTES = 12,
  BITS = 14,
  VALID_BITS = 18,
  SUBFORMAT = 24
};

typedef struct {
  gboolean above; /* some sample has more than a sign in its top `spare` bits */
  gboolean below; /* some sample has one of its bottom `spare` bits set */
} BitsUsed;

static BitsUsed find_bits_used(TwInput *input, const TwPart *part, int spare, gboolean big_endian) {
  BitsUsed use = {0};
  gint64 step = MAX(part->length / PROBES / WORD_BYTES * WORD_BYTES, PROBE_BYTES);
  for (gint64 at = 0; at < part->length && !(use.above && use.below); at += step) {
    guint32 words[PROBE_BYTES / WORD_BYTES];
    gint64 count = MIN(part->length - at, PROBE_BYTES) / WORD_BYTES;
    tw_input_read(input, part->offset + at, count * WORD_BYTES, words);
    for (gint64 i = 0; i < count; i++) {
      guint32 word = big_endian ? GUINT32_FROM_BE(words[i]) : GUINT32_FROM_LE(words[i]);
      use.above |= word >> (32 - spare) != 0 && ~word >> (31 - spare) != 0;
      use.below |= word << (32 - spare) != 0;
    }
  }
  return use;
}

void tw_bit_depth_check(TwParser *parser, TwPart *part, gint64 format, gint64 copy,
                        gboolean big_endian) {
  TwInput *input = &parser->input;
  int tag = (int)tw_input_number(input, format + TAG, 2, big_endian);
  int channels = (int)tw_input_number(input, format + CHANNELS, 2, big_endian);
  int frame_bytes = (int)tw_input_number(input, format + FRAME_BYTES, 2, big_endian);
  int bits = (int)tw_input_number(input, format + BITS, 2, big_endian);
  gboolean is_consistent = frame_bytes == channels * ((bits + 7) / 8);
  if (tag == FORMAT_EXTENSIBLE) {
    int valid_bits = (int)tw_input_number(input, format + VALID_BITS, 2, big_endian);
    bits = valid_bits ? MIN(valid_bits, bits) : bits;
    tag = (int)tw_input_number(input, format + SUBFORMAT, 4, big_endian);
  }
  if (tag != FORMAT_PCM)
    return;
  if (frame_bytes != channels * WORD_BYTES || bits <= 16 || bits > 32) {
    parser->faults[TW_FAULT_SAMPLE_SIZE] |= !is_consistent;
    return;
  }

  int spare = bits == 32 ? 8 : 32 - bits;
  BitsUsed use = find_bits_used(input, part, spare, big_endian);
  if (use.above && use.below) {
    parser->faults[TW_FAULT_SAMPLE_SIZE] |= !is_consistent;
    return;
  }
  tw_part_patch(part, copy + BITS, 2, big_endian, 32);
  part->bits = bits;
  if (use.below) {
    parser->faults[bits == 32 ? TW_FAULT_MAYBE_LOW_BITS : TW_FAULT_LOW_BITS] = TRUE;
    part->shift = 32 - bits;
  } else if (!use.above) {
    parser->faults[TW_FAULT_SAMPLE_SIZE] |= !is_consistent;
  }
}
