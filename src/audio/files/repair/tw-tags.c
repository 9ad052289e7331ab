#include "audio/files/repair/tw-tags.h"

#define ID3V1_SIZE 128
#define ID3V1_EXTENSION_SIZE 227
#define ID3V2_HEADER_SIZE 10
#define ID3V2_HAS_FOOTER 0x10
#define APE_HEADER_SIZE 32
#define APE_HAS_HEADER 0x80000000
#define APE_IS_HEADER 0x20000000
#define LYRICS_SIZE_DIGITS 6
#define LYRICS_FOOTER_SIZE 15

/* The whole size of the ID3v2 tag whose header or footer is at `offset`, or 0. */
static gint64 id3v2_size(TwInput *input, gint64 offset, const char *magic) {
  const guint8 *header = tw_input_peek(input, offset, ID3V2_HEADER_SIZE);
  if (memcmp(header, magic, 3) != 0 || header[3] < 2 || header[3] > 4 || header[4] != 0)
    return 0;
  gint64 size = 0;
  for (int i = 6; i < ID3V2_HEADER_SIZE; i++) {
    if (header[i] & 0x80)
      return 0;
    size = size << 7 | header[i];
  }
  return size + (header[5] & ID3V2_HAS_FOOTER ? 2 : 1) * ID3V2_HEADER_SIZE;
}

/* The same for APE, whose header and footer look alike. */
static gint64 ape_size(TwInput *input, gint64 offset) {
  if (!tw_input_has(input, offset, "APETAGEX"))
    return 0;
  guint64 flags = tw_input_number(input, offset + 20, 4, FALSE);
  return (gint64)tw_input_number(input, offset + 12, 4, FALSE) +
         (flags & (APE_HAS_HEADER | APE_IS_HEADER) ? APE_HEADER_SIZE : 0);
}

/* Three letters can occur in audio by chance; a title and an artist free of control codes cannot.
 */
static gboolean is_id3v1(TwInput *input, gint64 offset) {
  const guint8 *tag = tw_input_peek(input, offset, ID3V1_SIZE);
  if (memcmp(tag, "TAG", 3) != 0)
    return FALSE;
  for (int field = 3; field < 93; field += 30)
    for (int i = field; i < field + 30 && tag[i]; i++)
      if (tag[i] < ' ')
        return FALSE;
  return TRUE;
}

static gint64 lyrics_size(TwInput *input, gint64 end) {
  char digits[LYRICS_SIZE_DIGITS + 1] = "";
  if (!tw_input_has(input, end - LYRICS_FOOTER_SIZE + LYRICS_SIZE_DIGITS, "LYRICS200"))
    return 0;
  tw_input_read(input, end - LYRICS_FOOTER_SIZE, LYRICS_SIZE_DIGITS, digits);
  return g_ascii_strtoll(digits, NULL, 10) + LYRICS_FOOTER_SIZE;
}

gint64 tw_tags_skip(TwInput *input, gint64 offset) {
  if (is_id3v1(input, offset))
    return offset + ID3V1_SIZE;
  return offset + id3v2_size(input, offset, "ID3") + ape_size(input, offset);
}

static gint64 size_of_last_tag(TwInput *input, gint64 end) {
  gint64 size = id3v2_size(input, end - ID3V2_HEADER_SIZE, "3DI") +
                ape_size(input, end - APE_HEADER_SIZE) + lyrics_size(input, end);
  if (size != 0 || !is_id3v1(input, end - ID3V1_SIZE))
    return size;
  size = ID3V1_SIZE + ID3V1_EXTENSION_SIZE;
  return tw_input_has(input, end - size, "TAG+") ? size : ID3V1_SIZE;
}

gint64 tw_tags_trim(TwInput *input) {
  gint64 end = input->file->size;
  for (gint64 size; (size = size_of_last_tag(input, end)) > 0 && size <= end;)
    end -= size;
  return end;
}
