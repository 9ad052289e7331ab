#include "analysis/tw-curve.h"

#include "base/tw-memory.h"

#include <math.h>

enum {
  BLOCK = 256
};

static double get_power(const TwCurve *curve, int trace, size_t bin) {
  const TwOrigin *origin = &curve->spectrum->origin;
  return tw_spectrum_get_powers(curve->spectrum, trace)[bin] *
         (tw_origin_get_gain(origin, curve->scale, bin) /
          tw_origin_get_gain(origin, TW_SCALE_DBFS, bin));
}

/* Each bin gets the mean power of the band round it. A running sum that subtracts would leave a
 * loud tone's rounding error in the quiet bins after it, so this one only adds: the band is the
 * bins below a pivot, summed backwards into `tails`, and those from the pivot on. */
static void smooth(TwCurve *curve, int trace, double *tails) {
  static const double bands_per_octave[] = {
      [TW_SMOOTHING_THIRD] = 3, [TW_SMOOTHING_SIXTH] = 6, [TW_SMOOTHING_TWELFTH] = 12};
  double reach = exp2(0.5 / bands_per_octave[curve->smoothing]), head = 0;
  size_t n_bins = curve->spectrum->n_bins, pivot = 0, end = 0;
  for (size_t bin = 0; bin < n_bins; bin++) {
    size_t first = (size_t)ceil(bin / reach);
    for (; end < n_bins && end <= bin * reach; end++)
      head += get_power(curve, trace, end);
    if (first >= pivot) {
      pivot = end;
      head = tails[pivot] = 0;
      for (size_t k = pivot; k-- > first;)
        tails[k] = tails[k + 1] + get_power(curve, trace, k);
    }
    curve->db[trace * n_bins + bin] = (float)tw_power_to_db((tails[first] + head) / (end - first));
  }
}

TwCurve *tw_curve_new(TwSpectrum *spectrum, TwScale scale, TwSmoothing smoothing, GError **error) {
  size_t n_bins = spectrum->n_bins, count = spectrum->origin.n_traces * n_bins;
  g_autoptr(TwCurve) curve = g_atomic_rc_box_new(TwCurve);
  *curve = (TwCurve){tw_spectrum_ref(spectrum), scale, smoothing, tw_new(float, count, error),
                     g_new(float, count / BLOCK + 1)};
  g_autofree double *tails = curve->db ? tw_new(double, smoothing ? n_bins + 1 : 0, error) : NULL;
  if (!tails)
    return NULL;

  for (int trace = 0; trace < spectrum->origin.n_traces; trace++)
    if (smoothing)
      smooth(curve, trace, tails);
    else
      for (size_t bin = 0; bin < n_bins; bin++)
        curve->db[trace * n_bins + bin] = (float)tw_power_to_db(get_power(curve, trace, bin));
  for (size_t i = 0; i < count; i++)
    if (i % BLOCK == 0 || curve->db[i] > curve->block_maxima[i / BLOCK])
      curve->block_maxima[i / BLOCK] = curve->db[i];
  return g_steal_pointer(&curve);
}

TwCurve *tw_curve_ref(TwCurve *curve) {
  return g_atomic_rc_box_acquire(curve);
}

static void curve_clear(gpointer data) {
  TwCurve *curve = data;
  tw_spectrum_unref(curve->spectrum);
  g_free(curve->db);
  g_free(curve->block_maxima);
}

void tw_curve_unref(TwCurve *curve) {
  g_atomic_rc_box_release_full(curve, curve_clear);
}

TwOrigin tw_curve_get_origin(const TwCurve *curve) {
  TwOrigin origin = curve->spectrum->origin;
  origin.settings.scale = curve->scale;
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

  /* `best` is the highest bin, or the start of the whole block that holds it. */
  size_t best = first;
  float highest = curve->db[first];
  for (size_t i = first, step; i < end; i += step) {
    step = i % BLOCK == 0 && i + BLOCK <= end ? BLOCK : 1;
    float level = step == 1 ? curve->db[i] : curve->block_maxima[i / BLOCK];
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
  const TwOrigin *origin = &reference->spectrum->origin;
  int channel = tw_settings_get_trace_channel(&curve->spectrum->origin.settings, trace);
  return channel > 0 && channel <= origin->n_traces ? channel - 1 : 0;
}
