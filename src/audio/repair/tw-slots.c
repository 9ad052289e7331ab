/* WAV puts 24 bits at the top of a 32-bit slot and ALSA at the bottom, 48 dB lower. Headers do not
 * say which, so the samples must. */
#include "audio/repair/tw-survey.h"

#define SLOT_BYTES 4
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
} Use;

static Use find_use(TwScan *scan, const TwPart *part, int spare, gboolean big_endian) {
  Use use = {0};
  gint64 step = MAX(part->length / PROBES / SLOT_BYTES * SLOT_BYTES, PROBE_BYTES);
  for (gint64 at = 0; at < part->length && !(use.above && use.below); at += step) {
    guint32 slots[PROBE_BYTES / SLOT_BYTES];
    gint64 count = MIN(part->length - at, PROBE_BYTES) / SLOT_BYTES;
    tw_scan_read(scan, part->offset + at, count * SLOT_BYTES, slots);
    for (gint64 i = 0; i < count; i++) {
      guint32 slot = big_endian ? GUINT32_FROM_BE(slots[i]) : GUINT32_FROM_LE(slots[i]);
      use.above |= slot >> (32 - spare) != 0 && ~slot >> (31 - spare) != 0;
      use.below |= slot << (32 - spare) != 0;
    }
  }
  return use;
}

void tw_slots_survey(TwSurvey *survey, TwPart *part, gint64 format, gint64 copy,
                     gboolean big_endian) {
  TwScan *scan = &survey->scan;
  int tag = (int)tw_scan_number(scan, format + TAG, 2, big_endian);
  int channels = (int)tw_scan_number(scan, format + CHANNELS, 2, big_endian);
  int frame_bytes = (int)tw_scan_number(scan, format + FRAME_BYTES, 2, big_endian);
  int bits = (int)tw_scan_number(scan, format + BITS, 2, big_endian);
  gboolean is_consistent = frame_bytes == channels * ((bits + 7) / 8);
  if (tag == FORMAT_EXTENSIBLE) {
    int valid_bits = (int)tw_scan_number(scan, format + VALID_BITS, 2, big_endian);
    bits = valid_bits ? MIN(valid_bits, bits) : bits;
    tag = (int)tw_scan_number(scan, format + SUBFORMAT, 4, big_endian);
  }
  if (tag != FORMAT_PCM)
    return;
  if (frame_bytes != channels * SLOT_BYTES || bits <= 16 || bits > 32) {
    survey->faults[TW_FAULT_SLOT_SIZE] |= !is_consistent;
    return;
  }

  int spare = bits == 32 ? 8 : 32 - bits;
  Use use = find_use(scan, part, spare, big_endian);
  if (use.above && use.below) {
    survey->faults[TW_FAULT_SLOT_SIZE] |= !is_consistent;
    return;
  }
  tw_part_patch(part, copy + BITS, 2, big_endian, 32);
  if (use.below) {
    survey->faults[bits == 32 ? TW_FAULT_MAYBE_LOW_BITS : TW_FAULT_LOW_BITS] = TRUE;
    part->shift = 32 - bits;
  } else if (!use.above) {
    survey->faults[TW_FAULT_SLOT_SIZE] |= !is_consistent;
  }
}
