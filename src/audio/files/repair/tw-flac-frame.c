#include "audio/files/repair/tw-flac-frame.h"

#define MAX_HEADER_SIZE 16
#define HEADER_POLYNOMIAL 0x107
#define FRAME_POLYNOMIAL 0x18005

/* One step of a CRC of `bits` bits. Over data that ends in its own checksum, the result is 0. */
static guint add_to_checksum(guint sum, guint8 byte, guint polynomial, int bits) {
  sum ^= (guint)byte << (bits - 8);
  for (int i = 0; i < 8; i++)
    sum = sum << 1 ^ (sum >> (bits - 1) ? polynomial : 0);
  return sum;
}

static int take_bytes(const guint8 **at, int count) {
  int number = 0;
  while (count-- > 0)
    number = number << 8 | *(*at)++;
  return number;
}

/* Coded like UTF-8, but of up to seven bytes. Returns −1 if it is malformed. */
static gint64 take_number(const guint8 **at) {
  int first = take_bytes(at, 1), length = 0;
  while (first << length & 0x80)
    length++;
  if (length == 1 || length == 8)
    return -1;
  gint64 number = first & 0x7f >> length;
  for (int i = 1; i < length; i++) {
    int byte = take_bytes(at, 1);
    if ((byte & 0xc0) != 0x80)
      return -1;
    number = number << 6 | (byte & 0x3f);
  }
  return number;
}

static int take_samples(const guint8 **at, int code) {
  static const int sizes[] = {0,   192, 576,  1152, 2304, 4608, 0,     0,
                              256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
  return code == 6 || code == 7 ? take_bytes(at, code - 5) + 1 : sizes[code];
}

static int take_rate(const guint8 **at, int code, int unstated) {
  static const int rates[16] = {0,     88200, 176400, 192000, 8000,  16000,
                                22050, 24000, 32000,  44100,  48000, 96000};
  switch (code) {
  case 0:
    return unstated;
  case 12:
    return take_bytes(at, 1) * 1000;
  case 13:
    return take_bytes(at, 2);
  case 14:
    return take_bytes(at, 2) * 10;
  default:
    return rates[code];
  }
}

static TwFlacFrame read_header(TwInput *input, gint64 offset, const TwFlacFrame *like) {
  static const int channel_counts[16] = {1, 2, 3, 4, 5, 6, 7, 8, 2, 2, 2};
  static const int depths[] = {0, 8, 12, 0, 16, 20, 24, 32};
  const guint8 *header = tw_input_peek(input, offset, MAX_HEADER_SIZE), *at = header + 4;
  int depth = header[3] >> 1 & 7;
  TwFlacFrame frame = {.offset = offset,
                       .counts_samples = like->counts_samples,
                       .channels = channel_counts[header[3] >> 4],
                       .bits = depth ? depths[depth] : like->bits};
  frame.number = take_number(&at);
  frame.samples = take_samples(&at, header[2] >> 4);
  frame.sample_rate = take_rate(&at, header[2] & 15, like->sample_rate);

  guint sum = 0;
  for (const guint8 *byte = header; byte <= at; byte++)
    sum = add_to_checksum(sum, *byte, HEADER_POLYNOMIAL, 8);
  gboolean is_valid = sum == 0 && !(header[3] & 1) && frame.number >= 0 && frame.sample_rate &&
                      frame.channels && frame.bits;
  return is_valid ? frame : (TwFlacFrame){0};
}

TwFlacFrame tw_flac_frame_find(TwInput *input, gint64 from, gint64 to, const TwFlacFrame *like) {
  const char *sync = like->counts_samples ? "\xff\xf9" : "\xff\xf8";
  for (; (from = tw_input_find(input, from, to, sync)) < to; from++) {
    TwFlacFrame frame = read_header(input, from, like);
    if (frame.samples)
      return frame;
  }
  return (TwFlacFrame){0};
}

/* Early encoders counted samples without saying so, so either step is taken. */
gboolean tw_flac_frame_follows(const TwFlacFrame *frame, const TwFlacFrame *next) {
  gint64 step = next->number - frame->number;
  return frame->samples && next->samples &&
         (step == frame->samples || (step == 1 && !frame->counts_samples));
}

gboolean tw_flac_frame_ends_at(TwInput *input, const TwFlacFrame *frame, gint64 end) {
  gint64 most_bytes = (gint64)frame->samples * frame->channels * 5 + 64;
  /* Zeros after a frame would leave its sum at 0. */
  if (end - frame->offset > most_bytes || tw_input_number(input, end - 2, 2, TRUE) == 0)
    return FALSE;
  guint sum = 0;
  for (gint64 at = frame->offset; at < end; at++)
    sum = add_to_checksum(sum, *tw_input_peek(input, at, 1), FRAME_POLYNOMIAL, 16);
  return sum == 0;
}
