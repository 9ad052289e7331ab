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
} TwCurve;

TwCurve *tw_curve_new(TwSpectrum *spectrum, TwScale scale, TwSmoothing smoothing, GError **error);
TwCurve *tw_curve_ref(TwCurve *curve);
void tw_curve_unref(TwCurve *curve);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwCurve, tw_curve_unref)

/* The spectrum's, borrowed, with this scale and smoothing in its settings. */
TwOrigin tw_curve_get_origin(const TwCurve *curve);

static inline float tw_curve_get(const TwCurve *curve, int trace, size_t bin) {
  return curve->db[trace * curve->spectrum->n_bins + bin];
}

/* The highest bin from `low` up to but not including `high` Hz, or −1 if none lies there. */
gssize tw_curve_find_highest(const TwCurve *curve, int trace, double low, double high);

/* On the straight line between the two bins round that frequency; NAN above Nyquist. */
double tw_curve_interpolate(const TwCurve *curve, int trace, double frequency);

/* Which of a reference's traces another spectrum's trace is held against: the same channel if it
 * has that, or else its first. */
int tw_curve_match_trace(const TwCurve *reference, const TwCurve *curve, int trace);
