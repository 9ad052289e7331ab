#pragma once

#include "audio/files/repair/tw-parser.h"

/* Refuses what begins at `start` by name, if it is a known kind of file. For audio and video,
 * a decoder's `reason` is given instead, unless it is NULL. */
gboolean tw_refuse_known_kind(TwParser *parser, gint64 start, const GError *reason);

/* Refuses audio in `encoding`, with a way to convert it, or else for `reason`. */
void tw_refuse_encoding(TwParser *parser, const char *encoding, const GError *reason);
