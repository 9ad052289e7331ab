#pragma once

#include "analysis/tw-cross-spectrum.h"

/* Each bin's coherence |xy|² / (xx·yy), NAN for a single frame. That figure sees only noise, and is
 * near 1 also where H1 is biased or rests on few frames. So it is held under 0.99 wherever the
 * error to be expected is more than 0.1 dB. `echoes` is from tw_echo_measure(). */
gboolean tw_coherence_compute(const TwCrossBin *bins, const TwOrigin *origin, const double *echoes,
                              double *coherence, GError **error);
