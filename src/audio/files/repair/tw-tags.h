#pragma once

#include "audio/files/tw-input.h"

/* The end of the ID3 or APE tag at `offset`, or `offset` if there is none. */
gint64 tw_tags_skip(TwInput *input, gint64 offset);

/* The end of the file less the tags that can be found from its end. */
gint64 tw_tags_trim(TwInput *input);
