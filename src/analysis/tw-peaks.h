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
GArray *tw_peaks_find(const TwSpectrum *spectrum, guint count);
