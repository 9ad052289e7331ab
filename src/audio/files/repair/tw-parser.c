#include "audio/files/repair/tw-parser.h"

#include "audio/files/decoders/tw-decoders.h"
#include "audio/files/repair/tw-tags.h"

#include <glib/gi18n.h>

static const char *const fault_sentences[TW_N_FAULTS] = {
    [TW_FAULT_UNDERSTATED] =
        N_("The header understates the length, as when a recording is interrupted or passes 4 GiB. "
           "All the audio in the file was read."),
    [TW_FAULT_CUT] = N_("The file is cut short. The audio before the cut was read."),
    [TW_FAULT_DAMAGED] = N_("The file is damaged in places. The audio there was left out, so what "
                            "follows comes early."),
    [TW_FAULT_BROKEN_CHUNK] =
        N_("The header has a broken chunk. The audio was found by searching past it."),
    [TW_FAULT_JOINED] = N_("The file is several recordings joined together. They were read one "
                           "after another."),
    [TW_FAULT_MIXED] = N_("Recordings of different sample rates or channel counts are joined in "
                          "this file. It was read only as far as the first change."),
    [TW_FAULT_UNREAD] = N_("Part of the file could not be read as audio and was left out."),
    [TW_FAULT_LOW_BITS] = N_("The samples lie in the low bits of 32-bit slots, as ALSA's S24_LE "
                             "stores 24 bits. They were scaled to their true level."),
    [TW_FAULT_MAYBE_LOW_BITS] =
        N_("The header says 32 bits, but the samples seem to use only the low 24. If this is "
           "24-bit audio in 32-bit slots, its true level is 48.16 dB higher than shown."),
    [TW_FAULT_SAMPLE_SIZE] =
        N_("The header's bit depth and frame size contradict each other, so the "
           "samples may be misread."),
    [TW_FAULT_VOC_BLOCKS] =
        N_("This VOC file is stored in several blocks, whose headers are read as "
           "clicks. Convert it first: ffmpeg -i INPUT output.wav"),
    [TW_FAULT_HEADERLESS] = N_("The file has no header. Its encoding and sample rate were guessed "
                               "from its extension."),
};

void tw_parser_refuse(TwParser *parser, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  if (!parser->refusal)
    parser->refusal = g_strdup_vprintf(format, arguments);
  va_end(arguments);
}

TwParser *tw_parser_new(const TwFile *file, GCancellable *cancellable) {
  TwParser *parser = g_new0(TwParser, 1);
  parser->parts = g_array_new(FALSE, FALSE, sizeof(TwPart));
  g_array_set_clear_func(parser->parts, (GDestroyNotify)tw_decoders_clear_part);
  parser->input.file = file;
  parser->input.cancellable = cancellable;
  parser->end = tw_tags_trim(&parser->input);
  return parser;
}

void tw_parser_free(TwParser *parser) {
  g_array_unref(parser->parts);
  g_clear_error(&parser->input.error);
  g_free(parser->refusal);
  g_free(parser);
}

static gboolean accept_part(TwParser *parser, TwPart *part) {
  g_autoptr(GError) cause = NULL;
  if (!tw_decoders_probe(&parser->input, part, &cause)) {
    /* Translators: a file's name, and a reason in English from the library that decodes audio. */
    tw_parser_refuse(parser,
                     _("“%s” is damaged, or in an encoding that libsndfile lacks (%s) "
                       "Try converting it: ffmpeg -i INPUT output.wav"),
                     parser->input.file->name, cause->message);
    return FALSE;
  }
  const TwPart *first = parser->parts->len ? &g_array_index(parser->parts, TwPart, 0) : part;
  if (part->sample_rate != first->sample_rate || part->channels != first->channels) {
    parser->stopped = parser->faults[TW_FAULT_MIXED] = TRUE;
    return FALSE;
  }
  return part->frames > 0;
}

void tw_parser_add(TwParser *parser, TwPart *part) {
  if (parser->stopped || !accept_part(parser, part)) {
    tw_decoders_clear_part(part);
    return;
  }
  part->first_frame = parser->frames;
  parser->frames += part->frames;
  g_array_append_val(parser->parts, *part);
}

GPtrArray *tw_parser_list_warnings(const TwParser *parser) {
  GPtrArray *warnings = g_ptr_array_new_with_free_func(g_free);
  for (int fault = 0; fault < TW_N_FAULTS; fault++)
    if (parser->faults[fault])
      g_ptr_array_add(warnings, g_strdup(_(fault_sentences[fault])));
  return warnings;
}
