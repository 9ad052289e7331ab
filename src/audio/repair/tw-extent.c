/* Tells audio from what follows it, in files whose headers state a length in bytes. */
#include "audio/repair/tw-chunks.h"

#define WRAP ((gint64)1 << 32)
/* Cover art makes tags large. */
#define TAG_SEARCH_BYTES (16 << 20)
/* Some writers fill the last disk block with zeros, or add a stray byte or two. */
#define MAX_ZERO_PADDING 4096
#define MAX_STRAY_BYTES 7
#define MAX_TRAILING_CHUNKS 256
/* Writers that cannot know the length state one at most this far below 2^31 or 2^32. */
#define PLACEHOLDER_RANGE (17 << 20)

static gboolean is_well_known(const char *id) {
  static const char names[] = "LISTlistid3 ID3 JUNKjunkPAD FLLRcue bextiXMLaxml_PMXsmplinstacid"
                              "cartlevlPEAKDISPfactfmt dataNAMEAUTHANNO(c) COMTMARKINSTAPPLCOMM"
                              "SSNDinfofreepaktchanstrgmarkuuidRIFFRIFXRF64riffFORMcaff.snddns.";
  for (const char *name = names; *name; name += 4)
    if (memcmp(id, name, 4) == 0)
      return TRUE;
  return FALSE;
}

static gboolean is_name(const guint8 *id) {
  return g_ascii_isgraph(id[0]) && g_ascii_isprint(id[1]) && g_ascii_isprint(id[2]) &&
         g_ascii_isprint(id[3]);
}

TwChunk tw_chunk_read(TwScan *scan, const TwContainer *container, gint64 start) {
  int header_size = container->id_size + container->size_size;
  TwChunk chunk = {.start = start, .body = start + header_size};
  memcpy(chunk.id, tw_scan_peek(scan, start, header_size), 4);
  guint64 size =
      tw_scan_number(scan, start + container->id_size, container->size_size, container->big_endian);
  chunk.size = (gint64)MIN(size, G_MAXINT64 / 2);
  if (container->size_counts_header)
    chunk.size = MAX(chunk.size - header_size, 0);
  return chunk;
}

gboolean tw_chunk_is_sound(const TwChunk *chunk, gint64 end) {
  return is_name((const guint8 *)chunk->id) && chunk->size <= end - chunk->body;
}

gint64 tw_chunk_next(TwScan *scan, const TwContainer *container, const TwChunk *chunk) {
  gint64 end = chunk->body + chunk->size;
  gint64 padded = end + (-(end - chunk->start) & (container->alignment - 1));
  gboolean padding_is_missing = is_name(tw_scan_peek(scan, end, 4)) &&
                                !is_well_known((const char *)tw_scan_peek(scan, padded, 4));
  return padding_is_missing ? end : padded;
}

static gboolean is_padding(TwSurvey *survey, gint64 offset) {
  gint64 count = survey->end - offset;
  if (count <= MAX_STRAY_BYTES || count > MAX_ZERO_PADDING)
    return count <= MAX_STRAY_BYTES;
  const guint8 *bytes = tw_scan_peek(&survey->scan, offset, count);
  return bytes[0] == 0 && memcmp(bytes, bytes + 1, count - 1) == 0;
}

/* Whether tags and whole chunks lead from `offset` to the end. Audio does so too rarely to matter.
 */
static gboolean chunks_lead_to_end(TwSurvey *survey, const TwContainer *container, gint64 offset) {
  TwScan *scan = &survey->scan;
  for (int i = 0; i < MAX_TRAILING_CHUNKS && !is_padding(survey, offset); i++) {
    gint64 next = tw_tags_skip(scan, offset);
    if (next == offset && container) {
      TwChunk chunk = tw_chunk_read(scan, container, offset);
      if (tw_chunk_is_sound(&chunk, scan->file->size))
        next = tw_chunk_next(scan, container, &chunk);
    }
    if (next == offset || next > scan->file->size + MAX_STRAY_BYTES)
      return FALSE;
    offset = next;
  }
  return is_padding(survey, offset);
}

static gboolean has_known_name(TwScan *scan, gint64 offset) {
  const guint8 *id = tw_scan_peek(scan, offset, 4);
  return is_name(id) ? is_well_known((const char *)id)
                     : id[0] == 'I' && tw_tags_skip(scan, offset) > offset;
}

/* Where the header says that audio ends, a known name is proof enough: its chunk may be cut. */
static gboolean audio_ends_at(TwSurvey *survey, const TwContainer *container, gint64 end) {
  for (int padding = 0; padding < (container ? container->alignment : 1); padding++)
    if (has_known_name(&survey->scan, end + padding) ||
        chunks_lead_to_end(survey, container, end + padding))
      return TRUE;
  return FALSE;
}

static gint64 find_trailer(TwSurvey *survey, const TwContainer *container, gint64 from) {
  TwScan *scan = &survey->scan;
  for (gint64 at = MAX(from, survey->end - TAG_SEARCH_BYTES); at < survey->end; at++)
    if (has_known_name(scan, at) && !is_padding(survey, at) &&
        chunks_lead_to_end(survey, container, at))
      return at;
  return MAX(survey->end, from);
}

static gboolean is_placeholder(gint64 length) {
  return (length > WRAP / 2 - PLACEHOLDER_RANGE && length <= WRAP / 2) ||
         (length > WRAP - PLACEHOLDER_RANGE && length < WRAP) || length > G_MAXINT64 / 4;
}

gboolean tw_extent_settle(TwSurvey *survey, const TwContainer *container, TwPart *part) {
  gint64 stated = part->length;
  gint64 room = survey->scan.file->size - part->offset;
  gboolean is_short_silence = stated == 0 && survey->end - part->offset > MAX_STRAY_BYTES &&
                              is_padding(survey, part->offset);
  if (stated <= room && !is_short_silence &&
      audio_ends_at(survey, container, part->offset + stated))
    return TRUE;

  part->length = stated + WRAP;
  while (part->length <= room && !audio_ends_at(survey, container, part->offset + part->length))
    part->length += WRAP;
  if (part->length > room)
    part->length = find_trailer(survey, container, part->offset) - part->offset;
  if (!is_placeholder(stated))
    survey->faults[part->length > stated ? TW_FAULT_UNDERSTATED : TW_FAULT_CUT] = TRUE;
  return FALSE;
}
