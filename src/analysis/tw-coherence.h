#pragma once

#include "analysis/tw-cross-spectrum.h"

#define TW_TRUSTED_COHERENCE 0.99

/* |xy|² / (xx·yy) */
double tw_coherence_get_plain(const TwCrossBin *bin);

/* Each bin's coherence, NAN for a single frame. The plain figure sees only noise, and is
 * near 1 also where H1 is biased or rests on few frames. So it is held under 0.99 wherever the
 * error to be expected is more than 0.1 dB. `echoes` is from tw_echo_measure(). */
gboolean tw_coherence_compute(const TwCrossBin *bins, const TwOrigin *origin, const double *echoes,
                              double *coherence, GError **error);
