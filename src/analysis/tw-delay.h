#pragma once

#include "analysis/tw-signal-pair.h"

#define TW_MAX_DELAY_SECONDS 2.0

/* By how many whole samples the measured signal, in the settings' selection, lags the reference:
 * either sign, inverted or not. `delay` is NAN if the two have nothing in common. */
gboolean tw_delay_find(const TwSignalPair *pair, const TwSettings *settings, double *delay,
                       GCancellable *cancellable, GError **error);
