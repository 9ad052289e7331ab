#pragma once

#include <glib.h>

/* A Butterworth filter for listening to one band: flat inside, 3 dB down at the edges, and then
 * falling by at least 60 dB an octave. */

#define TW_BAND_FILTER_ORDER 10

typedef struct {
  double b0, b1, b2, a1, a2;
  double state1, state2;
} TwBiquad;

typedef struct {
  TwBiquad sections[TW_BAND_FILTER_ORDER];
  int n_sections;
} TwBandFilter;

/* The edges are fractions of the sample rate. One at 0, or at a half or more, is left open. */
TwBandFilter tw_band_filter_design(double low, double high);

/* In place, on every `stride`th sample. */
void tw_band_filter_run(TwBandFilter *filter, float *samples, gint64 count, int stride);
