/* libsndfile reads only the first link of a chained Ogg file, and skips bad pages without a word.
 */
#include "audio/repair/tw-survey.h"

#define PAGE_HEADER_SIZE 27
#define CHECKSUM_OFFSET 22
#define CHECKSUM_POLYNOMIAL 0x04c11db7
#define CHECKSUM_STRIDE 8
/* Opus's music mode forgets its past within this many frames. Its speech modes never quite do. */
#define OPUS_RUN_UP 32768
#define OPUS_MUSIC_MODE 0x80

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

static gboolean read_page(TwScan *scan, gint64 start, Page *page) {
  if (!tw_scan_has(scan, start, "OggS"))
    return FALSE;
  const guint8 *header = tw_scan_peek(scan, start, PAGE_HEADER_SIZE + 255);
  int segments = header[PAGE_HEADER_SIZE - 1];
  page->start = start;
  page->flags = header[5];
  page->end = page->body = start + PAGE_HEADER_SIZE + segments;
  for (int i = 0; i < segments; i++)
    page->end += header[PAGE_HEADER_SIZE + i];
  page->granule = (gint64)tw_scan_number(scan, start + 6, 8, FALSE);
  page->serial = tw_scan_number(scan, start + 14, 4, FALSE);
  page->sequence = tw_scan_number(scan, start + 18, 4, FALSE);
  guint32 stated = tw_scan_number(scan, start + CHECKSUM_OFFSET, 4, FALSE);
  size_t size = page->end - start;
  return page->end <= scan->file->size &&
         checksum_of(tw_scan_peek(scan, start, size), size) == stated;
}

static gint64 find_page(TwSurvey *survey, gint64 from, Page *page) {
  while (from < survey->end && !read_page(&survey->scan, from, page))
    from = tw_scan_find(&survey->scan, from + 1, survey->end, "OggS");
  return from;
}

static gboolean holds_opus_speech(TwScan *scan, const Page *page) {
  const guint8 *bytes = tw_scan_peek(scan, page->start, page->end - page->start);
  const guint8 *body = bytes + (page->body - page->start), *segment = body;
  gboolean opens_packet = !(page->flags & CONTINUED);
  for (const guint8 *size = bytes + PAGE_HEADER_SIZE; size < body; segment += *size++) {
    if (opens_packet && *size > 0 && !(*segment & OPUS_MUSIC_MODE))
      return TRUE;
    opens_packet = *size < 255;
  }
  return FALSE;
}

static gboolean holds_readable_audio(TwScan *scan, const Page *page) {
  return tw_scan_has(scan, page->body, "\1vorbis") || tw_scan_has(scan, page->body, "OpusHead");
}

static const char *foreign_encoding(TwScan *scan, const Page *page) {
  return tw_scan_has(scan, page->body, "Speex")      ? "Ogg Speex"
         : tw_scan_has(scan, page->body, "\177FLAC") ? "Ogg FLAC"
                                                     : "Ogg (Theora, …)";
}

/* A link opens with the first page of each of its streams; video may come before the audio. */
static gboolean find_audio_stream(TwScan *scan, gint64 start, Page *page) {
  for (; read_page(scan, start, page) && page->flags & FIRST_PAGE; start = page->end)
    if (holds_readable_audio(scan, page))
      return TRUE;
  return FALSE;
}

/* Follows the audio stream from its first page, and returns where the link ends. */
static gint64 walk_link(TwSurvey *survey, Page last, TwPart *part) {
  gboolean is_opus = tw_scan_has(&survey->scan, last.body, "OpusHead");
  gboolean past_first_pages = FALSE, has_gap = FALSE;
  gint64 granules[3] = {0}; /* of the last pages, latest first */
  gint64 end = last.end;
  Page page;
  while (find_page(survey, end, &page) < survey->end &&
         !(past_first_pages && page.flags & FIRST_PAGE)) {
    past_first_pages |= !(page.flags & FIRST_PAGE);
    end = page.end;
    if (page.serial != last.serial)
      continue;
    has_gap |= page.sequence != last.sequence + 1;
    last = page;
    if (page.granule <= 0)
      continue;
    part->sequential |= is_opus && holds_opus_speech(&survey->scan, &page);
    memmove(granules + 1, granules, sizeof granules - sizeof *granules);
    granules[0] = page.granule;
  }
  survey->faults[TW_FAULT_DAMAGED] |= has_gap;
  survey->faults[TW_FAULT_CUT] |= !(last.flags & LAST_PAGE);
  part->sequential |= has_gap;
  part->uncertain = has_gap;
  part->length = last.end - part->offset;
  part->tail = MAX(granules[0] - granules[2], 0); /* libsndfile gets lost in the last page */
  if (is_opus)
    part->run_up = OPUS_RUN_UP;
  return last.flags & LAST_PAGE ? end : find_page(survey, end, &page);
}

gint64 tw_ogg_survey(TwSurvey *survey, gint64 start) {
  Page first, audio;
  if (!read_page(&survey->scan, start, &first))
    return start;
  if (!find_audio_stream(&survey->scan, start, &audio)) {
    tw_foreign_refuse_as(survey, foreign_encoding(&survey->scan, &first));
    return survey->end;
  }
  TwPart part = {.offset = audio.start};
  gint64 end = walk_link(survey, audio, &part);
  tw_survey_add(survey, &part);
  return end;
}
