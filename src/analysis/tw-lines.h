#pragma once

#include "analysis/tw-spectrum.h"

/* Spectral lines: narrow components that stand out of the noise beside them. */

/* One trace of a mean spectrum, read as the power that lies in each bin. */
typedef struct {
  const TwSpectrum *spectrum;
  int trace;
  const double *powers; /* as in the spectrum */
  double bin_width;
  double lobe;            /* bins from a tone's centre to past its window's first null */
  double noise_bandwidth; /* in bins */
  double n_averages;      /* about how many of the frames are independent */
} TwBins;

/* The spectrum's window is Hann or Kaiser. */
TwBins tw_bins_of(const TwSpectrum *spectrum, int trace);

static inline double tw_bins_get(const TwBins *bins, size_t bin) {
  return tw_spectrum_get_bin_power(bins->spectrum, bins->trace, bin);
}

typedef struct {
  size_t first, end;
} TwBinRange;

/* Each bin whose centre lies from `low` up to `high` Hz. */
TwBinRange tw_bins_between(const TwBins *bins, double low, double high);
TwBinRange tw_bins_get_lobe(const TwBins *bins, double frequency);
double tw_bins_sum(const TwBins *bins, TwBinRange range);

typedef struct {
  double frequency;   /* Hz: the centre of gravity of its lobe */
  double uncertainty; /* of that frequency: one standard deviation, from the noise */
  double power;       /* above the floor */
  double floor;       /* the noise's power in each bin under it */
  double limit;       /* the least power that would stand out there */
  gboolean stands_out;

  /* tw_energy_new() fills in these two. */
  double mean_power;  /* over the whole selection */
  gboolean is_steady; /* it runs at one level from the first sample to the last */
} TwLine;

/* What lies in the lobe at `frequency`. The floor is taken between the multiples of `spacing` Hz,
 * unless that is 0. */
TwLine tw_line_measure(const TwBins *bins, double frequency, double spacing);

/* Every TwLine that stands out and is clear of DC, the strongest first. No two lobes overlap. */
GArray *tw_lines_find(const TwBins *bins);

gboolean tw_lines_overlap(const TwBins *bins, double frequency, double other_frequency);
