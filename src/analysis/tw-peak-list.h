#pragma once

#include "analysis/tw-peaks.h"

/* A spectrum's peaks in the settings' band, as tw_peaks_find_in_band() gives them, but right at the
 * low end too. A tone within a few bins of DC is hidden or shifted by DC and by its own mirror
 * image. So where the low end matters it is read again from `source` with a longer frame, if that
 * is not NULL. `has_unresolved` says whether something there still had to be left out. */
GArray *tw_peak_list_measure(TwSource *source, const TwSpectrum *spectrum,
                             const TwSettings *settings, guint count, gboolean *has_unresolved,
                             const TwMonitor *monitor, GError **error);
