#include "analysis/tw-peak-list.h"

#include "analysis/tw-lobes.h"
#include "analysis/tw-second-look.h"

#include <math.h>

#define LOWEST_TONE_HZ 10.0   /* that a second look resolves */
#define MOST_DISTURBANCE 0.01 /* of a peak's amplitude, by DC and the mirror image */
#define LEAST_SHOWN 0.25      /* of the power of a tone between bins, with a margin */
#define NOTABLE_DB 20.0 /* under the strongest peak: what is left out above that is mentioned */

enum {
  LARGEST_SECOND_SIZE = 1 << 21
};

/* The width of one bin of an unpadded frame. */
static double get_resolution(const TwOrigin *origin) {
  return origin->sample_rate / origin->window_length;
}

/* From here on, a tone's main lobe is clear of DC's. */
static double get_clear_frequency(const TwOrigin *origin, const TwLobes *lobes) {
  return (2 * lobes->first_null_bins + 1) * get_resolution(origin);
}

static gboolean is_disturbed(const TwSpectrum *spectrum, const TwLobes *lobes, const TwPeak *peak) {
  const TwOrigin *origin = &spectrum->origin;
  if (peak->frequency >= get_clear_frequency(origin, lobes))
    return FALSE;
  double bins = peak->frequency / get_resolution(origin), amplitude = exp10(peak->level / 20);
  double dc = 2 * sqrt(tw_spectrum_get_powers(spectrum, peak->trace)[0]);
  return dc * tw_lobes_get_gain(lobes, MIN(bins - 1, lobes->first_null_bins)) +
             amplitude * tw_lobes_get_gain(lobes, MIN(2 * bins - 1, lobes->first_null_bins)) >
         MOST_DISTURBANCE * amplitude;
}

/* The level of the highest bin at the low end: of any, or of those that DC alone does not explain.
 */
static double find_low_level(const TwSpectrum *spectrum, const TwLobes *lobes, int trace,
                             double high, gboolean beyond_dc) {
  const TwOrigin *origin = &spectrum->origin;
  const double *powers = tw_spectrum_get_powers(spectrum, trace);
  double highest = 0, bin_width = tw_origin_get_bin_width(origin);
  for (size_t bin = 1; bin < spectrum->n_bins && bin * bin_width < high; bin++) {
    double leakage = tw_lobes_get_leakage(lobes, bin * bin_width / get_resolution(origin),
                                          origin->window_length);
    if (!beyond_dc || powers[bin] > 1.2 * 4 * powers[0] * leakage * leakage)
      highest = MAX(highest, powers[bin]);
  }
  return tw_power_to_db(highest);
}

/* The level of a trace's nth peak, counted from 1, or silence if it has fewer. */
static double get_nth_level(const GArray *peaks, int trace, guint n) {
  for (guint i = 0; i < peaks->len; i++)
    if (g_array_index(peaks, TwPeak, i).trace == trace && --n == 0)
      return g_array_index(peaks, TwPeak, i).level;
  return TW_SILENCE_DB;
}

static gboolean low_end_matters(const TwSpectrum *spectrum, const TwLobes *lobes,
                                const GArray *peaks, guint count) {
  double clear = get_clear_frequency(&spectrum->origin, lobes);
  for (guint i = 0; i < peaks->len; i++)
    if (g_array_index(peaks, TwPeak, i).frequency < clear)
      return TRUE;
  for (int trace = 0; trace < spectrum->origin.n_traces; trace++)
    if (find_low_level(spectrum, lobes, trace, clear, FALSE) > get_nth_level(peaks, trace, count))
      return TRUE;
  return FALSE;
}

/* A tone must double a bin to be a peak, and frames `lengthening` times shorter still show that
 * fraction of it. So a low end that is flatter hides none. */
static gboolean is_low_end_flat(const TwSpectrum *spectrum, const TwLobes *lobes,
                                double lengthening) {
  const TwOrigin *origin = &spectrum->origin;
  double end = 2 * get_clear_frequency(origin, lobes) / tw_origin_get_bin_width(origin);
  for (int trace = 0; trace < origin->n_traces; trace++) {
    const double *powers = tw_spectrum_get_powers(spectrum, trace);
    double lowest = 4 * powers[0], highest = lowest; /* DC has no mirror image */
    for (size_t bin = 1; bin < spectrum->n_bins && bin < end; bin++) {
      lowest = MIN(lowest, powers[bin]);
      highest = MAX(highest, powers[bin]);
    }
    if (highest > lowest * (1 + LEAST_SHOWN / lengthening))
      return FALSE;
  }
  return TRUE;
}

