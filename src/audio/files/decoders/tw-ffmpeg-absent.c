#include "audio/files/decoders/tw-ffmpeg.h"

static gboolean probe(TwInput *input, TwPart *part, GError **error) {
  return FALSE;
}

const TwDecoderKind tw_ffmpeg_decoder = {.probe = probe};
