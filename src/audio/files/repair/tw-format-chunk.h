#pragma once

#include "audio/files/repair/tw-chunk.h"
#include "audio/files/repair/tw-parser.h"

/* The chunk that gives the encoding, rate and channels of a WAV, an AIFF or a CAF. */
typedef struct {
  TwParser *parser;
  const TwContainer *container;
  TwChunk chunk, layout; /* the second names the speakers; a start of 0 means not found */
  gint64 copy;           /* where the chunk's body lies in the part's header */
} TwFormatChunk;

gboolean tw_format_chunk_is_wav(const TwFormatChunk *format);
gboolean tw_format_chunk_says_mpeg(const TwFormatChunk *format);

/* The depth of ALAC samples, or 0 for any other encoding. */
int tw_format_chunk_alac_bits(const TwFormatChunk *format);

/* For audio whose stated length was wrong. A codec that works in blocks would decode half a block
 * as noise, or stop at a stale count. */
void tw_format_chunk_trim_to_blocks(const TwFormatChunk *format, TwPart *part);

/* Puts right, in the part and its header, what libsndfile would misread or pass over. */
void tw_format_chunk_correct(const TwFormatChunk *format, TwPart *part);
