/* WAV, AIFF, CAF, AU and their kin. libsndfile gets a new header that holds only what decoding
 * needs and the true length, so that no stale size or odd metadata can mislead it. */
#include "audio/files/decoders/tw-sndfile-formats.h"
#include "audio/files/decoders/tw-sndfile.h"
#include "audio/files/repair/tw-format-chunk.h"
#include "audio/files/repair/tw-formats.h"
#include "audio/files/repair/tw-guano.h"
#include "audio/files/repair/tw-length.h"
#include "audio/live/tw-gaps.h"

#include <glib/gi18n.h>

#define MAX_HEADER_BYTES (16 << 20)
/* libsndfile takes some 32-bit sizes as signed. */
#define MAX_STATED_LENGTH (G_MAXINT32 - 2 * MAX_HEADER_BYTES)
#define AU_HEADER_SIZE 24

#define RIFF_CHUNKS                                                                                \
  .form = "WAVE", .format_id = "fmt ", .audio_id = "data", .id_size = 4, .size_size = 4,           \
  .alignment = 2
#define IFF_CHUNKS .magic = "FORM", .big_endian = TRUE, .id_size = 4, .size_size = 4, .alignment = 2

static const TwContainer containers[] = {
    {.magic = "RIFF", RIFF_CHUNKS},
    {.magic = "RIFX", RIFF_CHUNKS, .big_endian = TRUE},
    {.magic = "RF64", RIFF_CHUNKS},
    {.magic = "BW64", RIFF_CHUNKS},
    {.magic = "riff",
     .form = "wave",
     .format_id = "fmt ",
     .audio_id = "data",
     .id_size = 16,
     .size_size = 8,
     .size_counts_header = TRUE,
     .alignment = 8},
    {IFF_CHUNKS, .form = "AIF", .format_id = "COMM", .audio_id = "SSND", .audio_preamble = 8},
    {IFF_CHUNKS, .form = "8SVX", .format_id = "VHDR", .audio_id = "BODY"},
    {IFF_CHUNKS, .form = "16SV", .format_id = "VHDR", .audio_id = "BODY"},
    {.magic = "caff",
     .format_id = "desc",
     .audio_id = "data",
     .big_endian = TRUE,
     .id_size = 4,
     .size_size = 8,
     .alignment = 1,
     .audio_preamble = 4},
};

/* The reading of one file's chunks. */
typedef struct {
  TwParser *parser;
  const TwContainer *container;
  TwPart part;
  TwFormatChunk format;
  TwChunk audio;          /* a start of 0 means not found */
  gint64 long_length;     /* from RF64's ds64 chunk, or else −1 */
  gboolean is_piped_aiff; /* even the size of the whole file is 0 */
} Walk;

static int chunk_header_size(const TwContainer *container) {
  return container->id_size + container->size_size;
}

static const TwContainer *container_at(TwInput *input, gint64 start) {
  for (const TwContainer *c = containers; c < containers + G_N_ELEMENTS(containers); c++)
    if (tw_input_has(input, start, c->magic) &&
        (!c->form || tw_input_has(input, start + chunk_header_size(c), c->form)))
      return c;
  return NULL;
}

static void read_gaps(TwParser *parser, const TwChunk *chunk) {
  size_t size = MIN(chunk->size, TW_INPUT_BUFFER_SIZE);
  tw_gaps_decode(parser->gaps, tw_input_peek(&parser->input, chunk->body, size), size,
                 parser->frames);
}