static size_t choose_second_size(const TwOrigin *origin, const TwLobes *lobes) {
  double wanted =
      MIN((lobes->first_null_bins + 1) * origin->sample_rate / LOWEST_TONE_HZ, origin->span.count);
  size_t size = 1;
  while (size < wanted && 2 * size <= MIN(LARGEST_SECOND_SIZE, TW_MAX_POINTS / origin->n_traces))
    size *= 2;
  return size;
}

/* Replaces the peaks under `clear` by those of the finer spectrum. */
static void merge(GArray *peaks, const TwSpectrum *spectrum, const TwSpectrum *finer, TwBand band,
                  double clear, guint count) {
  double bin_width = tw_origin_get_bin_width(&spectrum->origin);
  g_autoptr(GArray) low = tw_peaks_find_in_band(
      finer, count, (TwBand){band.low, MIN(band.high, clear + bin_width / 2)});
  for (guint i = peaks->len; i-- > 0;) {
    const TwPeak *peak = &g_array_index(peaks, TwPeak, i);
    gboolean is_replaced = peak->frequency < clear;
    for (guint j = 0; j < low->len; j++) {
      const TwPeak *other = &g_array_index(low, TwPeak, j);
      is_replaced |=
          other->trace == peak->trace && fabs(other->frequency - peak->frequency) < bin_width;
    }
    if (is_replaced)
      g_array_remove_index(peaks, i);
  }
  for (guint j = 0; j < low->len; j++) {
    TwPeak *peak = &g_array_index(low, TwPeak, j);
    peak->bin = MIN((size_t)lround(peak->frequency / bin_width), spectrum->n_bins - 1);
  }
  g_array_append_vals(peaks, low->data, low->len);
  g_array_sort(peaks, tw_peak_compare);
}

/* Drops the peaks that are disturbed, or past a trace's `count`. Returns whether the low end holds
 * something notable that is not listed. */
static gboolean prune(GArray *peaks, const TwSpectrum *finest, const TwLobes *lobes, TwBand band,
                      guint count) {
  const TwOrigin *origin = &finest->origin;
  g_autofree guint *n_kept = g_new0(guint, origin->n_traces);
  g_autofree double *unlisted_below = g_new(double, origin->n_traces);
  for (int trace = 0; trace < origin->n_traces; trace++)
    unlisted_below[trace] = get_clear_frequency(origin, lobes);
  for (guint i = 0; i < peaks->len;) {
    const TwPeak *peak = &g_array_index(peaks, TwPeak, i);
    if (is_disturbed(finest, lobes, peak) || n_kept[peak->trace] == count) {
      g_array_remove_index(peaks, i);
      continue;
    }
    n_kept[peak->trace]++;
    unlisted_below[peak->trace] =
        MIN(unlisted_below[peak->trace],
            peak->frequency - lobes->first_null_bins * get_resolution(origin));
    i++;
  }
  for (int trace = 0; trace < origin->n_traces; trace++) {
    /* What is weaker than the last of a full list would not be on it anyway. */
    double notable =
        fmax(get_nth_level(peaks, trace, 1) - NOTABLE_DB, get_nth_level(peaks, trace, count));
    if (unlisted_below[trace] > MAX(band.low, 2 * LOWEST_TONE_HZ) &&
        find_low_level(finest, lobes, trace, unlisted_below[trace], TRUE) > notable)
      return TRUE;
  }
  return FALSE;
}

GArray *tw_peak_list_measure(TwSource *source, const TwSpectrum *spectrum,
                             const TwSettings *settings, guint count, gboolean *has_unresolved,
                             const TwMonitor *monitor, GError **error) {
  const TwOrigin *origin = &spectrum->origin;
  TwBand band = tw_settings_get_band(settings, tw_full_band, origin->sample_rate);
  TwWindow window = tw_origin_get_window(origin);
  g_autoptr(TwLobes) lobes = tw_lobes_new(&window, TW_LOBES_QUICK_LENGTH);
  g_autoptr(GArray) peaks = tw_peaks_find_in_band(spectrum, count, band);
  double clear = get_clear_frequency(origin, lobes);
  size_t size = choose_second_size(origin, lobes);

  const TwSpectrum *finer = NULL;
  gboolean is_flat = size > origin->window_length &&
                     is_low_end_flat(spectrum, lobes, (double)size / origin->window_length);
  if (source && band.low < clear && !is_flat &&
      MIN((gint64)size, origin->span.count) > (gint64)origin->window_length &&
      low_end_matters(spectrum, lobes, peaks, count)) {
    finer = tw_second_look_take(source, spectrum, lobes, size, clear, monitor, error);
    if (!finer)
      return NULL;
    merge(peaks, spectrum, finer, band, clear, count);
  }
  *has_unresolved = prune(peaks, finer ? finer : spectrum, lobes, band, count) && !is_flat;
  return g_steal_pointer(&peaks);
}
