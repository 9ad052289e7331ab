#pragma once

#include "audio/files/decoders/tw-decoder.h"

/* Stands for the decoder in ffmpeg/, which is a module because FFmpeg's libraries would slow
 * every start. The first probe loads it. In a build without it, no part is taken. */
extern const TwDecoderKind tw_ffmpeg_decoder;
