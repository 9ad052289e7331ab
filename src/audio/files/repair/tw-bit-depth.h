#pragma once

#include "audio/files/repair/tw-parser.h"

/* Works out where the bits lie in WAV samples that are stored wider than they are. `format` is
 * where the body of the format chunk lies in the file, and `copy` where in the part's header. */
void tw_bit_depth_check(TwParser *parser, TwPart *part, gint64 format, gint64 copy,
                        gboolean big_endian);