static void keep_chunk(Walk *walk, const TwChunk *chunk) {
  const TwContainer *container = walk->container;
  gboolean is_format = g_str_equal(chunk->id, container->format_id) && !walk->format.chunk.start;
  /* In 8SVX, a chunk of this name only says whether there are two channels. */
  gboolean is_layout =
      !g_ascii_strcasecmp(chunk->id, "chan") && !g_str_equal(container->format_id, "VHDR");
  gboolean is_needed =
      !is_layout && g_strv_contains((const char *[]){"kuki", "pakt", "CHAN", NULL}, chunk->id);
  if (is_layout)
    walk->format.layout = *chunk;
  if (g_str_equal(chunk->id, "guan"))
    walk->parser->tagged_expansion = tw_guano_read_time_expansion(&walk->parser->input, chunk);
  if (g_str_equal(chunk->id, TW_GAPS_CHUNK_ID))
    read_gaps(walk->parser, chunk);
  /* Written to a pipe, this chunk stays all zeros, even the size of the whole file. */
  if (g_str_equal(chunk->id, "ds64") &&
      tw_input_number(&walk->parser->input, chunk->body, 8, FALSE))
    walk->long_length = (gint64)MIN(
        tw_input_number(&walk->parser->input, chunk->body + 8, 8, FALSE), G_MAXINT64 / 2);
  if (!(is_format || is_needed) || walk->part.header->len + chunk->size > MAX_HEADER_BYTES)
    return;
  if (is_format) {
    walk->format.chunk = *chunk;
    walk->format.copy = walk->part.header->len + chunk_header_size(container);
  }
  gint64 size = chunk_header_size(container) + chunk->size;
  tw_part_add_to_header(&walk->part, &walk->parser->input, chunk->start,
                        size + (-size & (container->alignment - 1)));
}

/* Keeps the chunks from `offset` up to the audio chunk or another file, and returns where it got.
 */
static gint64 walk_chunks(Walk *walk, gint64 offset) {
  TwInput *input = &walk->parser->input;
  while (offset < walk->parser->end && !container_at(input, offset)) {
    TwChunk chunk = tw_chunk_read(input, walk->container, offset);
    if (!walk->audio.start && g_str_equal(chunk.id, walk->container->audio_id)) {
      walk->audio = chunk;
      break;
    }
    if (!tw_chunk_is_whole(&chunk, input->file->size))
      break;
    keep_chunk(walk, &chunk);
    offset = tw_chunk_next(input, walk->container, &chunk);
  }
  return offset;
}

static void search_past_broken_chunk(Walk *walk, gint64 from) {
  TwParser *parser = walk->parser;
  gint64 limit = MIN(from + MAX_HEADER_BYTES, parser->end);
  parser->faults[TW_FAULT_BROKEN_CHUNK] = TRUE;
  if (!walk->format.chunk.start)
    walk_chunks(walk, tw_input_find(&parser->input, from, limit, walk->container->format_id));
  if (!walk->audio.start)
    walk_chunks(walk, tw_input_find(&parser->input, from, limit, walk->container->audio_id));
}

/* Returns whether the header stated the length rightly. */
static gboolean locate_audio(Walk *walk) {
  const TwContainer *container = walk->container;
  gint64 preamble = container->audio_preamble;
  if (g_str_equal(walk->audio.id, "SSND"))
    preamble += (gint64)tw_input_number(&walk->parser->input, walk->audio.body, 4, TRUE);
  if (walk->long_length >= 0 && walk->audio.size == G_MAXUINT32)
    walk->audio.size = walk->long_length;
  if (walk->is_piped_aiff && walk->audio.size == 0)
    walk->audio.size = G_MAXUINT32; /* as the other formats say "unknown" */
  walk->part.offset = walk->audio.body + preamble;
  walk->part.length = MAX(walk->audio.size - preamble, 0);
  gboolean was_right = tw_length_correct(walk->parser, container, &walk->part);
  walk->audio.size = preamble + walk->part.length;
  return was_right;
}

static void finish_header(Walk *walk) {
  const TwContainer *container = walk->container;
  TwPart *part = &walk->part;
  int header_size = chunk_header_size(container);
  int uncounted = container->size_counts_header ? 0 : header_size;
  gint64 length = container->size_size == 4 ? MIN(part->length, MAX_STATED_LENGTH) : part->length;
  gint64 audio_copy = part->header->len;
  if (tw_format_chunk_is_wav(&walk->format) && container->size_size == 4)
    length += length & 1; /* libsndfile would take an odd chunk's padding for audio */

  tw_part_add_to_header(part, &walk->parser->input, walk->audio.start,
                        header_size + container->audio_preamble);
  tw_part_patch(part, audio_copy + header_size, container->audio_preamble, TRUE, 0);
  tw_part_patch(part, audio_copy + container->id_size, container->size_size, container->big_endian,
                part->header->len - audio_copy + length - uncounted);
  if (container->form)
    tw_part_patch(part, container->id_size, container->size_size, container->big_endian,
                  part->header->len + length - uncounted);

  if (g_str_has_suffix(container->magic, "64")) {
    memcpy(part->header->data, "RIFF", 4);
    part->container = tw_sndfile_name(SF_FORMAT_RF64);
  }
  if (length < part->length && !tw_sndfile_drop_header(&walk->parser->input, part))
    walk->parser->faults[TW_FAULT_UNREAD] = TRUE;
}

