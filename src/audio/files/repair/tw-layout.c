#include "audio/files/repair/tw-layout.h"

#include "audio/files/repair/tw-formats.h"
#include "audio/files/repair/tw-refusal.h"
#include "audio/files/repair/tw-tags.h"
#include "base/tw-error.h"

#include <glib/gi18n.h>

/* How far into a file of no known kind MPEG frames are sought. */
#define MPEG_SEARCH_BYTES (1 << 20)
/* More than this after the last stream is too much to be padding. */
#define MAX_PADDING 4096

static gint64 parse_stream(TwParser *parser, gint64 start) {
  static gint64 (*const kinds[])(TwParser *, gint64) = {tw_chunked_parse, tw_au_parse,
                                                        tw_flac_parse, tw_ogg_parse};
  for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
    gint64 end = kinds[i](parser, start);
    if (end > start)
      return end;
  }
  return tw_mpeg_parse(parser, start, parser->end);
}

static gint64 skip_tags_and_padding(TwParser *parser, gint64 offset) {
  while (offset < parser->end && !parser->input.error) {
    gint64 next = tw_tags_skip(&parser->input, offset);
    if (next == offset && *tw_input_peek(&parser->input, offset, 1) != 0)
      break;
    offset = MAX(next, offset + 1);
  }
  return offset;
}

static void parse_unknown(TwParser *parser, gint64 start, const char *path) {
  if (tw_other_parse(parser, start) || tw_refuse_known_kind(parser, start))
    return;
  gint64 limit = MIN(start + MPEG_SEARCH_BYTES, parser->end);
  gint64 frames = tw_mpeg_find(&parser->input, start, limit, parser->end);
  if (frames < limit) {
    parser->faults[TW_FAULT_DAMAGED] = skip_tags_and_padding(parser, start) < frames;
    tw_mpeg_parse(parser, frames, parser->end);
  } else if (!tw_headerless_parse(parser, path)) {
    tw_parser_refuse(parser,
                     _("“%s” is not in any audio format that Twiddle knows. If it is "
                       "audio, try converting it: ffmpeg -i INPUT output.wav"),
                     parser->input.file->name);
  }
}

static void parse_file(TwParser *parser, const char *path) {
  gint64 start = 0;
  for (gint64 next; (next = tw_tags_skip(&parser->input, start)) > start;)
    start = next;
  if (start >= parser->end)
    return;
  gint64 offset = parse_stream(parser, start);
  if (offset == start) {
    parse_unknown(parser, start, path);
    return;
  }
  while (!parser->stopped && (start = skip_tags_and_padding(parser, offset)) < parser->end) {
    offset = parse_stream(parser, start);
    if (offset == start) {
      parser->faults[TW_FAULT_UNREAD] |= parser->end - start > MAX_PADDING;
      return;
    }
    parser->faults[TW_FAULT_JOINED] = TRUE;
  }
}

static gboolean check_for_audio(TwParser *parser, GError **error) {
  const TwFile *file = parser->input.file;
  if (!tw_input_check(&parser->input, error) || !tw_file_check(file, error))
    return FALSE;
  if (parser->frames == 0 && parser->refusal)
    return tw_fail(error, TW_ERROR_AUDIO, "%s", parser->refusal);
  if (file->size == 0)
    return tw_fail(error, TW_ERROR_AUDIO, _("“%s” is empty."), file->name);
  if (parser->frames == 0)
    return tw_fail(error, TW_ERROR_AUDIO, _("“%s” holds no samples."), file->name);
  return TRUE;
}

TwLayout *tw_layout_new(const TwFile *file, const char *path, GCancellable *cancellable,
                        GError **error) {
  g_autoptr(TwParser) parser = tw_parser_new(file, cancellable);
  parse_file(parser, path);
  if (!check_for_audio(parser, error))
    return NULL;
  parser->faults[TW_FAULT_JOINED] &= parser->parts->len > 1;
  parser->faults[TW_FAULT_UNREAD] |= parser->refusal != NULL;

  const TwPart *first = &g_array_index(parser->parts, TwPart, 0);
  TwLayout *layout = g_new(TwLayout, 1);
  *layout = (TwLayout){.parts = g_array_ref(parser->parts),
                       .warnings = tw_parser_list_warnings(parser),
                       .sample_rate = first->sample_rate,
                       .channels = first->channels,
                       .frames = parser->frames};
  return layout;
}

void tw_layout_free(TwLayout *layout) {
  g_array_unref(layout->parts);
  g_ptr_array_unref(layout->warnings);
  g_free(layout);
}
