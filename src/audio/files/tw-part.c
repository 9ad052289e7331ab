#include "audio/files/tw-part.h"

/* Reads up to this size go through the input's buffer, to save system calls. */
#define SMALL_READ 2048

void tw_part_clear(TwPart *part) {
  if (part->decoder_data)
    part->free_decoder_data(g_steal_pointer(&part->decoder_data));
  g_clear_pointer(&part->header, g_byte_array_unref);
  g_clear_pointer(&part->packets, g_array_unref);
  g_clear_pointer(&part->tracks, g_array_unref);
  g_clear_pointer(&part->speakers, g_free);
  g_clear_pointer(&part->order, g_free);
}

void tw_part_note_damage(TwPart *part, gint64 frame) {
  part->first_damage = part->has_silenced_damage ? MIN(part->first_damage, frame) : frame;
  part->has_silenced_damage = TRUE;
}

static gint64 header_length(const TwPart *part) {
  return part->header ? part->header->len : 0;
}

gint64 tw_part_get_size(const TwPart *part) {
  return header_length(part) + part->length + part->padding;
}

gint64 tw_part_read(const TwPart *part, TwInput *input, gint64 position, gint64 count,
                    guint8 *bytes) {
  count = MIN(tw_part_get_size(part) - position, count);
  if (count <= 0)
    return 0;

  gint64 from_header = CLAMP(header_length(part) - position, 0, count);
  if (from_header > 0)
    memcpy(bytes, part->header->data + position, from_header);

  gint64 within = position + from_header - header_length(part);
  gint64 from_file = CLAMP(part->length - within, 0, count - from_header);
  if (from_file > SMALL_READ)
    tw_input_read(input, part->offset + within, from_file, bytes + from_header);
  else if (from_file > 0)
    memcpy(bytes + from_header, tw_input_peek(input, part->offset + within, from_file), from_file);

  memset(bytes + from_header + from_file, 0, count - from_header - from_file);
  return input->error ? 0 : count;
}

void tw_part_add_to_header(TwPart *part, TwInput *input, gint64 offset, gint64 count) {
  if (!part->header)
    part->header = g_byte_array_new();
  guint length = part->header->len;
  g_byte_array_set_size(part->header, length + count);
  tw_input_read(input, offset, count, part->header->data + length);
}

void tw_part_patch(TwPart *part, gint64 offset, int size, gboolean big_endian, guint64 number) {
  for (int i = 0; i < size; i++, number >>= 8)
    part->header->data[offset + (big_endian ? size - 1 - i : i)] = (guint8)number;
}
