#pragma once

#include "audio/files/decoders/tw-decoder.h"

/* Gives the part to the first decoder that takes it. Fails with the first reason that one gave. */
gboolean tw_decoders_probe(TwInput *input, TwPart *part, GError **error);
