/* Indexes a FLAC stream's frames. The header's length and the frames' numbers are often wrong, in
 * a stream that was piped or cut without re-encoding, so the frames themselves are counted. */
#include "audio/files/decoders/tw-libflac.h"
#include "audio/files/repair/tw-flac-frame.h"
#include "audio/files/repair/tw-formats.h"
#include "audio/files/tw-packets.h"

#define HEADER_SIZE 42 /* the magic and the STREAMINFO block */
#define STREAMINFO_SIZE 34
/* One 64-bit field holds the rate, the channels, the bit depth and the length. */
#define FIELD_OFFSET 18
#define LAST_BLOCK 0x80
#define COMMENT_BLOCK 4
#define MASK_COMMENT "WAVEFORMATEXTENSIBLE_CHANNEL_MASK="
/* No encoder in use makes larger frames. */
#define MAX_FRAME_BYTES (1 << 18)
/* A longer jump in the numbers is taken for another recording, not for lost frames. */
#define MAX_LOST_SECONDS 3600

typedef struct {
  TwParser *parser;
  gint64 end;
  gint64 audio_start; /* or −1 without a header */
  gint64 stated_frames;
  guint64 speaker_mask;
  TwFlacFrame format; /* from the header */

  TwPart part;
  gboolean is_excerpt; /* the stated length is that of some other stream */
} Stream;

static gboolean stream_starts_at(TwInput *input, gint64 offset) {
  return tw_input_has(input, offset, "fLaC") &&
         (tw_input_number(input, offset + 4, 4, TRUE) & 0x7fffffff) == STREAMINFO_SIZE;
}

static gint64 find_stream(TwInput *input, gint64 from, gint64 to) {
  while ((from = tw_input_find(input, from, to, "fLaC")) < to && !stream_starts_at(input, from))
    from++;
  return from;
}

static guint64 read_speaker_mask(TwInput *input, gint64 from, gint64 to) {
  char digits[16] = "";
  gint64 start = tw_input_find(input, from, to, MASK_COMMENT);
  if (start == to)
    return 0;
  gint64 size = (gint64)(tw_input_number(input, start - 4, 4, FALSE) - strlen(MASK_COMMENT));
  tw_input_read(input, start + (gint64)strlen(MASK_COMMENT), CLAMP(size, 0, 15), digits);
  return g_ascii_strtoull(digits, NULL, 16);
}

static void read_metadata(Stream *stream, gint64 start) {
  TwInput *input = &stream->parser->input;
  guint64 field = tw_input_number(input, start + FIELD_OFFSET, 8, TRUE);
  stream->format.sample_rate = (int)(field >> 44);
  stream->format.bits = (int)(field >> 36 & 31) + 1;
  stream->stated_frames = (gint64)(field & 0xfffffffff);

  gint64 offset = start + 4;
  for (int type = 0; !(type & LAST_BLOCK) && offset < stream->end && !input->error;) {
    type = *tw_input_peek(input, offset, 1);
    gint64 next = offset + 4 + (gint64)tw_input_number(input, offset + 1, 3, TRUE);
    if ((type & ~LAST_BLOCK) == COMMENT_BLOCK)
      stream->speaker_mask = read_speaker_mask(input, offset, MIN(next, stream->end));
    offset = next;
  }
  /* If a block's size was wrong, the frames are sought from the start. */
  gboolean leads_to_frame = tw_input_number(input, offset, 2, TRUE) >> 1 == 0xfff8 >> 1;
  stream->audio_start = leads_to_frame ? offset : start + HEADER_SIZE;
}

/* The frame after `last`, or else the first of two that follow each other: a lone header may be
 * chance. At the end of the stream, a checksum vouches for a lone one. */
static TwFlacFrame find_next(Stream *stream, gint64 from, gint64 to, const TwFlacFrame *last) {
  TwInput *input = &stream->parser->input;
  TwFlacFrame previous = {0}, frame;
  for (; (frame = tw_flac_frame_find(input, from, to, &stream->format)).samples;
       from = frame.offset + 1) {
    if (tw_flac_frame_follows(last, &frame))
      return frame;
    if (tw_flac_frame_follows(&previous, &frame))
      return previous;
    previous = frame;
  }
  return previous.samples && tw_flac_frame_ends_at(input, &previous, to) ? previous : frame;
}

static TwFlacFrame find_first(Stream *stream, gint64 from, gint64 to) {
  TwInput *input = &stream->parser->input;
  stream->format.counts_samples = tw_input_has(input, from, "\xff\xf9");
  TwFlacFrame frame = tw_flac_frame_find(input, from, from + 1, &stream->format);
  if (frame.samples && from == stream->audio_start)
    return frame;
  frame = find_next(stream, from, to, &(TwFlacFrame){0});
  if (frame.samples)
    return frame;
  stream->format.counts_samples = !stream->format.counts_samples;
  return find_next(stream, from, to, &(TwFlacFrame){0});
}

