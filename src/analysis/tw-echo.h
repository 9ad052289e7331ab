#pragma once

#include "analysis/tw-cross-spectrum.h"

/* An echo or a reverberation that outlasts a frame is missing from H1, and hardly lowers coherence:
 * one at −30 dB leaves 0.999, and makes the gain 0.3 dB wrong. Only longer frames can tell it from
 * noise, which averages out.
 *
 * Returns for each bin the error to be expected from that, as a share of H's size. It is 0 where
 * longer frames find nothing, or the selection is too short for them. The arguments are those of
 * tw_cross_spectrum_compute(), and `bins` is its result. */
double *tw_echo_measure(const TwSignalPair *pair, const TwOrigin *origin, gint64 delay,
                        const TwCrossBin *bins, GCancellable *cancellable, GError **error);
