/* WAV, AIFF, CAF, AU and their kin. libsndfile gets a new header that holds only what decoding
 * needs and the true length, so that no stale size or odd metadata can mislead it. */
#include "audio/repair/tw-chunks.h"

#include "audio/tw-decoder.h"

#include <glib/gi18n.h>

#define MAX_HEADER_BYTES (16 << 20)
/* libsndfile takes some 32-bit sizes as signed. */
#define MAX_STATED_LENGTH (G_MAXINT32 - 2 * MAX_HEADER_BYTES)
#define AU_HEADER_SIZE 24
#define WAV_FORMAT_SIZE 16
#define AIFF_IMA_BLOCK 34

/* Offsets in the format chunks. */
enum {
  WAV_BLOCK_SIZE = 12,
  AIFF_CHANNELS = 0,
  AIFF_FRAMES = 2,
  AIFF_ENCODING = 18
};

static const TwContainer containers[] = {
    {"RIFF", "WAVE", "fmt ", "data", FALSE, 4, 4, FALSE, 2, 0},
    {"RIFX", "WAVE", "fmt ", "data", TRUE, 4, 4, FALSE, 2, 0},
    {"RF64", "WAVE", "fmt ", "data", FALSE, 4, 4, FALSE, 2, 0},
    {"BW64", "WAVE", "fmt ", "data", FALSE, 4, 4, FALSE, 2, 0},
    {"riff", "wave", "fmt ", "data", FALSE, 16, 8, TRUE, 8, 0},
    {"FORM", "AIF", "COMM", "SSND", TRUE, 4, 4, FALSE, 2, 8},
    {"FORM", "8SVX", "VHDR", "BODY", TRUE, 4, 4, FALSE, 2, 0},
    {"FORM", "16SV", "VHDR", "BODY", TRUE, 4, 4, FALSE, 2, 0},
    {"caff", NULL, "desc", "data", TRUE, 4, 8, FALSE, 1, 4},
};

/* The reading of one file's chunks. */
typedef struct {
  TwSurvey *survey;
  const TwContainer *container;
  TwPart part;
  TwChunk format, audio; /* a start of 0 means not found */
  gint64 format_copy;    /* where the format chunk's body lies in the new header */
  gint64 long_length;    /* from RF64's ds64 chunk, or else −1 */
} Walk;

static int chunk_header_size(const TwContainer *container) {
  return container->id_size + container->size_size;
}

static const TwContainer *container_at(TwScan *scan, gint64 start) {
  for (const TwContainer *c = containers; c < containers + G_N_ELEMENTS(containers); c++)
    if (tw_scan_has(scan, start, c->magic) &&
        (!c->form || tw_scan_has(scan, start + chunk_header_size(c), c->form)))
      return c;
  return NULL;
}

static void keep_chunk(Walk *walk, const TwChunk *chunk) {
  const TwContainer *container = walk->container;
  gboolean is_format = g_str_equal(chunk->id, container->format_id) && !walk->format.start;
  gboolean is_needed = g_strv_contains((const char *[]){"kuki", "pakt", "CHAN", NULL}, chunk->id);
  if (g_str_equal(chunk->id, "ds64"))
    walk->long_length =
        (gint64)MIN(tw_scan_number(&walk->survey->scan, chunk->body + 8, 8, FALSE), G_MAXINT64 / 2);
  if (!(is_format || is_needed) || walk->part.header->len + chunk->size > MAX_HEADER_BYTES)
    return;
  if (is_format) {
    walk->format = *chunk;
    walk->format_copy = walk->part.header->len + chunk_header_size(container);
  }
  gint64 size = chunk_header_size(container) + chunk->size;
  tw_survey_copy(walk->survey, &walk->part, chunk->start,
                 size + (-size & (container->alignment - 1)));
}

/* Keeps the chunks from `offset` up to the audio chunk or another file, and returns where it got.
 */
