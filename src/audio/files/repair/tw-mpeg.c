/* MPEG audio states no length of its own, and libsndfile stops at its guess or at the first join.
 * Counting frames by their headers gives the true length without decoding. */
#include "audio/files/repair/tw-formats.h"
#include "audio/files/repair/tw-tags.h"

/* So many frames in a row do not occur by chance. */
#define CONVINCING_RUN 4
/* libsndfile guesses the length from the first frame's size. No frame is this many times another,
 * so with this much padding the guess is never too short. */
#define SIZE_RATIO 32
/* A frame may keep this many of its bytes in the frames before it, and overlaps them in time. */
#define MAX_RESERVOIR 511
#define OVERLAPPING_FRAMES 4
#define CHECKSUM_SIZE 2
#define XING_HAS_FRAME_COUNT 1

typedef struct {
  int size;     /* bytes; 0 if there is no frame */
  int samples;  /* a channel */
  guint32 kind; /* what must stay the same within a stream */
  int xing_offset;
} Frame;

static Frame read_frame(TwInput *input, gint64 offset) {
  static const short kilobit_rates[2][3][15] = {
      {{0, 32, 64, 96, 128, 160, 192, 224, 256, 288, 320, 352, 384, 416, 448},
       {0, 32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384},
       {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}},
      {{0, 32, 48, 56, 64, 80, 96, 112, 128, 144, 160, 176, 192, 224, 256},
       {0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160},
       {0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}}};
  static const int sample_rates[] = {44100, 48000, 32000};
  static const int rate_divisors[] = {4, 0, 2, 1};

  guint32 header = tw_input_number(input, offset, 4, TRUE);
  int divisor = rate_divisors[header >> 19 & 3];
  int layer = 4 - (int)(header >> 17 & 3);
  guint32 bit_rate = header >> 12 & 15, sample_rate = header >> 10 & 3;
  if (header >> 21 != 0x7ff || !divisor || layer == 4 || bit_rate % 15 == 0 || sample_rate == 3)
    return (Frame){0};

  gboolean low_rate = divisor > 1, mono = (header >> 6 & 3) == 3;
  int samples = layer == 1 ? 384 : layer == 3 && low_rate ? 576 : 1152;
  int unit = layer == 1 ? 4 : 1; /* a frame is a whole number of units of so many bytes */
  int units = samples / 8 / unit * 1000 * kilobit_rates[low_rate][layer - 1][bit_rate] /
              (sample_rates[sample_rate] / divisor);
  int side_information = low_rate ? (mono ? 9 : 17) : (mono ? 17 : 32);
  return (Frame){.size = unit * (units + (int)(header >> 9 & 1)),
                 .samples = samples,
                 .kind = (header & 0x1e0c00) | mono,
                 .xing_offset = 4 + side_information};
}

/* Encoders open a file with a frame that holds its length in place of audio. */
static gboolean is_length_frame(TwInput *input, gint64 offset, Frame frame) {
  gint64 xing = offset + frame.xing_offset;
  return frame.size >= frame.xing_offset + 12 &&
         (tw_input_has(input, xing, "Xing") || tw_input_has(input, xing, "Info"));
}

static gboolean run_starts_at(TwInput *input, gint64 offset, gint64 end) {
  guint32 kind = read_frame(input, offset).kind;
  for (int i = 0; i < CONVINCING_RUN; i++) {
    Frame frame = read_frame(input, offset);
    if (!frame.size || frame.kind != kind)
      return i > 1 && offset == end;
    offset += frame.size;
  }
  return TRUE;
}

gint64 tw_mpeg_find(TwInput *input, gint64 from, gint64 to, gint64 end) {
  while ((from = tw_input_find(input, from, to, "\xff")) < to && !run_starts_at(input, from, end))
    from++;
  return from;
}

static void apply_stated_length(TwParser *parser, TwPart *part, Frame first, gint64 count) {
  gint64 flags = part->offset + first.xing_offset + 4;
  if (!(tw_input_number(&parser->input, flags, 4, TRUE) & XING_HAS_FRAME_COUNT))
    return;
  gint64 stated = (gint64)tw_input_number(&parser->input, flags + 4, 4, TRUE);
  /* Some encoders count the length frame too. */
  parser->faults[TW_FAULT_CUT] |= stated > count + 1;
  if (stated >= count)
    return;
  parser->faults[TW_FAULT_UNDERSTATED] |= stated > 0;
  tw_part_add_to_header(part, &parser->input, part->offset, first.size);
  tw_part_patch(part, first.xing_offset + 8, 4, TRUE, count);
  part->offset += first.size;
  part->length -= first.size;
}

/* Adds the unbroken run of like frames at `start`, and returns where it ends. */
static gint64 add_run(TwParser *parser, gint64 start, gint64 end) {
  TwInput *input = &parser->input;
  Frame first = read_frame(input, start);
  gboolean states_length = is_length_frame(input, start, first);
  gint64 offset = start + first.size;
  gint64 count = !states_length;
  int least_audio = MAX_RESERVOIR;
  for (Frame frame; offset < end; offset += frame.size, count++) {
    frame = read_frame(input, offset);
    if (!frame.size || frame.kind != first.kind || is_length_frame(input, offset, frame))
      break;
    if (offset + frame.size > end) {
      parser->faults[TW_FAULT_CUT] = TRUE;
      break;
    }
    least_audio = CLAMP(frame.size - frame.xing_offset - CHECKSUM_SIZE, 1, least_audio);
  }

  TwPart part = {.offset = start, .length = offset - start, .frames = count * first.samples};
  part.padding = part.length * SIZE_RATIO;
  part.preroll = (MAX_RESERVOIR / least_audio + OVERLAPPING_FRAMES) * first.samples;
  if (states_length)
    apply_stated_length(parser, &part, first, count);
  if (count > 0)
    tw_parser_add(parser, &part);
  return offset;
}

gint64 tw_mpeg_parse(TwParser *parser, gint64 start, gint64 end) {
  TwInput *input = &parser->input;
  if (start >= end || !run_starts_at(input, start, end))
    return start;
  while (!parser->stopped) {
    gboolean was_cut = parser->faults[TW_FAULT_CUT];
    gint64 gap = add_run(parser, start, end);
    for (gint64 next; (next = tw_tags_skip(input, gap)) > gap;)
      gap = next;
    start = tw_mpeg_find(input, gap, end, end);
    if (start >= end)
      return MIN(gap, end);
    if (start == gap || is_length_frame(input, start, read_frame(input, start))) {
      parser->faults[TW_FAULT_JOINED] = TRUE;
    } else {
      parser->faults[TW_FAULT_DAMAGED] = TRUE;
      parser->faults[TW_FAULT_CUT] = was_cut;
    }
  }
  return end;
}
