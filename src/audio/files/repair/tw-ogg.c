/* libsndfile reads only the first link of a chained Ogg file, and skips bad pages without a word.
 */
#include "audio/files/repair/tw-formats.h"
#include "audio/files/repair/tw-refusal.h"

#define PAGE_HEADER_SIZE 27
#define CHECKSUM_OFFSET 22
#define CHECKSUM_POLYNOMIAL 0x04c11db7
#define CHECKSUM_STRIDE 8
/* This many frames after a seek, Opus's music mode gives the samples of a straight read. Its
 * speech modes never quite do. */
#define OPUS_PREROLL 32768
#define OPUS_MUSIC_MODE 0x80
#define MAX_NAMED_CHANNELS 8

/* Offsets in a stream's first packet. */
enum {
  VORBIS_CHANNELS = 11,
  OPUS_CHANNELS = 9,
  OPUS_MAPPING = 18
};

enum {
  CONTINUED = 1,
  FIRST_PAGE = 2,
  LAST_PAGE = 4
};

typedef struct {
  gint64 start, body, end;
  int flags;
  guint32 serial, sequence;
  gint64 granule; /* the position after the page, or −1 */
} Page;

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

static gboolean read_page(TwInput *input, gint64 start, Page *page) {
  if (!tw_input_has(input, start, "OggS"))
    return FALSE;
  const guint8 *header = tw_input_peek(input, start, PAGE_HEADER_SIZE + 255);
  int segments = header[PAGE_HEADER_SIZE - 1];
  page->start = start;
  page->flags = header[5];
  page->end = page->body = start + PAGE_HEADER_SIZE + segments;
  for (int i = 0; i < segments; i++)
    page->end += header[PAGE_HEADER_SIZE + i];
  page->granule = (gint64)tw_input_number(input, start + 6, 8, FALSE);
  page->serial = tw_input_number(input, start + 14, 4, FALSE);
  page->sequence = tw_input_number(input, start + 18, 4, FALSE);
  guint32 stated = tw_input_number(input, start + CHECKSUM_OFFSET, 4, FALSE);
  size_t size = page->end - start;
  return page->end <= input->file->size &&
         checksum_of(tw_input_peek(input, start, size), size) == stated;
}

static gint64 find_page(TwParser *parser, gint64 from, Page *page) {
  while (from < parser->end && !read_page(&parser->input, from, page))
    from = tw_input_find(&parser->input, from + 1, parser->end, "OggS");
  return from;
}

static gboolean holds_opus_speech(TwInput *input, const Page *page) {
  const guint8 *bytes = tw_input_peek(input, page->start, page->end - page->start);
  const guint8 *body = bytes + (page->body - page->start), *segment = body;
  gboolean opens_packet = !(page->flags & CONTINUED);
  for (const guint8 *size = bytes + PAGE_HEADER_SIZE; size < body; segment += *size++) {
    if (opens_packet && *size > 0 && !(*segment & OPUS_MUSIC_MODE))
      return TRUE;
    opens_packet = *size < 255;
  }
  return FALSE;
}

static gboolean holds_readable_audio(TwInput *input, const Page *page) {
  return tw_input_has(input, page->body, "\1vorbis") || tw_input_has(input, page->body, "OpusHead");
}

static const char *name_of_encoding(TwInput *input, const Page *page) {
  return tw_input_has(input, page->body, "Speex")      ? "Ogg Speex"
         : tw_input_has(input, page->body, "\177FLAC") ? "Ogg FLAC"
                                                       : "Ogg (Theora, …)";
}

/* A link opens with the first page of each of its streams; video may come before the audio. */
static gboolean find_audio_stream(TwInput *input, gint64 start, Page *page) {
  for (; read_page(input, start, page) && page->flags & FIRST_PAGE; start = page->end)
    if (holds_readable_audio(input, page))
      return TRUE;
  return FALSE;
}

/* Follows the audio stream from its first page, and returns where the link ends. */
static gint64 walk_link(TwParser *parser, Page last, TwPart *part) {
  gboolean is_opus = tw_input_has(&parser->input, last.body, "OpusHead");
  gboolean past_first_pages = FALSE, has_gap = FALSE;
  gint64 granules[3] = {0}; /* of the last pages, latest first */
  gint64 end = last.end;
  Page page;
  while (find_page(parser, end, &page) < parser->end &&
         !(past_first_pages && page.flags & FIRST_PAGE)) {
    past_first_pages |= !(page.flags & FIRST_PAGE);
    end = page.end;
    if (page.serial != last.serial)
      continue;
    has_gap |= page.sequence != last.sequence + 1;
    last = page;
    if (page.granule <= 0)
      continue;
    part->sequential |= is_opus && holds_opus_speech(&parser->input, &page);
    memmove(granules + 1, granules, sizeof granules - sizeof *granules);
    granules[0] = page.granule;
  }
  parser->faults[TW_FAULT_DAMAGED] |= has_gap;
  parser->faults[TW_FAULT_CUT] |= !(last.flags & LAST_PAGE);
  part->sequential |= has_gap;
  part->uncertain = has_gap;
  part->length = last.end - part->offset;
  part->tail = MAX(granules[0] - granules[2], 0); /* seeks into the last page go wrong */
  if (is_opus)
    part->preroll = OPUS_PREROLL;
  return last.flags & LAST_PAGE ? end : find_page(parser, end, &page);
}

/* Vorbis has its own order of channels, which Opus shares. */
static TwSpeaker *read_speakers(TwInput *input, const Page *first) {
  enum {
    L = TW_SPEAKER_FRONT_LEFT,
    R = TW_SPEAKER_FRONT_RIGHT,
    C = TW_SPEAKER_FRONT_CENTRE,
    LFE = TW_SPEAKER_LFE,
    BL = TW_SPEAKER_BACK_LEFT,
    BR = TW_SPEAKER_BACK_RIGHT,
    BC = TW_SPEAKER_BACK_CENTRE,
    SL = TW_SPEAKER_SIDE_LEFT,
    SR = TW_SPEAKER_SIDE_RIGHT
  };
  static const guint8 orders[MAX_NAMED_CHANNELS][MAX_NAMED_CHANNELS] = {
      {C},
      {L, R},
      {L, C, R},
      {L, R, BL, BR},
      {L, C, R, BL, BR},
      {L, C, R, BL, BR, LFE},
      {L, C, R, SL, SR, BC, LFE},
      {L, C, R, SL, SR, BL, BR, LFE}};
  gboolean is_opus = tw_input_has(input, first->body, "OpusHead");
  int channels =
      *tw_input_peek(input, first->body + (is_opus ? OPUS_CHANNELS : VORBIS_CHANNELS), 1);
  gboolean are_named = channels <= MAX_NAMED_CHANNELS &&
                       (!is_opus || *tw_input_peek(input, first->body + OPUS_MAPPING, 1) <= 1);
  TwSpeaker *speakers = g_new(TwSpeaker, channels);
  for (int c = 0; c < channels; c++)
    speakers[c] = are_named ? orders[channels - 1][c] : TW_SPEAKER_UNKNOWN;
  return speakers;
}

gint64 tw_ogg_parse(TwParser *parser, gint64 start) {
  Page first, audio;
  if (!read_page(&parser->input, start, &first))
    return start;
  if (!find_audio_stream(&parser->input, start, &audio)) {
    tw_refuse_encoding(parser, name_of_encoding(&parser->input, &first));
    return parser->end;
  }
  TwPart part = {.offset = audio.start, .speakers = read_speakers(&parser->input, &audio)};
  gint64 end = walk_link(parser, audio, &part);
  tw_parser_add(parser, &part);
  return end;
}
