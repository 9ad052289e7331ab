#pragma once

#include <glib.h>

/* Counts a source's NaN and infinite samples as they are read: each once, however often and on
 * however many threads it is read. */
typedef struct TwNonFinite TwNonFinite;

TwNonFinite *tw_non_finite_new(void);
void tw_non_finite_free(TwNonFinite *tally);

/* Zeroes the interleaved samples that are not finite. `start` is their place in the source. */
void tw_non_finite_clean(TwNonFinite *tally, gint64 start, size_t frames, int channels,
                         float *samples);

/* Adds a sentence if there were any. */
void tw_non_finite_add_warning(TwNonFinite *tally, GPtrArray *warnings);