/* libsndfile decodes damaged ALAC as noise and says nothing, so FFmpeg is asked first. But it
 * misreads what libsndfile itself writes at other depths, or with more channels. */
static void add_part(Walk *walk) {
  TwPart *part = &walk->part;
  if (tw_format_chunk_alac_bits(&walk->format) == 16 && part->channels <= 2) {
    TwPart same = {.header = g_byte_array_ref(part->header),
                   .offset = part->offset,
                   .length = part->length,
                   .is_checked = TRUE,
                   .unfit_decoder = &tw_sndfile_decoder,
                   .container = tw_sndfile_name(SF_FORMAT_CAF)};
    if (tw_parser_try(walk->parser, &same, NULL)) {
      tw_part_clear(part);
      return;
    }
  }
  tw_parser_add(walk->parser, part);
}

static void add_mpeg(TwParser *parser, const TwPart *part) {
  gint64 end = part->offset + part->length;
  guint first = parser->parts->len;
  tw_mpeg_parse(parser, tw_mpeg_find(&parser->input, part->offset, end, end), end);
  if (first < parser->parts->len)
    g_array_index(parser->parts, TwPart, first).container = tw_sndfile_name(SF_FORMAT_WAV);
}

gint64 tw_chunked_parse(TwParser *parser, gint64 start) {
  const TwContainer *container = container_at(&parser->input, start);
  if (!container)
    return start;
  Walk walk = {.parser = parser,
               .container = container,
               .format = {.parser = parser, .container = container},
               .long_length = -1};
  walk.is_piped_aiff = g_str_equal(container->magic, "FORM") &&
                       tw_input_number(&parser->input, start + 4, 4, TRUE) == 0;
  gint64 first_chunk = container->form ? chunk_header_size(container) + container->id_size : 8;
  tw_part_add_to_header(&walk.part, &parser->input, start, first_chunk);
  walk_chunks(&walk, start + first_chunk);
  if (!walk.audio.start)
    search_past_broken_chunk(&walk, start + first_chunk);

  gint64 end = parser->end;
  gboolean length_was_right = walk.audio.start && locate_audio(&walk);
  if (walk.audio.start)
    end = walk_chunks(&walk, tw_chunk_next(&parser->input, container, &walk.audio));

  if (!walk.audio.start || !walk.format.chunk.start) {
    tw_parser_refuse(parser,
                     _("“%s” has a broken header: its “%s” chunk is missing or cut short. Copy or "
                       "export the recording again."),
                     parser->input.file->name,
                     walk.format.chunk.start ? container->audio_id : container->format_id);
  } else if (tw_format_chunk_says_mpeg(&walk.format)) {
    add_mpeg(parser, &walk.part);
  } else if (walk.part.length > 0) {
    if (!length_was_right)
      tw_format_chunk_trim_to_blocks(&walk.format, &walk.part);
    tw_format_chunk_correct(&walk.format, &walk.part);
    walk.part.is_checked = TRUE;
    finish_header(&walk);
    add_part(&walk);
    return end;
  }
  g_byte_array_unref(walk.part.header);
  return end;
}

gint64 tw_au_parse(TwParser *parser, gint64 start) {
  TwInput *input = &parser->input;
  gboolean big_endian = tw_input_has(input, start, ".snd");
  if (!big_endian && !tw_input_has(input, start, "dns."))
    return start;
  gint64 header_size = (gint64)tw_input_number(input, start + 4, 4, big_endian);
  TwPart part = {.offset = start + MAX(header_size, AU_HEADER_SIZE),
                 .length = (gint64)tw_input_number(input, start + 8, 4, big_endian)};
  tw_length_correct(parser, NULL, &part);
  tw_part_add_to_header(&part, &parser->input, start, AU_HEADER_SIZE);
  tw_part_patch(&part, 4, 4, big_endian, AU_HEADER_SIZE);
  tw_part_patch(&part, 8, 4, big_endian, G_MAXUINT32); /* "to the end" */
  tw_parser_add(parser, &part);
  return part.offset + part.length;
}
