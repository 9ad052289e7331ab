/* libsndfile reads the rarer formats to the end of the file, whatever their headers say. What the
 * headers said shows only in its log. */
#include "audio/repair/tw-survey.h"

#include "audio/tw-decoder.h"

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

gboolean tw_rare_survey(TwSurvey *survey, gint64 start) {
  TwScan *scan = &survey->scan;
  TwPart part = {.offset = start, .length = survey->end - start};
  if (!tw_decoder_probe(scan->file, &part, NULL))
    return FALSE;

  int container = tw_part_container(&part);
  g_autofree char *notes =
      container == SF_FORMAT_NIST
          ? g_strndup((const char *)tw_scan_peek(scan, start, NIST_HEADER_SIZE), NIST_HEADER_SIZE)
          : tw_decoder_dup_log(scan->file, &part);
  gint64 stated = stated_frames(notes);
  if (container == SF_FORMAT_SDS) { /* here the log has what is present */
    part.frames = stated;
    survey->faults[TW_FAULT_CUT] = stated < part.info.frames;
  } else if (container == SF_FORMAT_MPEG) { /* free format, whose frames state no size */
    part.padding = part.length;
    part.sequential = part.uncertain = TRUE;
  } else {
    survey->faults[TW_FAULT_CUT] = stated > part.info.frames || strstr(notes, "truncated");
    survey->faults[TW_FAULT_VOC_BLOCKS] = strstr(notes, "multi-segment") != NULL;
  }
  tw_survey_add(survey, &part);
  return TRUE;
}

gboolean tw_headerless_survey(TwSurvey *survey, const char *path) {
  TwPart part = {.length = survey->end};
  if (!path || survey->scan.file->is_copy || !tw_decoder_probe_path(path, &part.info))
    return FALSE;
  int container = tw_part_container(&part);
  if (container != SF_FORMAT_SD2 && container != SF_FORMAT_RAW)
    return FALSE;
  survey->faults[TW_FAULT_HEADERLESS] = container == SF_FORMAT_RAW;
  survey->layout->format = container;
  part.info.format = SF_FORMAT_RAW | tw_part_encoding(&part) | SF_ENDIAN_BIG;
  tw_survey_add(survey, &part);
  return TRUE;
}