static gint64 walk_chunks(Walk *walk, gint64 offset) {
  TwScan *scan = &walk->survey->scan;
  while (offset < walk->survey->end && !container_at(scan, offset)) {
    TwChunk chunk = tw_chunk_read(scan, walk->container, offset);
    if (!walk->audio.start && g_str_equal(chunk.id, walk->container->audio_id)) {
      walk->audio = chunk;
      break;
    }
    if (!tw_chunk_is_sound(&chunk, scan->file->size))
      break;
    keep_chunk(walk, &chunk);
    offset = tw_chunk_next(scan, walk->container, &chunk);
  }
  return offset;
}

static void search_past_broken_chunk(Walk *walk, gint64 from) {
  TwSurvey *survey = walk->survey;
  gint64 limit = MIN(from + MAX_HEADER_BYTES, survey->end);
  survey->faults[TW_FAULT_BROKEN_CHUNK] = TRUE;
  if (!walk->format.start)
    walk_chunks(walk, tw_scan_find(&survey->scan, from, limit, walk->container->format_id));
  if (!walk->audio.start)
    walk_chunks(walk, tw_scan_find(&survey->scan, from, limit, walk->container->audio_id));
}

static guint64 format_field(Walk *walk, int offset, int size) {
  return tw_scan_number(&walk->survey->scan, walk->format.body + offset, size,
                        walk->container->big_endian);
}

static gboolean is_wav(const Walk *walk) {
  return g_str_equal(walk->format.id, "fmt ") && walk->format.size >= WAV_FORMAT_SIZE;
}

/* Returns whether the header stated the length rightly. */
static gboolean locate_audio(Walk *walk) {
  const TwContainer *container = walk->container;
  gint64 preamble = container->audio_preamble;
  if (g_str_equal(walk->audio.id, "SSND"))
    preamble += (gint64)tw_scan_number(&walk->survey->scan, walk->audio.body, 4, TRUE);
  if (walk->long_length >= 0 && walk->audio.size == G_MAXUINT32)
    walk->audio.size = walk->long_length;
  walk->part.offset = walk->audio.body + preamble;
  walk->part.length = MAX(walk->audio.size - preamble, 0);
  gboolean was_right = tw_extent_settle(walk->survey, container, &walk->part);
  walk->audio.size = preamble + walk->part.length;
  return was_right;
}

/* A codec that works in blocks would decode half a block as noise, or stop at a stale count. */
static void mend_block_codecs(Walk *walk) {
  gint64 block = is_wav(walk) ? (gint64)format_field(walk, WAV_BLOCK_SIZE, 2) : 1;
  if (g_str_equal(walk->format.id, "COMM") && walk->format.size >= AIFF_ENCODING) {
    tw_part_patch(&walk->part, walk->format_copy + AIFF_FRAMES, 4, TRUE, G_MAXINT32);
    if (tw_scan_has(&walk->survey->scan, walk->format.body + AIFF_ENCODING, "ima4"))
      block = AIFF_IMA_BLOCK * (gint64)format_field(walk, AIFF_CHANNELS, 2);
  }
  walk->part.length -= walk->part.length % MAX(block, 1);
}

static void finish_header(Walk *walk) {
  const TwContainer *container = walk->container;
  TwPart *part = &walk->part;
  int header_size = chunk_header_size(container);
  int uncounted = container->size_counts_header ? 0 : header_size;
  gint64 length = container->size_size == 4 ? MIN(part->length, MAX_STATED_LENGTH) : part->length;
  gint64 audio_copy = part->header->len;
  if (is_wav(walk) && container->size_size == 4)
    length += length & 1; /* libsndfile would take an odd chunk's padding for audio */

  tw_survey_copy(walk->survey, part, walk->audio.start, header_size + container->audio_preamble);
  tw_part_patch(part, audio_copy + header_size, container->audio_preamble, TRUE, 0);
  tw_part_patch(part, audio_copy + container->id_size, container->size_size, container->big_endian,
                part->header->len - audio_copy + length - uncounted);
  if (container->form)
    tw_part_patch(part, container->id_size, container->size_size, container->big_endian,
                  part->header->len + length - uncounted);

  TwLayout *layout = walk->survey->layout;
  if (g_str_has_suffix(container->magic, "64")) {
    memcpy(part->header->data, "RIFF", 4);
    layout->format = layout->format ? layout->format : SF_FORMAT_RF64;
  }
  if (length < part->length && tw_decoder_probe(walk->survey->scan.file, part, NULL)) {
    layout->format = layout->format ? layout->format : tw_part_container(part);
    walk->survey->faults[TW_FAULT_UNREAD] |= !tw_decoder_make_raw(walk->survey->scan.file, part);
  }
}

