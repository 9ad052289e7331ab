/* libsndfile reads a FLAC stream as far as its header says, and seeks by the same figure. */
#include "audio/repair/tw-survey.h"

#include "audio/tw-decoder.h"

#include <glib/gi18n.h>

#define HEADER_SIZE 42 /* the magic and the STREAMINFO block */
#define STREAMINFO_SIZE 34
/* One 64-bit field holds the rate, the channels, the bit depth and the length. */
#define FIELD_OFFSET 18
#define LENGTH_BITS 36
#define MAX_LENGTH (((gint64)1 << LENGTH_BITS) - 1)

static gboolean stream_starts_at(TwScan *scan, gint64 offset) {
  return tw_scan_has(scan, offset, "fLaC") &&
         (tw_scan_number(scan, offset + 4, 4, TRUE) & 0x7fffffff) == STREAMINFO_SIZE;
}

static gint64 find_next_stream(TwSurvey *survey, gint64 offset) {
  do
    offset = tw_scan_find(&survey->scan, offset + 1, survey->end, "fLaC");
  while (offset < survey->end && !stream_starts_at(&survey->scan, offset));
  return offset;
}

static void state_length(TwPart *part, guint64 field, gint64 frames) {
  tw_part_patch(part, FIELD_OFFSET, 8, TRUE, (field & ~MAX_LENGTH) | MIN(frames, MAX_LENGTH));
}

static gint64 true_length(TwSurvey *survey, TwPart *part, guint64 field) {
  gint64 stated = (gint64)(field & MAX_LENGTH);
  state_length(part, field, stated + 1);
  if (!tw_decoder_probe(survey->scan.file, part, NULL) ||
      (stated > 0 && tw_survey_count(survey, part, stated - 1, 2, NULL) == 1))
    return stated;

  state_length(part, field, 0); /* "unknown" */
  gboolean met_damage = FALSE;
  gint64 frames = tw_survey_count(survey, part, 0, MAX_LENGTH, &met_damage);
  survey->faults[TW_FAULT_UNDERSTATED] |= stated > 0 && frames > stated;
  survey->faults[TW_FAULT_CUT] |= frames < stated || (met_damage && frames != stated);
  return frames;
}

gint64 tw_flac_survey(TwSurvey *survey, gint64 start) {
  if (!stream_starts_at(&survey->scan, start))
    return start;
  gint64 end = find_next_stream(survey, start);
  guint64 field = tw_scan_number(&survey->scan, start + FIELD_OFFSET, 8, TRUE);
  int bits = (int)(field >> LENGTH_BITS & 31) + 1;
  if (bits != 8 && bits != 16 && bits != 24) {
    /* Translators: a kind of audio file, such as "12-bit FLAC". */
    g_autofree char *encoding = g_strdup_printf(_("%d-bit FLAC"), bits);
    tw_foreign_refuse_as(survey, encoding);
    return end;
  }

  TwPart part = {.offset = start + HEADER_SIZE, .length = MAX(end - start - HEADER_SIZE, 0)};
  tw_survey_copy(survey, &part, start, HEADER_SIZE);
  state_length(&part, field, true_length(survey, &part, field));
  tw_survey_add(survey, &part);
  return end;
}
