#pragma once

#include "audio/files/decoders/tw-decoder.h"

/* Takes a part whose header is a STREAMINFO block, and whose frames are indexed and described. */
extern const TwDecoderKind tw_libflac_decoder;
