#include "audio/files/repair/tw-ogg-page.h"

#define CHECKSUM_OFFSET 22
#define CHECKSUM_POLYNOMIAL 0x04c11db7
#define CHECKSUM_STRIDE 8

/* Row n advances the checksum over a byte and n zeros, so that a step takes eight bytes. */
static guint32 checksum_table[CHECKSUM_STRIDE][256];

static gpointer fill_checksum_table(gpointer unused) {
  for (guint32 byte = 0; byte < 256; byte++) {
    guint32 sum = byte << 24;
    for (int row = 0; row < CHECKSUM_STRIDE; row++) {
      for (int bit = 0; bit < 8; bit++)
        sum = sum << 1 ^ (sum >> 31 ? CHECKSUM_POLYNOMIAL : 0);
      checksum_table[row][byte] = sum;
    }
  }
  return NULL;
}

static guint32 add_to_checksum(guint32 sum, const guint8 *bytes, size_t count) {
  for (; count >= CHECKSUM_STRIDE; count -= CHECKSUM_STRIDE, bytes += CHECKSUM_STRIDE) {
    guint64 word;
    memcpy(&word, bytes, sizeof word);
    word = GUINT64_FROM_BE(word) ^ (guint64)sum << 32;
    sum = 0;
    for (int row = 0; row < CHECKSUM_STRIDE; row++)
      sum ^= checksum_table[row][word >> 8 * row & 0xff];
  }
  for (; count > 0; count--)
    sum = sum << 8 ^ checksum_table[0][sum >> 24 ^ *bytes++];
  return sum;
}

static guint32 checksum_of(const guint8 *page, size_t size) {
  static GOnce once = G_ONCE_INIT;
  g_once(&once, fill_checksum_table, NULL);
  guint32 sum = add_to_checksum(0, page, CHECKSUM_OFFSET);
  sum = add_to_checksum(sum, (const guint8[4]){0}, 4);
  return add_to_checksum(sum, page + CHECKSUM_OFFSET + 4, size - CHECKSUM_OFFSET - 4);
}

gboolean tw_ogg_page_read(TwInput *input, gint64 start, TwOggPage *page) {
  if (!tw_input_has(input, start, "OggS"))
    return FALSE;
  const guint8 *header = tw_input_peek(input, start, TW_OGG_HEADER_SIZE + 255);
  int segments = header[TW_OGG_HEADER_SIZE - 1];
  page->start = start;
  page->flags = header[5];
  page->end = page->body = start + TW_OGG_HEADER_SIZE + segments;
  for (int i = 0; i < segments; i++)
    page->end += header[TW_OGG_HEADER_SIZE + i];
  page->granule = (gint64)tw_input_number(input, start + 6, 8, FALSE);
  page->serial = tw_input_number(input, start + 14, 4, FALSE);
  page->sequence = tw_input_number(input, start + 18, 4, FALSE);
  guint32 stated = tw_input_number(input, start + CHECKSUM_OFFSET, 4, FALSE);
  size_t size = page->end - start;
  return page->end <= input->file->size &&
         checksum_of(tw_input_peek(input, start, size), size) == stated;
}

void tw_ogg_page_update_checksum(guint8 *page, size_t size) {
  guint32 sum = GUINT32_TO_LE(checksum_of(page, size));
  memcpy(page + CHECKSUM_OFFSET, &sum, sizeof sum);
}
