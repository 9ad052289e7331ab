#pragma once

#include "audio/tw-source.h"

/* What is said of gaps, and how a WAV file keeps them. Every array is of TwGap. */

char *tw_gap_dup_label(const TwGap *gap, double sample_rate);

/* Adds a sentence if any of them lost samples. */
void tw_gaps_add_warning(const GArray *gaps, double sample_rate, GPtrArray *warnings);

/* A chunk of Twiddle's own, since the labels of markers are translated and rounded. It holds
 * little-endian numbers of 64 bits: a version, and then each gap's kind, start, count and lost. */
#define TW_GAPS_CHUNK_ID "twgp"

GString *tw_gaps_encode(const GArray *gaps);

/* Appends those of a chunk's body, `offset` frames later. It leaves out what makes no sense. */
void tw_gaps_decode(GArray *gaps, const guint8 *bytes, size_t size, gint64 offset);
