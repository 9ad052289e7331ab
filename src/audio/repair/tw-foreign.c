/* Names what libsndfile cannot read. The system's MIME database knows the signatures. */
#include "audio/repair/tw-survey.h"

#include <glib/gi18n.h>

#define SNIFF_BYTES 4096

void tw_foreign_refuse_as(TwSurvey *survey, const char *encoding) {
  /* Translators: a file's name, and a format such as "MPEG-4 audio" or "12-bit FLAC". */
  tw_survey_refuse(survey,
                   _("“%s” is in a format that Twiddle cannot read: %s. Convert it first: "
                     "ffmpeg -i INPUT -c:a pcm_f32le output.wav"),
                   survey->scan.file->name, encoding);
}

/* What people bring most, named the same on every system. */
static const char *common_format(TwScan *scan, gint64 start) {
  static const struct {
    int offset;
    const char *magic, *name;
  } formats[] = {
      {4, "ftyp", "M4A/MP4 (AAC, ALAC)"},
      {0, "\xff\xf1", "AAC (ADTS)"},
      {0, "\xff\xf9", "AAC (ADTS)"},
      {0, "\x1a\x45\xdf\xa3", "Matroska/WebM"},
      {0, "\x30\x26\xb2\x75", "Windows Media (WMA)"},
      {0, "\x0b\x77", "Dolby AC-3"},
      {0, "wvpk", "WavPack"},
      {0, "MAC ", "Monkey's Audio (APE)"},
      {0, "TTA1", "True Audio (TTA)"},
      {0, "#!AMR", "AMR"},
      {0, "DSD ", "DSD (DSF)"},
      {0, "FRM8", "DSD (DSDIFF)"},
      {8, "AVI ", "AVI"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
    if (tw_scan_has(scan, start + formats[i].offset, formats[i].magic))
      return formats[i].name;
  return NULL;
}

gboolean tw_foreign_refuse(TwSurvey *survey, gint64 start) {
  TwScan *scan = &survey->scan;
  const char *name = common_format(scan, start);
  if (name) {
    tw_foreign_refuse_as(survey, name);
    return TRUE;
  }

  size_t count = MIN(survey->end - start, SNIFF_BYTES);
  const guint8 *bytes = tw_scan_peek(scan, start, count);
  g_content_type_get_mime_dirs(); /* or GLib 2.74 loads the database twice, and leaks the first */
  g_autofree char *type = g_content_type_guess(NULL, bytes, count, NULL);
  g_autofree char *description = g_content_type_get_description(type);
  if (g_content_type_is_unknown(type) || g_str_equal(type, "audio/mpeg"))
    return FALSE;
  if (g_content_type_is_a(type, "text/plain"))
    tw_survey_refuse(survey, _("“%s” is text, not audio."), scan->file->name);
  else if (g_str_has_prefix(type, "audio/") || g_str_has_prefix(type, "video/"))
    tw_foreign_refuse_as(survey, description);
  else /* Translators: a file's name, and its kind, such as "PNG image". */
    tw_survey_refuse(survey, _("“%s” is not audio: %s."), scan->file->name, description);
  return TRUE;
}
