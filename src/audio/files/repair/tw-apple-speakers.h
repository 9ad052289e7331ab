#pragma once

#include "audio/files/repair/tw-chunk.h"
#include "audio/tw-speakers.h"

/* The speakers that the channel layout chunk of an AIFF or a CAF names, in the stored order. NULL
 * if it names none. */
TwSpeaker *tw_apple_speakers_read(TwInput *input, const TwChunk *chunk, int channels);

/* ALAC has an order of its own, whatever that chunk says. NULL beyond 8 channels. */
TwSpeaker *tw_apple_speakers_of_alac(int channels);
