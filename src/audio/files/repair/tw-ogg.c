/* libsndfile reads only the first link of a chained Ogg file, and skips bad pages without a word.
 */
#include "audio/files/decoders/tw-sndfile.h"
#include "audio/files/repair/tw-formats.h"
#include "audio/files/repair/tw-ogg-page.h"
#include "audio/files/repair/tw-refusal.h"
#include "audio/files/tw-opus-head.h"

/* This many frames after a seek, Opus's music mode gives the samples of a straight read. Its
 * speech modes never quite do. */
#define OPUS_PREROLL 32768
#define OPUS_MUSIC_MODE 0x80
/* Positions that passed through WebM are rounded to milliseconds. */
#define MAX_OPUS_DRIFT 96
#define OPUS_FULL_RATE 48000
#define VORBIS_CHANNELS 11 /* an offset in the first packet */

static gint64 find_page(TwParser *parser, gint64 from, TwOggPage *page) {
  while (from < parser->end && !tw_ogg_page_read(&parser->input, from, page))
    from = tw_input_find(&parser->input, from + 1, parser->end, "OggS");
  return from;
}

/* One link of the chain, as far as it has been read. */
typedef struct {
  TwPart part;
  gboolean has_gap;
  gboolean is_edited; /* an Opus stream whose positions are not the sums of its packets' lengths */
  gboolean is_split;  /* an Opus stream with a packet of audio that runs on to the next page */
  gint64 opus_frames; /* in the whole packets so far */
  int packet_frames;  /* in the one that is open */
  int too_low_rate;   /* the highest at which Opus decodes that would lose some of its bandwidth */
} Link;

/* At 48 kHz. The first byte gives the length of a frame, and it or the second their number. */
static int opus_packet_length(const guint8 *packet, int size) {
  static const short lengths[32] = {480,  960, 1920, 2880, 480, 960, 1920, 2880, 480, 960, 1920,
                                    2880, 480, 960,  480,  960, 120, 240,  480,  960, 120, 240,
                                    480,  960, 120,  240,  480, 960, 120,  240,  480, 960};
  int code = packet[0] & 3;
  int count = code == 0 ? 1 : code == 3 && size > 1 ? packet[1] & 0x3f : 2;
  return count * lengths[packet[0] >> 3];
}

/* An Opus packet's first byte also gives its mode and its bandwidth. */
static void read_opus_packets(TwInput *input, const TwOggPage *page, Link *link) {
  /* The music mode has nothing between 8 and 16 kHz, so encoders use the wider for 12 kHz. */
  static const int too_low[16] = {0, 0, 8000, 8000, 12000, 12000, 16000, 24000,
                                  0, 0, 8000, 8000, 16000, 16000, 24000, 24000};
  const guint8 *bytes = tw_input_peek(input, page->start, page->end - page->start);
  const guint8 *body = bytes + (page->body - page->start), *segment = body;
  gboolean opens_packet = !(page->flags & TW_OGG_CONTINUED);
  link->is_split |= !opens_packet;
  for (const guint8 *size = bytes + TW_OGG_HEADER_SIZE; size < body; segment += *size++) {
    if (opens_packet && *size > 0) {
      link->part.sequential |= !(*segment & OPUS_MUSIC_MODE);
      link->packet_frames = opus_packet_length(segment, *size);
      link->too_low_rate = MAX(link->too_low_rate, too_low[*segment >> 4]);
    }
    opens_packet = *size < 255;
    if (opens_packet) {
      link->opus_frames += link->packet_frames;
      link->packet_frames = 0;
    }
  }
}

static gint64 read_rate_hint(TwParser *parser, const TwOggPage *first) {
  return (gint64)tw_input_number(&parser->input, first->body + TW_OPUS_RATE, 4, FALSE);
}

/* libsndfile decodes Opus at the rate in its header, which is only a hint. Where that would lose
 * sound, it gets a header that says 48 kHz. */
static void correct_opus_rate(TwParser *parser, const TwOggPage *first, Link *link) {
  TwPart *part = &link->part;
  gint64 hint = read_rate_hint(parser, first);
  gboolean follows_full_rate =
      parser->parts->len > 0 &&
      g_array_index(parser->parts, TwPart, 0).sample_rate == OPUS_FULL_RATE;
  if ((hint > link->too_low_rate && !follows_full_rate) ||
      first->end - first->body < TW_OPUS_FAMILY)
    return;
  gint64 size = first->end - first->start;
  tw_part_add_to_header(part, &parser->input, first->start, size);
  tw_part_patch(part, first->body - first->start + TW_OPUS_RATE, 4, FALSE, OPUS_FULL_RATE);
  tw_ogg_page_update_checksum(part->header->data, size);
  part->offset += size;
  part->length -= size;
}

static gboolean holds_readable_audio(TwInput *input, const TwOggPage *page) {
  return tw_input_has(input, page->body, "\1vorbis") || tw_input_has(input, page->body, "OpusHead");
}

static const char *name_of_encoding(TwInput *input, const TwOggPage *page) {
  return tw_input_has(input, page->body, "Speex")      ? "Ogg Speex"
         : tw_input_has(input, page->body, "\177FLAC") ? "Ogg FLAC"
                                                       : "Ogg (Theora, …)";
}

static gboolean holds_other_audio(TwInput *input, const TwOggPage *page) {
  return tw_input_has(input, page->body, "Speex") || tw_input_has(input, page->body, "\177FLAC");
}

/* A link opens with the first page of each of its streams; video may come before the audio. Finds
 * the first that libsndfile can read, or else the first of audio, and returns how many are audio.
 */