static gboolean holds_mpeg(Walk *walk) {
  enum {
    MPEG = 0x50,
    MPEG_LAYER_3 = 0x55
  };
  return is_wav(walk) &&
         (format_field(walk, 0, 2) == MPEG || format_field(walk, 0, 2) == MPEG_LAYER_3);
}

static void add_mpeg(TwSurvey *survey, const TwPart *part) {
  gint64 end = part->offset + part->length;
  survey->layout->format = survey->layout->format ? survey->layout->format : SF_FORMAT_WAV;
  tw_mpeg_survey(survey, tw_mpeg_find(&survey->scan, part->offset, end, end), end);
}

gint64 tw_chunks_survey(TwSurvey *survey, gint64 start) {
  const TwContainer *container = container_at(&survey->scan, start);
  if (!container)
    return start;
  Walk walk = {survey, container, .long_length = -1};
  gint64 first_chunk = container->form ? chunk_header_size(container) + container->id_size : 8;
  tw_survey_copy(survey, &walk.part, start, first_chunk);
  walk_chunks(&walk, start + first_chunk);
  if (!walk.audio.start)
    search_past_broken_chunk(&walk, start + first_chunk);

  gint64 end = survey->end;
  gboolean length_was_right = walk.audio.start && locate_audio(&walk);
  if (walk.audio.start)
    end = walk_chunks(&walk, tw_chunk_next(&survey->scan, container, &walk.audio));

  if (!walk.audio.start || !walk.format.start) {
    tw_survey_refuse(survey,
                     _("“%s” has a broken header: its “%s” chunk is missing or cut short. Copy or "
                       "export the recording again."),
                     survey->scan.file->name,
                     walk.format.start ? container->audio_id : container->format_id);
  } else if (holds_mpeg(&walk)) {
    add_mpeg(survey, &walk.part);
  } else if (walk.part.length > 0) {
    if (!length_was_right)
      mend_block_codecs(&walk);
    if (is_wav(&walk))
      tw_slots_survey(survey, &walk.part, walk.format.body, walk.format_copy,
                      container->big_endian);
    finish_header(&walk);
    tw_survey_add(survey, &walk.part);
    return end;
  }
  g_byte_array_unref(walk.part.header);
  return end;
}

gint64 tw_au_survey(TwSurvey *survey, gint64 start) {
  TwScan *scan = &survey->scan;
  gboolean big_endian = tw_scan_has(scan, start, ".snd");
  if (!big_endian && !tw_scan_has(scan, start, "dns."))
    return start;
  gint64 header_size = (gint64)tw_scan_number(scan, start + 4, 4, big_endian);
  TwPart part = {.offset = start + MAX(header_size, AU_HEADER_SIZE),
                 .length = (gint64)tw_scan_number(scan, start + 8, 4, big_endian)};
  tw_extent_settle(survey, NULL, &part);
  tw_survey_copy(survey, &part, start, AU_HEADER_SIZE);
  tw_part_patch(&part, 4, 4, big_endian, AU_HEADER_SIZE);
  tw_part_patch(&part, 8, 4, big_endian, G_MAXUINT32); /* "to the end" */
  tw_survey_add(survey, &part);
  return part.offset + part.length;
}
