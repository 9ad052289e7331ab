#include "audio/files/repair/tw-chunk.h"

static gboolean is_name(const guint8 *id) {
  return g_ascii_isgraph(id[0]) && g_ascii_isprint(id[1]) && g_ascii_isprint(id[2]) &&
         g_ascii_isprint(id[3]);
}

gboolean tw_chunk_has_known_name(TwInput *input, gint64 offset) {
  static const char names[] = "LISTlistid3 ID3 JUNKjunkPAD FLLRcue bextiXMLaxml_PMXsmplinstacid"
                              "cartlevlPEAKDISPfactfmt dataNAMEAUTHANNO(c) COMTMARKINSTAPPLCOMM"
                              "SSNDinfofreepaktchanstrgmarkuuidRIFFRIFXRF64riffFORMcaff.snddns.";
  const guint8 *id = tw_input_peek(input, offset, 4);
  if (!is_name(id))
    return FALSE;
  for (const char *name = names; *name; name += 4)
    if (memcmp(id, name, 4) == 0)
      return TRUE;
  return FALSE;
}

TwChunk tw_chunk_read(TwInput *input, const TwContainer *container, gint64 start) {
  int header_size = container->id_size + container->size_size;
  TwChunk chunk = {.start = start, .body = start + header_size};
  memcpy(chunk.id, tw_input_peek(input, start, header_size), 4);
  guint64 size = tw_input_number(input, start + container->id_size, container->size_size,
                                 container->big_endian);
  chunk.size = (gint64)MIN(size, G_MAXINT64 / 2);
  if (container->size_counts_header)
    chunk.size = MAX(chunk.size - header_size, 0);
  return chunk;
}

gboolean tw_chunk_is_whole(const TwChunk *chunk, gint64 end) {
  return is_name((const guint8 *)chunk->id) && chunk->size <= end - chunk->body;
}

gint64 tw_chunk_next(TwInput *input, const TwContainer *container, const TwChunk *chunk) {
  gint64 end = chunk->body + chunk->size;
  gint64 padded = end + (-(end - chunk->start) & (container->alignment - 1));
  gboolean padding_is_missing =
      is_name(tw_input_peek(input, end, 4)) && !tw_chunk_has_known_name(input, padded);
  return padding_is_missing ? end : padded;
}
