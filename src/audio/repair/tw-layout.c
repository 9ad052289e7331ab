#include "audio/repair/tw-survey.h"

#include "audio/tw-decoder.h"
#include "base/tw-error.h"

#include <glib/gi18n.h>

/* How far into a file of no known kind MPEG frames are sought. */
#define MPEG_SEARCH_BYTES (1 << 20)
/* More than this after the last stream is too much to be padding. */
#define MAX_PADDING 4096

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
    [TW_FAULT_SLOT_SIZE] = N_("The header's bit depth and frame size contradict each other, so the "
                              "samples may be misread."),
    [TW_FAULT_VOC_BLOCKS] =
        N_("This VOC file is stored in several blocks, whose headers are read as "
           "clicks. Convert it first: ffmpeg -i INPUT output.wav"),
    [TW_FAULT_HEADERLESS] = N_("The file has no header. Its encoding and sample rate were guessed "
                               "from its extension."),
};

void tw_survey_refuse(TwSurvey *survey, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  if (!survey->refusal)
    survey->refusal = g_strdup_vprintf(format, arguments);
  va_end(arguments);
}

void tw_survey_copy(TwSurvey *survey, TwPart *part, gint64 offset, gint64 count) {
  if (!part->header)
    part->header = g_byte_array_new();
  guint length = part->header->len;
  g_byte_array_set_size(part->header, length + count);
  tw_scan_read(&survey->scan, offset, count, part->header->data + length);
}

void tw_part_patch(TwPart *part, gint64 offset, int size, gboolean big_endian, guint64 number) {
  for (int i = 0; i < size; i++, number >>= 8)
    part->header->data[offset + (big_endian ? size - 1 - i : i)] = (guint8)number;
}

static void clear_part(gpointer part) {
  g_clear_pointer(&((TwPart *)part)->header, g_byte_array_unref);
}

gint64 tw_survey_count(TwSurvey *survey, const TwPart *part, gint64 frame, gint64 limit,
                       gboolean *met_damage) {
  TwScan *scan = &survey->scan;
  g_autoptr(TwDecoder) decoder = tw_decoder_new(scan->file, part);
  gint64 count = 0;
  TwPiece piece;
  while (count < limit && !scan->error &&
         tw_decoder_read(decoder, frame + count, limit - count, &piece, scan->cancellable,
                         &scan->error)) {
    if (met_damage && piece.damaged)
      *met_damage = TRUE;
    if (piece.frames == 0)
      break;
    count += (gint64)piece.frames;
  }
  return count;
}

static gboolean decodes_at(TwSurvey *survey, const TwPart *part, gint64 frame) {
  return frame >= 0 && tw_survey_count(survey, part, frame, 1, NULL) == 1;
}

/* A length is believed once its last frame decodes. Failing that, every frame is counted. */
static void measure(TwSurvey *survey, TwPart *part) {
  int encoding = tw_part_encoding(part);
  gint64 bound = part->frames ? MIN(part->frames, part->info.frames) : part->info.frames;
  part->sequential |=
      !part->info.seekable || (encoding >= SF_FORMAT_DWVW_12 && encoding <= SF_FORMAT_DWVW_N);
  gboolean is_sound = part->sequential ? !part->uncertain : decodes_at(survey, part, bound - 1);
  part->frames = is_sound ? bound : tw_survey_count(survey, part, 0, bound, NULL);
  if (!is_sound && !part->sequential)
    part->sequential = !decodes_at(survey, part, part->frames - 1);
}

static gboolean accept_part(TwSurvey *survey, TwPart *part) {
  TwLayout *layout = survey->layout;
  g_autoptr(GError) cause = NULL;
  if (!tw_decoder_probe(survey->scan.file, part, &cause)) {
    /* Translators: a file's name, and a reason in English from the library that decodes audio. */
    tw_survey_refuse(survey,
                     _("“%s” is damaged, or in an encoding that libsndfile lacks (%s) "
                       "Try converting it: ffmpeg -i INPUT output.wav"),
                     survey->scan.file->name, cause->message);
    return FALSE;
  }
  const TwPart *first = layout->parts->len ? &g_array_index(layout->parts, TwPart, 0) : part;
  if (part->info.samplerate != first->info.samplerate ||
      part->info.channels != first->info.channels) {
    survey->stopped = survey->faults[TW_FAULT_MIXED] = TRUE;
    return FALSE;
  }
  measure(survey, part);
  return part->frames > 0;
}

void tw_survey_add(TwSurvey *survey, TwPart *part) {
  TwLayout *layout = survey->layout;
  if (survey->stopped || !accept_part(survey, part)) {
    clear_part(part);
    return;
  }
  if (!(layout->format & SF_FORMAT_TYPEMASK))
    layout->format |= tw_part_container(part);
  if (!(layout->format & SF_FORMAT_SUBMASK))
    layout->format |= tw_part_encoding(part);
  part->first_frame = layout->frames;
  layout->frames += part->frames;
  g_array_append_val(layout->parts, *part);
}

