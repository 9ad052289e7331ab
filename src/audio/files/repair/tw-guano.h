#pragma once

#include "audio/files/repair/tw-chunk.h"

/* GUANO is the metadata of bat detectors, some of which store ultrasound slowed down. Returns the
 * factor that a "guan" chunk gives, or 0 if the recording is not slowed. */
double tw_guano_read_time_expansion(TwInput *input, const TwChunk *chunk);
