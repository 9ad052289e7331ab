/* Tells audio from what follows it, in files whose headers state a length in bytes. */
#include "audio/files/repair/tw-length.h"

#include "audio/files/repair/tw-tags.h"

#define WRAP ((gint64)1 << 32)
/* Cover art makes tags large. */
#define TAG_SEARCH_BYTES (16 << 20)
/* Some writers fill the last disk block with zeros, or add a stray byte or two. */
#define MAX_ZERO_PADDING 4096
#define MAX_STRAY_BYTES 7
#define MAX_TRAILING_CHUNKS 256
/* Writers that cannot know the length state one at most this far below 2^31 or 2^32. */
#define PLACEHOLDER_RANGE (17 << 20)

static gboolean is_padding(TwParser *parser, gint64 offset) {
  gint64 count = parser->end - offset;
  if (count <= MAX_STRAY_BYTES || count > MAX_ZERO_PADDING)
    return count <= MAX_STRAY_BYTES;
  const guint8 *bytes = tw_input_peek(&parser->input, offset, count);
  return bytes[0] == 0 && memcmp(bytes, bytes + 1, count - 1) == 0;
}

/* Whether tags and whole chunks lead from `offset` to the end. Samples hardly ever do. */
static gboolean chunks_lead_to_end(TwParser *parser, const TwContainer *container, gint64 offset) {
  TwInput *input = &parser->input;
  for (int i = 0; i < MAX_TRAILING_CHUNKS && !is_padding(parser, offset); i++) {
    gint64 next = tw_tags_skip(input, offset);
    if (next == offset && container) {
      TwChunk chunk = tw_chunk_read(input, container, offset);
      if (tw_chunk_is_whole(&chunk, input->file->size))
        next = tw_chunk_next(input, container, &chunk);
    }
    if (next == offset || next > input->file->size + MAX_STRAY_BYTES)
      return FALSE;
    offset = next;
  }
  return is_padding(parser, offset);
}

static gboolean opens_chunk_or_tag(TwInput *input, gint64 offset) {
  return tw_chunk_has_known_name(input, offset) ||
         (*tw_input_peek(input, offset, 1) == 'I' && tw_tags_skip(input, offset) > offset);
}

/* Where the header says that audio ends, a known name is proof enough: its chunk may be cut. */
static gboolean audio_ends_at(TwParser *parser, const TwContainer *container, gint64 end) {
  for (int padding = 0; padding < (container ? container->alignment : 1); padding++)
    if (opens_chunk_or_tag(&parser->input, end + padding) ||
        chunks_lead_to_end(parser, container, end + padding))
      return TRUE;
  return FALSE;
}

static gint64 find_closing_chunks(TwParser *parser, const TwContainer *container, gint64 from) {
  TwInput *input = &parser->input;
  for (gint64 at = MAX(from, parser->end - TAG_SEARCH_BYTES); at < parser->end; at++)
    if (opens_chunk_or_tag(input, at) && !is_padding(parser, at) &&
        chunks_lead_to_end(parser, container, at))
      return at;
  return MAX(parser->end, from);
}

static gboolean is_placeholder(gint64 length) {
  return (length > WRAP / 2 - PLACEHOLDER_RANGE && length <= WRAP / 2) ||
         (length > WRAP - PLACEHOLDER_RANGE && length < WRAP) || length > G_MAXINT64 / 4;
}

gboolean tw_length_correct(TwParser *parser, const TwContainer *container, TwPart *part) {
  gint64 stated = part->length;
  gint64 room = parser->input.file->size - part->offset;
  gboolean is_short_silence = stated == 0 && parser->end - part->offset > MAX_STRAY_BYTES &&
                              is_padding(parser, part->offset);
  if (stated <= room && !is_short_silence &&
      audio_ends_at(parser, container, part->offset + stated))
    return TRUE;

  part->length = stated + WRAP;
  while (part->length <= room && !audio_ends_at(parser, container, part->offset + part->length))
    part->length += WRAP;
  if (part->length > room)
    part->length = find_closing_chunks(parser, container, part->offset) - part->offset;
  if (!is_placeholder(stated))
    parser->faults[part->length > stated ? TW_FAULT_UNDERSTATED : TW_FAULT_CUT] = TRUE;
  return FALSE;
}
