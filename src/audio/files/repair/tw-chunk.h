#pragma once

#include "audio/files/tw-input.h"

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

TwChunk tw_chunk_read(TwInput *input, const TwContainer *container, gint64 start);

/* Whether the chunk has a name and ends by `end`. */
gboolean tw_chunk_is_whole(const TwChunk *chunk, gint64 end);

/* Whether the four bytes at `offset` are the name of a common chunk, or of a kind of file. */
gboolean tw_chunk_has_known_name(TwInput *input, gint64 offset);

/* Where the next chunk begins, whether or not the writer padded this one. */
gint64 tw_chunk_next(TwInput *input, const TwContainer *container, const TwChunk *chunk);
