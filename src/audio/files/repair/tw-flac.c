/* libsndfile reads a FLAC stream as far as its header says, and seeks by the same figure. */
#include "audio/files/decoders/tw-sndfile.h"
#include "audio/files/repair/tw-formats.h"
#include "audio/files/repair/tw-refusal.h"

#include <glib/gi18n.h>

#define HEADER_SIZE 42 /* the magic and the STREAMINFO block */
#define STREAMINFO_SIZE 34
/* One 64-bit field holds the rate, the channels, the bit depth and the length. */
#define FIELD_OFFSET 18
#define LENGTH_BITS 36
#define MAX_LENGTH (((gint64)1 << LENGTH_BITS) - 1)

static gboolean stream_starts_at(TwInput *input, gint64 offset) {
  return tw_input_has(input, offset, "fLaC") &&
         (tw_input_number(input, offset + 4, 4, TRUE) & 0x7fffffff) == STREAMINFO_SIZE;
}

static gint64 find_next_stream(TwParser *parser, gint64 offset) {
  do
    offset = tw_input_find(&parser->input, offset + 1, parser->end, "fLaC");
  while (offset < parser->end && !stream_starts_at(&parser->input, offset));
  return offset;
}

static void state_length(TwPart *part, guint64 field, gint64 frames) {
  tw_part_patch(part, FIELD_OFFSET, 8, TRUE, (field & ~MAX_LENGTH) | MIN(frames, MAX_LENGTH));
}

static gint64 true_length(TwParser *parser, TwPart *part, guint64 field) {
  gint64 stated = (gint64)(field & MAX_LENGTH);
  state_length(part, field, stated + 1);
  if (!tw_sndfile_read_header(&parser->input, part, &(SF_INFO){0}, NULL) ||
      (stated > 0 && tw_sndfile_count(&parser->input, part, stated - 1, 2, NULL) == 1))
    return stated;

  state_length(part, field, 0); /* "unknown" */
  gboolean met_damage = FALSE;
  gint64 frames = tw_sndfile_count(&parser->input, part, 0, MAX_LENGTH, &met_damage);
  parser->faults[TW_FAULT_UNDERSTATED] |= stated > 0 && frames > stated;
  parser->faults[TW_FAULT_CUT] |= frames < stated || (met_damage && frames != stated);
  return frames;
}

gint64 tw_flac_parse(TwParser *parser, gint64 start) {
  if (!stream_starts_at(&parser->input, start))
    return start;
  gint64 end = find_next_stream(parser, start);
  guint64 field = tw_input_number(&parser->input, start + FIELD_OFFSET, 8, TRUE);
  int bits = (int)(field >> LENGTH_BITS & 31) + 1;
  if (bits != 8 && bits != 16 && bits != 24) {
    /* Translators: a kind of audio file, such as "12-bit FLAC". */
    g_autofree char *encoding = g_strdup_printf(_("%d-bit FLAC"), bits);
    tw_refuse_encoding(parser, encoding);
    return end;
  }

  TwPart part = {.offset = start + HEADER_SIZE, .length = MAX(end - start - HEADER_SIZE, 0)};
  tw_part_add_to_header(&part, &parser->input, start, HEADER_SIZE);
  state_length(&part, field, true_length(parser, &part, field));
  tw_parser_add(parser, &part);
  return end;
}