static int find_audio_streams(TwInput *input, gint64 start, TwOggPage *chosen) {
  int count = 0;
  for (TwOggPage page; tw_ogg_page_read(input, start, &page) && page.flags & TW_OGG_FIRST_PAGE;
       start = page.end) {
    gboolean is_readable = holds_readable_audio(input, &page);
    if (!is_readable && !holds_other_audio(input, &page))
      continue;
    if (count++ == 0 || (is_readable && !holds_readable_audio(input, chosen)))
      *chosen = page;
  }
  return count;
}

/* Follows the audio stream from its first page, and returns where the link ends. */
static gint64 walk_link(TwParser *parser, TwOggPage last, Link *link) {
  TwPart *part = &link->part;
  gboolean is_opus = tw_input_has(&parser->input, last.body, "OpusHead");
  gboolean past_first_pages = FALSE;
  gint64 granules[3] = {0}; /* of the last pages, latest first */
  gint64 end = last.end;
  TwOggPage page;
  while (find_page(parser, end, &page) < parser->end &&
         !(past_first_pages && page.flags & TW_OGG_FIRST_PAGE)) {
    past_first_pages |= !(page.flags & TW_OGG_FIRST_PAGE);
    end = page.end;
    if (page.serial != last.serial)
      continue;
    link->has_gap |= page.sequence != last.sequence + 1;
    last = page;
    if (page.granule <= 0)
      continue;
    if (is_opus)
      read_opus_packets(&parser->input, &page, link);
    /* The last page's position is less by the padding. */
    gint64 drift = page.granule - link->opus_frames;
    link->is_edited |= is_opus && (drift > MAX_OPUS_DRIFT ||
                                   (drift < -MAX_OPUS_DRIFT && !(page.flags & TW_OGG_LAST_PAGE)));
    memmove(granules + 1, granules, sizeof granules - sizeof *granules);
    granules[0] = page.granule;
  }
  parser->faults[TW_FAULT_DAMAGED] |= link->has_gap;
  parser->faults[TW_FAULT_CUT] |= !(last.flags & TW_OGG_LAST_PAGE);
  part->sequential |= link->has_gap || link->is_edited || link->is_split;
  part->uncertain = link->has_gap || link->is_edited;
  part->length = last.end - part->offset;
  part->tail = MAX(granules[0] - granules[2], 0); /* seeks into the last page go wrong */
  if (is_opus)
    part->preroll = OPUS_PREROLL;
  return last.flags & TW_OGG_LAST_PAGE ? end : find_page(parser, end, &page);
}

static void read_speakers(TwInput *input, const TwOggPage *first, TwPart *part) {
  gboolean is_opus = tw_input_has(input, first->body, "OpusHead");
  part->channels =
      *tw_input_peek(input, first->body + (is_opus ? TW_OPUS_CHANNELS : VORBIS_CHANNELS), 1);
  gboolean are_named =
      !is_opus || *tw_input_peek(input, first->body + TW_OPUS_FAMILY, 1) <= TW_OPUS_VORBIS_FAMILY;
  part->speakers =
      are_named ? tw_speakers_new_vorbis(part->channels) : tw_speakers_new_unknown(part->channels);
}

static gboolean try_ffmpeg(TwParser *parser, gint64 start, gint64 end, GError **error) {
  TwPart whole = {.offset = start,
                  .length = end - start,
                  .is_checked = TRUE,
                  .unfit_decoder = &tw_sndfile_decoder,
                  .container = "OGG (OGG Container format)"};
  return tw_parser_try(parser, &whole, error);
}

/* Where Opus packets are split, libsndfile's seeks may land a page early, so it must decode from
 * the start. FFmpeg is quicker, but gives only 48 kHz and holds a temporary file for each link. */
static gboolean can_hand_over(TwParser *parser, const TwOggPage *first, const Link *link) {
  gint64 hint = read_rate_hint(parser, first);
  return (hint <= link->too_low_rate || hint > OPUS_FULL_RATE / 2) && parser->parts->len == 0 &&
         !parser->input.error;
}

gint64 tw_ogg_parse(TwParser *parser, gint64 start) {
  TwInput *input = &parser->input;
  TwOggPage audio;
  if (!tw_ogg_page_read(input, start, &audio))
    return start;
  int streams = find_audio_streams(input, start, &audio);
  Link link = {.part.offset = audio.start};
  gint64 end = walk_link(parser, audio, &link);

  /* libsndfile reads one stream, cannot seek past damage, and loses its place in Opus that was cut
   * or joined without re-encoding. */
  gboolean is_readable = holds_readable_audio(input, &audio);
  g_autoptr(GError) reason = NULL;
  if (!is_readable || streams > 1 || link.has_gap || link.is_edited) {
    if (try_ffmpeg(parser, start, end, &reason))
      return end;
  } else if (link.is_split && can_hand_over(parser, &audio, &link)) {
    if (try_ffmpeg(parser, start, end, NULL))
      return end;
    tw_input_check(input, NULL); /* libsndfile needs no TMPDIR, and meets any other failure anew */
  }
  if (!is_readable) {
    tw_refuse_encoding(parser, name_of_encoding(input, &audio), reason);
    return end;
  }

  if (tw_input_has(input, audio.body, "OpusHead"))
    correct_opus_rate(parser, &audio, &link);
  read_speakers(input, &audio, &link.part);
  link.part.is_checked = TRUE;
  tw_parser_add(parser, &link.part);
  return end;
}
