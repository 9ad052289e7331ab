#pragma once

#include "analysis/tw-spectrum.h"

/* A spectrum as it is shown: in decibels on one scale, and perhaps smoothed. Counted, and never
 * changed once returned. */
typedef struct {
  TwSpectrum *spectrum;
  TwScale scale;
  TwSmoothing smoothing;
  float *db;           /* trace after trace */
  float *block_maxima; /* of runs of `db`, so that drawing millions of bins is quick */
} TwLevels;

TwLevels *tw_levels_new(TwSpectrum *spectrum, TwScale scale, TwSmoothing smoothing, GError **error);
TwLevels *tw_levels_ref(TwLevels *levels);
void tw_levels_unref(TwLevels *levels);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwLevels, tw_levels_unref)

/* The spectrum's, borrowed, with this scale and smoothing in its settings. */
TwOrigin tw_levels_get_origin(const TwLevels *levels);

static inline float tw_levels_get(const TwLevels *levels, int trace, size_t bin) {
  return levels->db[trace * levels->spectrum->n_bins + bin];
}

/* The highest bin from `low` up to but not including `high` Hz, or −1 if none lies there. */
gssize tw_levels_find_highest(const TwLevels *levels, int trace, double low, double high);

/* On the straight line between the two bins round that frequency; NAN above Nyquist. */
double tw_levels_interpolate(const TwLevels *levels, int trace, double frequency);

/* Which of a reference's traces another spectrum's trace is held against: the same channel if it
 * has that, or else its first. */
int tw_levels_match_trace(const TwLevels *reference, const TwLevels *levels, int trace);
