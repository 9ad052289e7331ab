#pragma once

#include "analysis/tw-power-scan.h"

/* The mean or largest power of a selection's frames. Counted, and never changed once returned. */
typedef struct TwSpectrum {
  TwOrigin origin;
  size_t n_bins;
  double *powers; /* trace after trace; a full-scale sine on a bin gives 1 */
  /* The share of the selection's power that the frames show, in the trace where that is least. It
   * is low where they miss or fade the loud part. 1 for a draft or the quiet average. */
  double coverage;
  struct TwSpectrum *_Atomic second_look; /* the exception: tw-second-look.h sets it, once */
} TwSpectrum;

TwSpectrum *tw_spectrum_compute(TwSource *source, const TwSettings *settings,
                                const TwMonitor *monitor, GError **error);

/* The same from a few frames spread over the selection. If that is all of them, it is no draft. */
TwSpectrum *tw_spectrum_compute_draft(TwSource *source, const TwSettings *settings,
                                      const TwMonitor *monitor, GError **error);

/* The exact spectrum of what a filter leaves of the samples. */
TwSpectrum *tw_spectrum_compute_filtered(TwSource *source, const TwSettings *settings,
                                         TwChunkFilter filter, const TwMonitor *monitor,
                                         GError **error);

/* Runs `host`, and takes the exact spectrum from the same transforms. It must be a scan of the same
 * frames, for their maxima or, if the spectrum is their mean, for both reductions. */
TwSpectrum *tw_spectrum_compute_within(const TwPowerScan *host, TwOrigin *host_origin,
                                       const TwSettings *settings, const TwMonitor *monitor,
                                       GError **error);

TwSpectrum *tw_spectrum_ref(TwSpectrum *spectrum);
void tw_spectrum_unref(TwSpectrum *spectrum);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwSpectrum, tw_spectrum_unref)

static inline const double *tw_spectrum_get_powers(const TwSpectrum *spectrum, int trace) {
  return spectrum->powers + trace * spectrum->n_bins;
}

/* The power that lies in a bin, rather than that of a tone which peaks there. These add up to the
 * frames' power, in which a full-scale sine is 1. */
static inline double tw_spectrum_get_bin_power(const TwSpectrum *spectrum, int trace, size_t bin) {
  return tw_spectrum_get_powers(spectrum, trace)[bin] *
         (tw_origin_is_edge_bin(&spectrum->origin, bin) ? 2 : 1) /
         tw_origin_get_noise_bandwidth(&spectrum->origin);
}
