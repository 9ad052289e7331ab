#include "audio/files/repair/tw-layout.h"

#include "audio/files/repair/tw-formats.h"
#include "audio/files/repair/tw-refusal.h"
#include "audio/files/repair/tw-tags.h"
#include "audio/live/tw-gaps.h"
#include "base/tw-error.h"

#include <glib/gi18n.h>

/* How far into a file of no known kind FLAC and MPEG frames are sought. */
#define FRAME_SEARCH_BYTES (1 << 20)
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
  g_autoptr(GError) reason = NULL;
  if (tw_flac_parse_frames(parser, start, start) > start ||
      tw_other_parse(parser, start, &reason) || tw_refuse_known_kind(parser, start, reason))
    return;
  gint64 limit = MIN(start + FRAME_SEARCH_BYTES, parser->end);
  if (tw_flac_parse_frames(parser, start, limit) > start)
    return;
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
    guint parts_before = parser->parts->len;
    offset = parse_stream(parser, start);
    if (offset == start) {
      parser->faults[TW_FAULT_UNREAD] |= parser->end - start > MAX_PADDING;
      return;
    }
    parser->faults[TW_FAULT_JOINED] |= parser->parts->len > parts_before && parts_before > 0;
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

static void describe_parts(TwLayout *layout) {
  const TwPart *first = &g_array_index(layout->parts, TwPart, 0);
  layout->sample_rate = first->sample_rate;
  for (const TwPart *part = first; part < first + layout->parts->len; part++) {
    if (part->channels > layout->channels) {
      layout->channels = part->channels;
      layout->speakers = part->speakers;
    }
    if (part->has_silenced_damage && layout->first_damage < 0)
      layout->first_damage = part->first_frame + part->first_damage;
  }

  layout->tracks = first->tracks ? g_array_ref(first->tracks) : tw_tracks_new();
  layout->track = first->tracks ? first->track : 1;
  TwTrack only = {.encoding = first->encoding,
                  .sample_rate = layout->sample_rate,
                  .channels = layout->channels};
  if (!first->tracks)
    g_array_append_val(layout->tracks, only);
}

static void list_faults(TwLayout *layout, TwParser *parser) {
  gboolean *faults = parser->faults;
  faults[TW_FAULT_UNREAD] |= parser->refusal != NULL;
  /* The warnings of unlike recordings say that they are joined. */
  faults[TW_FAULT_JOINED] &= !faults[TW_FAULT_MONO_AND_STEREO] && !faults[TW_FAULT_MIXED];
  faults[TW_FAULT_DAMAGED] &= !faults[TW_FAULT_ENDS_AT_DAMAGE];
  for (int fault = 0; fault < TW_N_FAULTS; fault++)
    if (faults[fault])
      g_ptr_array_add(layout->warnings, g_strdup(tw_fault_describe(fault)));
}

static gboolean check_track(TwLayout *layout, const char *name, int wanted, GError **error) {
  int count = (int)layout->tracks->len;
  if (wanted > count)
    return tw_fail(error, TW_ERROR_USAGE,
                   ngettext("“%s” has %d sound track, so there is no track %d.",
                            "“%s” has %d sound tracks, so there is no track %d.", count),
                   name, count, wanted);
  if (wanted == 0 && count > 1)
    g_ptr_array_add(layout->warnings,
                    g_strdup_printf(_("This is sound track %d of %d. Choose another with --track, "
                                      "or in the window's Open menu."),
                                    layout->track, count));
  return TRUE;
}

static void apply_time_expansion(TwLayout *layout, double factor) {
  if (factor == 0 && layout->tagged_expansion > 0)
    g_ptr_array_add(
        layout->warnings,
        g_strdup_printf(_("The file's GUANO tag says that it is slowed %g times, so its "
                          "frequencies show that many times too low. For the true ones, use "
                          "--time-expansion auto, or True Frequencies in the window's Open menu."),
                        layout->tagged_expansion));
  layout->time_expansion = factor == TW_TIME_EXPANSION_AUTO ? layout->tagged_expansion : factor;
  if (layout->time_expansion > 0)
    layout->sample_rate *= layout->time_expansion;
}

TwLayout *tw_layout_new(const TwFile *file, const char *path, const TwOpenOptions *options,
                        GCancellable *cancellable, GError **error) {
  g_autoptr(TwParser) parser = tw_parser_new(file, options, cancellable);
  parse_file(parser, path);
  if (!check_for_audio(parser, error))
    return NULL;

  TwLayout *layout = g_new(TwLayout, 1);
  *layout = (TwLayout){.parts = g_array_ref(parser->parts),
                       .warnings = g_ptr_array_new_with_free_func(g_free),
                       .gaps = g_array_ref(parser->gaps),
                       .frames = parser->frames,
                       .first_damage = -1,
                       .tagged_expansion = parser->tagged_expansion};
  describe_parts(layout);
  list_faults(layout, parser);
  apply_time_expansion(layout, options->time_expansion);
  tw_gaps_add_warning(layout->gaps, layout->sample_rate, layout->warnings);
  if (check_track(layout, file->name, options->track, error))
    return layout;
  tw_layout_free(layout);
  return NULL;
}

void tw_layout_free(TwLayout *layout) {
  g_array_unref(layout->parts);
  g_array_unref(layout->tracks);
  g_array_unref(layout->gaps);
  g_ptr_array_unref(layout->warnings);
  g_free(layout);
}
