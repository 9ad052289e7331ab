#pragma once

#include "audio/repair/tw-survey.h"

/* How one family of files frames its chunks. */
typedef struct {
  const char *magic;
  const char *form; /* follows the magic and the size of the whole, if the family has that size */
  const char *format_id, *audio_id;
  gboolean big_endian;
  int id_size, size_size; /* bytes */
  gboolean size_counts_header;
  int alignment;
  int audio_preamble; /* bytes of the audio chunk before its first sample */
} TwContainer;

typedef struct {
  char id[5];
  gint64 start, body;
  gint64 size; /* of the body, as stated */
} TwChunk;

TwChunk tw_chunk_read(TwScan *scan, const TwContainer *container, gint64 start);

/* Whether the chunk has a name and ends by `end`. */
gboolean tw_chunk_is_sound(const TwChunk *chunk, gint64 end);

/* Where the next chunk begins, whether or not the writer padded this one. */
gint64 tw_chunk_next(TwScan *scan, const TwContainer *container, const TwChunk *chunk);

/* Sets how far the samples of `part` really run, given their offset and their stated length, and
 * notes any fault. Returns whether the stated length was right. `container` may be NULL. */
gboolean tw_extent_settle(TwSurvey *survey, const TwContainer *container, TwPart *part);
