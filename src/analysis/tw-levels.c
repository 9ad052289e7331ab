#include "analysis/tw-levels.h"

#include "base/tw-memory.h"

#include <math.h>

enum {
  BLOCK = 256
};

static double get_power(const TwLevels *levels, int trace, size_t bin) {
  const TwOrigin *origin = &levels->spectrum->origin;
  return tw_spectrum_get_powers(levels->spectrum, trace)[bin] *
         (tw_origin_get_gain(origin, levels->scale, bin) /
          tw_origin_get_gain(origin, TW_SCALE_DBFS, bin));
}

/* Each bin gets the mean power of the band round it. A running sum that subtracts would leave a
 * loud tone's rounding error in the quiet bins after it, so this one only adds: the band is the
 * bins below a pivot, summed backwards into `tails`, and those from the pivot on. */
static void smooth(TwLevels *levels, int trace, double *tails) {
  static const double bands_per_octave[] = {
      [TW_SMOOTHING_THIRD] = 3, [TW_SMOOTHING_SIXTH] = 6, [TW_SMOOTHING_TWELFTH] = 12};
  double reach = exp2(0.5 / bands_per_octave[levels->smoothing]), head = 0;
  size_t n_bins = levels->spectrum->n_bins, pivot = 0, end = 0;
  for (size_t bin = 0; bin < n_bins; bin++) {
    size_t first = (size_t)ceil(bin / reach);
    for (; end < n_bins && end <= bin * reach; end++)
      head += get_power(levels, trace, end);
    if (first >= pivot) {
      pivot = end;
      head = tails[pivot] = 0;
      for (size_t k = pivot; k-- > first;)
        tails[k] = tails[k + 1] + get_power(levels, trace, k);
    }
    levels->db[trace * n_bins + bin] = (float)tw_power_to_db((tails[first] + head) / (end - first));
  }
}

TwLevels *tw_levels_new(TwSpectrum *spectrum, TwScale scale, TwSmoothing smoothing,
                        GError **error) {
  size_t n_bins = spectrum->n_bins, count = spectrum->origin.n_traces * n_bins;
  g_autoptr(TwLevels) levels = g_atomic_rc_box_new(TwLevels);
  *levels = (TwLevels){tw_spectrum_ref(spectrum), scale, smoothing, tw_new(float, count, error),
                       g_new(float, count / BLOCK + 1)};
  g_autofree double *tails = levels->db ? tw_new(double, smoothing ? n_bins + 1 : 0, error) : NULL;
  if (!tails)
    return NULL;

  for (int trace = 0; trace < spectrum->origin.n_traces; trace++)
    if (smoothing)
      smooth(levels, trace, tails);
    else
      for (size_t bin = 0; bin < n_bins; bin++)
        levels->db[trace * n_bins + bin] = (float)tw_power_to_db(get_power(levels, trace, bin));
  for (size_t i = 0; i < count; i++)
    if (i % BLOCK == 0 || levels->db[i] > levels->block_maxima[i / BLOCK])
      levels->block_maxima[i / BLOCK] = levels->db[i];
  return g_steal_pointer(&levels);
}

TwLevels *tw_levels_ref(TwLevels *levels) {
  return g_atomic_rc_box_acquire(levels);
}

static void levels_clear(gpointer data) {
  TwLevels *levels = data;
  tw_spectrum_unref(levels->spectrum);
  g_free(levels->db);
  g_free(levels->block_maxima);
}

void tw_levels_unref(TwLevels *levels) {
  g_atomic_rc_box_release_full(levels, levels_clear);
}

TwOrigin tw_levels_get_origin(const TwLevels *levels) {
  TwOrigin origin = levels->spectrum->origin;
  origin.settings.scale = levels->scale;
  origin.settings.smoothing = levels->smoothing;
  return origin;
}

gssize tw_levels_find_highest(const TwLevels *levels, int trace, double low, double high) {
  size_t n_bins = levels->spectrum->n_bins, offset = trace * n_bins;
  double bin_width = tw_origin_get_bin_width(&levels->spectrum->origin);
  size_t first = offset + (size_t)CLAMP(ceil(low / bin_width), 0, n_bins);
  size_t end = offset + (size_t)CLAMP(ceil(high / bin_width), 0, n_bins);
  if (first >= end)
    return -1;

  /* `best` is the highest bin, or the start of the whole block that holds it. */
  size_t best = first;
  float highest = levels->db[first];
  for (size_t i = first, step; i < end; i += step) {
    step = i % BLOCK == 0 && i + BLOCK <= end ? BLOCK : 1;
    float level = step == 1 ? levels->db[i] : levels->block_maxima[i / BLOCK];
    if (level > highest) {
      highest = level;
      best = i;
    }
  }
  while (levels->db[best] < highest)
    best++;
  return (gssize)(best - offset);
}

double tw_levels_interpolate(const TwLevels *levels, int trace, double frequency) {
  const TwSpectrum *spectrum = levels->spectrum;
  if (2 * frequency > spectrum->origin.sample_rate)
    return NAN;
  double position = MAX(frequency, 0) / tw_origin_get_bin_width(&spectrum->origin);
  size_t below = MIN((size_t)position, spectrum->n_bins - 1),
         above = MIN(below + 1, spectrum->n_bins - 1);
  double low = tw_levels_get(levels, trace, below);
  return low + (tw_levels_get(levels, trace, above) - low) * (position - below);
}

int tw_levels_match_trace(const TwLevels *reference, const TwLevels *levels, int trace) {
  const TwOrigin *origin = &reference->spectrum->origin;
  int channel = tw_settings_get_trace_channel(&levels->spectrum->origin.settings, trace);
  return channel > 0 && channel <= origin->n_traces ? channel - 1 : 0;
}