static gint64 survey_stream(TwSurvey *survey, gint64 start) {
  static gint64 (*const kinds[])(TwSurvey *, gint64) = {tw_chunks_survey, tw_au_survey,
                                                        tw_flac_survey, tw_ogg_survey};
  for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
    gint64 end = kinds[i](survey, start);
    if (end > start)
      return end;
  }
  return tw_mpeg_survey(survey, start, survey->end);
}

static gint64 skip_tags_and_padding(TwSurvey *survey, gint64 offset) {
  while (offset < survey->end && !survey->scan.error) {
    gint64 next = tw_tags_skip(&survey->scan, offset);
    if (next == offset && *tw_scan_peek(&survey->scan, offset, 1) != 0)
      break;
    offset = MAX(next, offset + 1);
  }
  return offset;
}

static void survey_unknown(TwSurvey *survey, gint64 start, const char *path) {
  if (tw_rare_survey(survey, start) || tw_foreign_refuse(survey, start))
    return;
  gint64 limit = MIN(start + MPEG_SEARCH_BYTES, survey->end);
  gint64 frames = tw_mpeg_find(&survey->scan, start, limit, survey->end);
  if (frames < limit) {
    survey->faults[TW_FAULT_DAMAGED] = skip_tags_and_padding(survey, start) < frames;
    tw_mpeg_survey(survey, frames, survey->end);
  } else if (!tw_headerless_survey(survey, path)) {
    tw_survey_refuse(survey,
                     _("“%s” is not in any audio format that Twiddle knows. If it is "
                       "audio, try converting it: ffmpeg -i INPUT output.wav"),
                     survey->scan.file->name);
  }
}

static void survey_file(TwSurvey *survey, const char *path) {
  gint64 start = 0;
  for (gint64 next; (next = tw_tags_skip(&survey->scan, start)) > start;)
    start = next;
  if (start >= survey->end)
    return;
  gint64 offset = survey_stream(survey, start);
  if (offset == start) {
    survey_unknown(survey, start, path);
    return;
  }
  while (!survey->stopped && (start = skip_tags_and_padding(survey, offset)) < survey->end) {
    offset = survey_stream(survey, start);
    if (offset == start) {
      survey->faults[TW_FAULT_UNREAD] |= survey->end - start > MAX_PADDING;
      return;
    }
    survey->faults[TW_FAULT_JOINED] = TRUE;
  }
}

static gboolean conclude(TwSurvey *survey, GError **error) {
  const TwFile *file = survey->scan.file;
  if (survey->scan.error) {
    g_propagate_error(error, survey->scan.error);
    return FALSE;
  }
  if (!tw_file_check(file, error))
    return FALSE;
  if (survey->layout->frames == 0 && survey->refusal)
    return tw_fail(error, TW_ERROR_AUDIO, "%s", survey->refusal);
  if (file->size == 0)
    return tw_fail(error, TW_ERROR_AUDIO, _("“%s” is empty."), file->name);
  if (survey->layout->frames == 0)
    return tw_fail(error, TW_ERROR_AUDIO, _("“%s” holds no samples."), file->name);

  survey->faults[TW_FAULT_JOINED] &= survey->layout->parts->len > 1;
  survey->faults[TW_FAULT_UNREAD] |= survey->refusal != NULL;
  for (int fault = 0; fault < TW_N_FAULTS; fault++)
    if (survey->faults[fault])
      g_ptr_array_add(survey->layout->warnings, _(fault_sentences[fault]));
  return TRUE;
}

TwLayout *tw_layout_new(const TwFile *file, const char *path, GCancellable *cancellable,
                        GError **error) {
  g_autoptr(TwLayout) layout = g_new0(TwLayout, 1);
  layout->parts = g_array_new(FALSE, FALSE, sizeof(TwPart));
  layout->warnings = g_ptr_array_new();
  g_array_set_clear_func(layout->parts, clear_part);

  g_autofree TwSurvey *survey = g_new0(TwSurvey, 1);
  survey->layout = layout;
  survey->scan.file = file;
  survey->scan.cancellable = cancellable;
  survey->end = tw_tags_trim(&survey->scan);
  survey_file(survey, path);
  gboolean usable = conclude(survey, error);
  g_free(survey->refusal);
  return usable ? g_steal_pointer(&layout) : NULL;
}

void tw_layout_free(TwLayout *layout) {
  g_array_unref(layout->parts);
  g_ptr_array_unref(layout->warnings);
  g_free(layout);
}
