#include "analysis/tw-curve.h"

#include "base/tw-memory.h"

#include <math.h>

enum {
  RUN = 256
};

static double get_power(const TwCurve *curve, int trace, size_t bin) {
  const TwOrigin *origin = &curve->spectrum->origin;
  return tw_spectrum_get_powers(curve->spectrum, trace)[bin] *
         (tw_origin_get_gain(origin, &curve->scaling, bin) /
          tw_origin_get_gain(origin, &tw_plain_dbfs, bin));
}

static gboolean fill_trace(TwCurve *curve, int trace, GError **error) {
  size_t n_bins = curve->spectrum->n_bins;
  g_autofree double *powers = tw_new(double, n_bins, error);
  if (!powers)
    return FALSE;
  for (size_t bin = 0; bin < n_bins; bin++)
    powers[bin] = get_power(curve, trace, bin);
  if (!tw_smooth(powers, n_bins, curve->smoothing, error))
    return FALSE;
  for (size_t bin = 0; bin < n_bins; bin++)
    curve->db[trace * n_bins + bin] = (float)tw_power_to_db(powers[bin]);
  return TRUE;
}

TwCurve *tw_curve_new(TwSpectrum *spectrum, const TwSettings *settings, GError **error) {
  size_t count = spectrum->origin.n_traces * spectrum->n_bins;
  g_autoptr(TwCurve) curve = g_atomic_rc_box_new(TwCurve);
  *curve = (TwCurve){
      .spectrum = tw_spectrum_ref(spectrum),
      .scaling = settings->scaling,
      .smoothing = settings->smoothing,
      .db = tw_new(float, count, error),
      .run_maxima = g_new(float, count / RUN + 1),
  };
  if (!curve->db)
    return NULL;
  for (int trace = 0; trace < spectrum->origin.n_traces; trace++)
    if (!fill_trace(curve, trace, error))
      return NULL;
  for (size_t i = 0; i < count; i++)
    if (i % RUN == 0 || curve->db[i] > curve->run_maxima[i / RUN])
      curve->run_maxima[i / RUN] = curve->db[i];
  return g_steal_pointer(&curve);
}

TwCurve *tw_curve_ref(TwCurve *curve) {
  return g_atomic_rc_box_acquire(curve);
}

static void curve_clear(gpointer data) {
  TwCurve *curve = data;
  tw_spectrum_unref(curve->spectrum);
  g_free(curve->db);
  g_free(curve->run_maxima);
}

void tw_curve_unref(TwCurve *curve) {
  g_atomic_rc_box_release_full(curve, curve_clear);
}

TwOrigin tw_curve_get_origin(const TwCurve *curve) {
  TwOrigin origin = curve->spectrum->origin;
  origin.settings.scaling = curve->scaling;
  origin.settings.smoothing = curve->smoothing;
  return origin;
}

gssize tw_curve_find_highest(const TwCurve *curve, int trace, double low, double high) {
  size_t n_bins = curve->spectrum->n_bins, offset = trace * n_bins;
  double bin_width = tw_origin_get_bin_width(&curve->spectrum->origin);
  size_t first = offset + (size_t)CLAMP(ceil(low / bin_width), 0, n_bins);
  size_t end = offset + (size_t)CLAMP(ceil(high / bin_width), 0, n_bins);
  if (first >= end)
    return -1;

  /* `best` is the highest bin, or the start of the whole run that holds it. */
  size_t best = first;
  float highest = curve->db[first];
  for (size_t i = first, step; i < end; i += step) {
    step = i % RUN == 0 && i + RUN <= end ? RUN : 1;
    float level = step == 1 ? curve->db[i] : curve->run_maxima[i / RUN];
    if (level > highest) {
      highest = level;
      best = i;
    }
  }
  while (curve->db[best] < highest)
    best++;
  return (gssize)(best - offset);
}

double tw_curve_interpolate(const TwCurve *curve, int trace, double frequency) {
  const TwSpectrum *spectrum = curve->spectrum;
  if (2 * frequency > spectrum->origin.sample_rate)
    return NAN;
  double position = MAX(frequency, 0) / tw_origin_get_bin_width(&spectrum->origin);
  size_t below = MIN((size_t)position, spectrum->n_bins - 1),
         above = MIN(below + 1, spectrum->n_bins - 1);
  double low = tw_curve_get(curve, trace, below);
  return low + (tw_curve_get(curve, trace, above) - low) * (position - below);
}

int tw_curve_match_trace(const TwCurve *reference, const TwCurve *curve, int trace) {
  return tw_origin_match_trace(&reference->spectrum->origin, &curve->spectrum->origin, trace);
}
