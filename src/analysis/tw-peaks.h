#pragma once

#include "analysis/tw-spectrum.h"

typedef struct {
  int trace;
  size_t bin;
  double frequency; /* Hz, between the bins */
  double level;     /* dBFS, with the window's scalloping undone */
} TwPeak;

/* Up to `count` TwPeaks of each trace, all in one array with the strongest first. DC, sidelobes
 * and ripples of the noise floor are left out. */
GArray *tw_peaks_find_in_band(const TwSpectrum *spectrum, guint count, TwBand band);

/* A GCompareFunc that puts the strongest TwPeak first. */
int tw_peak_compare(gconstpointer a, gconstpointer b);

/* With calibration and microphone, but never weighted. */
double tw_peak_get_level(const TwPeak *peak, const TwScaling *scaling);