/* The decoder gets a header that states the format, and no length. */
static void begin_part(Stream *stream, const TwFlacFrame *frame) {
  static const guint8 header[HEADER_SIZE] = {'f', 'L', 'a', 'C', LAST_BLOCK, 0, 0, STREAMINFO_SIZE,
                                             16,  0,   16,  0};
  stream->part = (TwPart){
      .header = g_byte_array_append(g_byte_array_new(), header, sizeof header),
      .offset = frame->offset,
      .packets = g_array_new(FALSE, FALSE, sizeof(TwPacket)),
      .decoder = &tw_libflac_decoder,
      .container = "FLAC (Free Lossless Audio Codec)",
      .sample_rate = frame->sample_rate,
      .channels = frame->channels,
      .speakers = tw_speakers_new(frame->channels, stream->speaker_mask),
      .bits = frame->bits,
  };
  g_autofree char *encoding = g_strdup_printf("Signed %d bit PCM", frame->bits);
  stream->part.encoding = g_intern_string(encoding);
  int bits = stream->format.bits ? stream->format.bits : frame->bits;
  tw_part_patch(&stream->part, FIELD_OFFSET, 8, TRUE,
                (guint64)frame->sample_rate << 44 | (guint64)(frame->channels - 1) << 41 |
                    (guint64)(bits - 1) << 36);
}

/* `end` is where the next frame begins. */
static void add_frame(Stream *stream, const TwFlacFrame *frame, gint64 end) {
  TwPart *part = &stream->part;
  TwPacket packet = {.first_frame = part->frames,
                     .offset = HEADER_SIZE + frame->offset - part->offset,
                     .size = (gint32)MIN(end - frame->offset, G_MAXINT32)};
  g_array_append_val(part->packets, packet);
  part->frames += frame->samples;
  part->length = end - part->offset;
}

/* How many samples lie between the starts of two frames, going by their numbers. */
static gint64 distance(const TwFlacFrame *from, const TwFlacFrame *to) {
  return (to->number - from->number) * (to->counts_samples ? 1 : from->samples);
}

/* Lost frames become silence, so that what follows keeps its time. */
static void add_silence(Stream *stream, gint64 frames) {
  TwPart *part = &stream->part;
  if (frames > 0 && frames <= MAX_LOST_SECONDS * part->sample_rate) {
    tw_part_note_damage(part, part->frames);
    part->frames += frames;
  } else {
    part->faults[TW_FAULT_DAMAGED] = TRUE;
  }
}

static void bridge_gap(Stream *stream, const TwFlacFrame *last, const TwFlacFrame *next) {
  if (tw_flac_frame_ends_at(&stream->parser->input, last, next->offset))
    stream->part.faults[TW_FAULT_JOINED] = stream->is_excerpt = TRUE;
  else
    add_silence(stream, distance(last, next) - last->samples);
}

/* A first number above 0 means an excerpt, unless other bytes lie where earlier frames would. */
static void check_start(Stream *stream, const TwFlacFrame *first) {
  gint64 missing = distance(&(TwFlacFrame){.samples = first->samples}, first);
  if (missing > 0 && stream->audio_start >= 0 && first->offset > stream->audio_start)
    add_silence(stream, missing);
  else
    stream->is_excerpt = missing > 0;
}

static void add_frames(Stream *stream, TwFlacFrame frame) {
  TwParser *parser = stream->parser;
  begin_part(stream, &frame);
  check_start(stream, &frame);
  while (frame.samples) {
    TwFlacFrame next = find_next(stream, frame.offset + 1, stream->end, &frame);
    gboolean is_in_step = tw_flac_frame_follows(&frame, &next);
    gint64 end = next.samples ? next.offset : stream->end;
    gint64 other = is_in_step ? end : find_stream(&parser->input, frame.offset, end);
    if (other < end) {
      stream->end = end = other;
      next.samples = 0;
    }
    add_frame(stream, &frame, end);
    if (next.samples && !is_in_step)
      bridge_gap(stream, &frame, &next);
    if (!next.samples || next.sample_rate != frame.sample_rate || next.channels != frame.channels) {
      tw_parser_add(parser, &stream->part);
      if (!next.samples || parser->stopped)
        return;
      begin_part(stream, &next);
    }
    frame = next;
  }
}

gint64 tw_flac_parse(TwParser *parser, gint64 start) {
  if (!stream_starts_at(&parser->input, start))
    return start;
  Stream stream = {.parser = parser, .end = parser->end};
  read_metadata(&stream, start);
  TwFlacFrame first = find_first(&stream, stream.audio_start, stream.end);
  gint64 limit = first.samples ? first.offset : stream.end;
  gint64 other = find_stream(&parser->input, stream.audio_start, limit);
  if (!first.samples || other < limit)
    return other;

  gint64 before = parser->frames;
  add_frames(&stream, first);
  gint64 frames = parser->frames - before;
  if (stream.stated_frames > 0 && !stream.is_excerpt && !parser->stopped) {
    parser->faults[TW_FAULT_UNDERSTATED] |= frames > stream.stated_frames;
    parser->faults[TW_FAULT_CUT] |= frames < stream.stated_frames;
  }
  return stream.end;
}

gint64 tw_flac_parse_frames(TwParser *parser, gint64 start, gint64 latest) {
  Stream stream = {.parser = parser, .end = parser->end, .audio_start = -1};
  TwFlacFrame first = find_first(&stream, start, MIN(latest + MAX_FRAME_BYTES, stream.end));
  if (!first.samples || first.offset > latest)
    return start;
  parser->faults[TW_FAULT_DAMAGED] |= first.offset > start;
  add_frames(&stream, first);
  return stream.end;
}
