/* libsndfile reads the rarer formats to the end of the file, whatever their headers say. What the
 * headers said shows only in its log. */
#include "audio/files/decoders/tw-sndfile-formats.h"
#include "audio/files/decoders/tw-sndfile.h"
#include "audio/files/repair/tw-formats.h"

#include <math.h>

#define NIST_HEADER_SIZE 1024
#define SDS_HEADER_SIZE 21
#define SDS_PACKET_SIZE 127

/* The last count of frames in `notes`, or 0. */
static gint64 stated_frames(const char *notes) {
  g_autoptr(GRegex) pattern =
      g_regex_new(".*(?:Frames +:|Cols +:|Data length|sample_count -i) (\\d+)",
                  G_REGEX_DOTALL | G_REGEX_RAW | G_REGEX_ANCHORED, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  if (!g_regex_match(pattern, notes, 0, &match))
    return 0;
  g_autofree char *digits = g_match_info_fetch(match, 1);
  return g_ascii_strtoll(digits, NULL, 10);
}

static gboolean try_other_decoders(TwParser *parser, gint64 start, GError **reason) {
  TwPart part = {
      .offset = start, .length = parser->end - start, .unfit_decoder = &tw_sndfile_decoder};
  return tw_parser_try(parser, &part, reason);
}

/* IRCAM states its rate as a float, in either byte order. */
static double read_ircam_rate(TwInput *input, gint64 start, int whole_rate) {
  for (int big_endian = 0; big_endian < 2; big_endian++) {
    guint32 bits = tw_input_number(input, start + 4, 4, big_endian);
    float rate;
    memcpy(&rate, &bits, sizeof rate);
    if (fabsf(rate - whole_rate) < 1)
      return rate;
  }
  return whole_rate;
}

/* A packet ends with the XOR of the bytes after its first, and then a closing byte. */
static gboolean is_sound_sds_packet(TwInput *input, gint64 offset) {
  const guint8 *bytes = tw_input_peek(input, offset, SDS_PACKET_SIZE);
  guint8 sum = 0;
  for (int i = 1; i < SDS_PACKET_SIZE - 2; i++)
    sum ^= bytes[i];
  return memcmp(bytes, "\xf0\x7e", 2) == 0 && (sum & 0x7f) == bytes[SDS_PACKET_SIZE - 2];
}

/* libsndfile reads a damaged packet as sound, so the part ends before the first. */
static void add_sds(TwParser *parser, TwPart *part) {
  gint64 end = part->offset + SDS_HEADER_SIZE;
  while (end + SDS_PACKET_SIZE <= parser->end && is_sound_sds_packet(&parser->input, end))
    end += SDS_PACKET_SIZE;
  part->length = end - part->offset;

  SF_INFO info;
  g_autofree char *log = NULL;
  if (!tw_sndfile_read_header(&parser->input, part, &info, &log))
    return;
  part->frames = stated_frames(log); /* here the log has what is present */
  TwFault fault = end + SDS_PACKET_SIZE <= parser->end ? TW_FAULT_ENDS_AT_DAMAGE : TW_FAULT_CUT;
  parser->faults[fault] = part->frames < info.frames;
  if (part->frames > 0)
    tw_parser_add(parser, part);
}

gboolean tw_other_parse(TwParser *parser, gint64 start, GError **reason) {
  TwInput *input = &parser->input;
  TwPart part = {.offset = start, .length = parser->end - start};
  SF_INFO info;
  g_autofree char *log = NULL;
  if (!tw_sndfile_read_header(input, &part, &info, &log))
    return try_other_decoders(parser, start, reason);
  /* libsndfile would read the headers of a VOC file's later blocks as samples. */
  if (strstr(log, "multi-segment") && try_other_decoders(parser, start, NULL))
    return TRUE;

  int container = tw_sndfile_container(&info);
  if (container == SF_FORMAT_SDS) {
    add_sds(parser, &part);
    return TRUE;
  }
  g_autofree char *notes =
      container == SF_FORMAT_NIST
          ? g_strndup((const char *)tw_input_peek(input, start, NIST_HEADER_SIZE), NIST_HEADER_SIZE)
          : g_strdup(log);
  gint64 stated = stated_frames(notes);
  if (container == SF_FORMAT_IRCAM)
    part.sample_rate = read_ircam_rate(input, start, info.samplerate);
  if (container == SF_FORMAT_MPEG) { /* free format, whose frames state no size */
    part.padding = part.length;
    part.sequential = part.uncertain = TRUE;
  } else {
    parser->faults[TW_FAULT_CUT] = stated > info.frames || strstr(notes, "truncated");
    parser->faults[TW_FAULT_VOC_BLOCKS] = strstr(notes, "multi-segment") != NULL;
  }
  tw_parser_add(parser, &part);
  return TRUE;
}

gboolean tw_headerless_parse(TwParser *parser, const char *path) {
  TwPart part = {.length = parser->end};
  SF_INFO info;
  if (!path || parser->input.file->is_copy || !tw_sndfile_read_header_at(path, &info))
    return FALSE;
  int container = tw_sndfile_container(&info);
  if (container != SF_FORMAT_SD2 && container != SF_FORMAT_RAW)
    return FALSE;
  parser->faults[TW_FAULT_HEADERLESS] = container == SF_FORMAT_RAW;
  info.format = container | tw_sndfile_encoding(&info) | SF_ENDIAN_BIG;
  tw_sndfile_set_raw(&part, info);
  tw_parser_add(parser, &part);
  return TRUE;
}
