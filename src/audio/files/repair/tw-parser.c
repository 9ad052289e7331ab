#include "audio/files/repair/tw-parser.h"

#include "audio/files/decoders/tw-decoders.h"
#include "audio/files/repair/tw-tags.h"

void tw_parser_refuse(TwParser *parser, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  if (!parser->refusal)
    parser->refusal = g_strdup_vprintf(format, arguments);
  va_end(arguments);
}

TwParser *tw_parser_new(const TwFile *file, const TwOpenOptions *options,
                        GCancellable *cancellable) {
  TwParser *parser = g_new0(TwParser, 1);
  parser->options = options;
  parser->parts = g_array_new(FALSE, FALSE, sizeof(TwPart));
  g_array_set_clear_func(parser->parts, (GDestroyNotify)tw_part_clear);
  parser->gaps = g_array_new(FALSE, FALSE, sizeof(TwGap));
  parser->input.file = file;
  parser->input.cancellable = cancellable;
  parser->end = tw_tags_trim(&parser->input);
  return parser;
}

void tw_parser_free(TwParser *parser) {
  g_array_unref(parser->parts);
  g_array_unref(parser->gaps);
  g_clear_error(&parser->input.error);
  g_free(parser->refusal);
  g_free(parser);
}

static void put_in_wav_order(TwPart *part) {
  g_autofree TwSpeaker *stored = part->speakers;
  part->order = tw_speakers_find_wav_order(stored, part->channels);
  part->speakers = g_new(TwSpeaker, part->channels);
  for (int place = 0; place < part->channels; place++)
    part->speakers[place] = stored[part->order[place]];
}

static gboolean append_part(TwParser *parser, TwPart *part) {
  const TwPart *first = parser->parts->len ? &g_array_index(parser->parts, TwPart, 0) : part;
  if (part->sample_rate != first->sample_rate ||
      !tw_part_channels_can_join(first->channels, part->channels)) {
    parser->stopped = parser->faults[TW_FAULT_MIXED] = TRUE;
    return FALSE;
  }
  for (int fault = 0; fault < TW_N_FAULTS; fault++)
    parser->faults[fault] |= part->faults[fault];
  if (part->frames <= 0)
    return FALSE;

  parser->faults[TW_FAULT_MONO_AND_STEREO] |= part->channels != first->channels;
  put_in_wav_order(part);
  part->first_frame = parser->frames;
  parser->frames += part->frames;
  g_array_append_val(parser->parts, *part);
  return TRUE;
}

gboolean tw_parser_try(TwParser *parser, TwPart *part, GError **error) {
  part->track = parser->options->track;
  part->prefers_index = parser->options->prefers_index;
  gboolean is_taken =
      !parser->stopped && !parser->input.error && tw_decoders_probe(&parser->input, part, error);
  if (!is_taken || !append_part(parser, part))
    tw_part_clear(part);
  return is_taken;
}

void tw_parser_add(TwParser *parser, TwPart *part) {
  g_autoptr(GError) cause = NULL;
  if (!tw_parser_try(parser, part, &cause) && cause)
    tw_parser_refuse(parser, "%s", cause->message);
}
