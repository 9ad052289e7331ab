#pragma once

#include "analysis/tw-spectrum.h"

/* A spectrum as it is shown: in decibels on one scale, and perhaps smoothed. Counted, and never
 * changed once returned. */
typedef struct {
  TwSpectrum *spectrum;
  TwScaling scaling;
  TwSmoothing smoothing;
  float *db;         /* trace after trace */
  float *run_maxima; /* of short runs of `db`, so that drawing millions of bins is quick */
} TwCurve;

/* With the scaling and smoothing of those settings. */
TwCurve *tw_curve_new(TwSpectrum *spectrum, const TwSettings *settings, GError **error);
TwCurve *tw_curve_ref(TwCurve *curve);
void tw_curve_unref(TwCurve *curve);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwCurve, tw_curve_unref)

/* The spectrum's, borrowed, with this scaling and smoothing in its settings. */
TwOrigin tw_curve_get_origin(const TwCurve *curve);

static inline float tw_curve_get(const TwCurve *curve, int trace, size_t bin) {
  return curve->db[trace * curve->spectrum->n_bins + bin];
}

/* The highest bin from `low` up to but not including `high` Hz, or −1 if none lies there. */
gssize tw_curve_find_highest(const TwCurve *curve, int trace, double low, double high);

/* On the straight line between the two bins round that frequency; NAN above Nyquist. */
double tw_curve_interpolate(const TwCurve *curve, int trace, double frequency);

/* As tw_origin_match_trace(). */
int tw_curve_match_trace(const TwCurve *reference, const TwCurve *curve, int trace);
