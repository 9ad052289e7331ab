#pragma once

#include "audio/files/repair/tw-chunk.h"
#include "audio/files/repair/tw-parser.h"

/* Sets how far the samples of `part` really run, given their offset and their stated length, and
 * notes any fault. Returns whether the stated length was right. `container` may be NULL. */
gboolean tw_length_correct(TwParser *parser, const TwContainer *container, TwPart *part);
