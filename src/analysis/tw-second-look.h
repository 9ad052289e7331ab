#pragma once

#include "analysis/tw-lobes.h"
#include "analysis/tw-spectrum.h"

/* The spectrum of the same selection as `first` in longer frames of `size`, to be read only below
 * `high` Hz. `lobes` are those of its window. `first` keeps the result and lends it to each later
 * call, so `size` and `high` must follow from `first` alone. */
const TwSpectrum *tw_second_look_take(TwSource *source, const TwSpectrum *first,
                                      const TwLobes *lobes, size_t size, double high,
                                      const TwMonitor *monitor, GError **error);
