#pragma once

#include "audio/tw-source.h"

/* Appends a labelled marker for each gap to a finished WAV or RF64 file, where audio editors and
 * Twiddle show them. The file holds `frames` from the take's frame `start`. On failure, errno says
 * why. */
gboolean tw_wav_markers_append(int descriptor, const GArray *all_gaps, gint64 start, gint64 frames,
                               double sample_rate);
