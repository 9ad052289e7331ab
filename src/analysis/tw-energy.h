#pragma once

#include "analysis/tw-lines.h"

/* How the power of a selection is spread over frequency, with every sample weighed alike, the first
 * and last too. Levels, bands and distortion are sums over it. DC is left out. */

typedef struct {
  double *powers; /* a bin, without the lines; a full-scale sine is 1 */
  GArray *lines;  /* of TwLine */
} TwTraceEnergy;

typedef struct {
  TwSpectrum *spectrum; /* of the frames that lie inside the selection */
  TwTraceEnergy traces[];
} TwEnergy;

/* The settings for a spectrum to build on: the user's selection, with that window, frames that add
 * up to an even weight, and bins of `bin_width` Hz if the selection and the memory allow. */
TwSettings tw_energy_choose_settings(const TwSettings *settings, const TwSourceInfo *info,
                                     TwWindow window, double bin_width);

/* Adds the selection's ends to such a spectrum. `lines` holds an array for each trace, of lines
 * whose lobes do not overlap; it is filled in and shared. `most_terms` is for their TwSinusoids. */
TwEnergy *tw_energy_new(TwSource *source, TwSpectrum *spectrum, GArray **lines, int most_terms,
                        const TwMonitor *monitor, GError **error);

/* All of that in one, with a Hann window and the strongest lines. */
TwEnergy *tw_energy_measure(TwSource *source, const TwSettings *settings, double bin_width,
                            const TwMonitor *monitor, GError **error);

void tw_energy_free(TwEnergy *energy);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwEnergy, tw_energy_free)

/* The scaled power in a band: of the bins alone, and of bins and lines. */
double tw_energy_sum_bins(const TwEnergy *energy, int trace, TwBand band, const TwScaling *scaling);
double tw_energy_sum(const TwEnergy *energy, int trace, TwBand band, const TwScaling *scaling);
