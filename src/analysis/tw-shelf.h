#pragma once

#include "analysis/tw-spectrum.h"

/* Where the spectrum falls steeply and never comes back, as after a lossy codec or a resampler: the
 * frequency at which it is 6 dB down. NAN if there is no such shelf. */
double tw_shelf_find(const TwSpectrum *spectrum, int trace);
