/* Names what no decoder can read. The system's MIME database knows the signatures. */
#include "audio/files/repair/tw-refusal.h"

#include <glib/gi18n.h>

#define SNIFF_BYTES 4096

void tw_refuse_encoding(TwParser *parser, const char *encoding, const GError *reason) {
  if (reason) {
    tw_parser_refuse(parser, "%s", reason->message);
    return;
  }
  /* Translators: a file's name, and a format such as "MPEG-4 audio". */
  tw_parser_refuse(parser,
                   _("“%s” is in a format that Twiddle cannot read: %s. Convert it first: "
                     "ffmpeg -i INPUT -c:a pcm_f32le output.wav"),
                   parser->input.file->name, encoding);
}

/* What people bring most, named the same on every system. */
static const char *common_format(TwInput *input, gint64 start) {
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
    if (tw_input_has(input, start + formats[i].offset, formats[i].magic))
      return formats[i].name;
  return NULL;
}

gboolean tw_refuse_known_kind(TwParser *parser, gint64 start, const GError *reason) {
  TwInput *input = &parser->input;
  const char *name = common_format(input, start);
  if (name) {
    tw_refuse_encoding(parser, name, reason);
    return TRUE;
  }

  size_t count = MIN(parser->end - start, SNIFF_BYTES);
  const guint8 *bytes = tw_input_peek(input, start, count);
  g_content_type_get_mime_dirs(); /* or GLib 2.74 loads the database twice, and leaks the first */
  g_autofree char *type = g_content_type_guess(NULL, bytes, count, NULL);
  g_autofree char *description = g_content_type_get_description(type);
  if (g_content_type_is_unknown(type) || g_str_equal(type, "audio/mpeg"))
    return FALSE;
  gboolean is_media = g_str_has_prefix(type, "audio/") || g_str_has_prefix(type, "video/");
  gboolean is_playlist = is_media && g_utf8_validate_len((const char *)bytes, count, NULL);
  if (is_playlist || g_content_type_is_a(type, "text/plain"))
    tw_parser_refuse(parser, _("“%s” is text, not audio."), input->file->name);
  else if (is_media)
    tw_refuse_encoding(parser, description, reason);
  else /* Translators: a file's name, and its kind, such as "PNG image". */
    tw_parser_refuse(parser, _("“%s” is not audio: %s."), input->file->name, description);
  return TRUE;
}
