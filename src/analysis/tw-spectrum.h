#pragma once

#include "analysis/tw-monitor.h"
#include "analysis/tw-origin.h"

/* The mean or largest power of a selection's frames. Counted, and never changed once returned. */
typedef struct {
  TwOrigin origin;
  size_t n_bins;
  double *powers; /* trace after trace; a full-scale sine on a bin gives 1 */
} TwSpectrum;

TwSpectrum *tw_spectrum_compute(TwSource *source, const TwSettings *settings,
                                const TwMonitor *monitor, GError **error);

/* The same from a few frames spread over the selection. If that is all of them, it is no draft. */
TwSpectrum *tw_spectrum_compute_draft(TwSource *source, const TwSettings *settings,
                                      const TwMonitor *monitor, GError **error);

TwSpectrum *tw_spectrum_ref(TwSpectrum *spectrum);
void tw_spectrum_unref(TwSpectrum *spectrum);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwSpectrum, tw_spectrum_unref)

static inline const double *tw_spectrum_get_powers(const TwSpectrum *spectrum, int trace) {
  return spectrum->powers + trace * spectrum->n_bins;
}
