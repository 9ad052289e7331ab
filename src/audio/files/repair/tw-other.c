/* libsndfile reads the rarer formats to the end of the file, whatever their headers say. What the
 * headers said shows only in its log. */
#include "audio/files/decoders/tw-sndfile-formats.h"
#include "audio/files/decoders/tw-sndfile.h"
#include "audio/files/repair/tw-formats.h"

#define NIST_HEADER_SIZE 1024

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

gboolean tw_other_parse(TwParser *parser, gint64 start) {
  TwInput *input = &parser->input;
  TwPart part = {.offset = start, .length = parser->end - start};
  SF_INFO info;
  g_autofree char *log = NULL;
  if (!tw_sndfile_read_header(input, &part, &info, &log))
    return FALSE;

  int container = tw_sndfile_container(&info);
  g_autofree char *notes =
      container == SF_FORMAT_NIST
          ? g_strndup((const char *)tw_input_peek(input, start, NIST_HEADER_SIZE), NIST_HEADER_SIZE)
          : g_strdup(log);
  gint64 stated = stated_frames(notes);
  if (container == SF_FORMAT_SDS) { /* here the log has what is present */
    part.frames = stated;
    parser->faults[TW_FAULT_CUT] = stated < info.frames;
  } else if (container == SF_FORMAT_MPEG) { /* free format, whose frames state no size */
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
