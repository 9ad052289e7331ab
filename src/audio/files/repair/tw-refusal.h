#pragma once

#include "audio/files/repair/tw-parser.h"

/* Refuses what begins at `start` by name, if it is a known kind of file. */
gboolean tw_refuse_known_kind(TwParser *parser, gint64 start);

/* Refuses audio in `encoding`, with a way to convert it. */
void tw_refuse_encoding(TwParser *parser, const char *encoding);
