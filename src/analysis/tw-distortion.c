#include "analysis/tw-distortion.h"

#include "base/tw-number.h"

#include <math.h>

#define BETA 20.0         /* sidelobes at −155 dB, below float32's rounding */
#define LOBE_BINS 7.0     /* from a tone's centre to past its first null */
#define WANTED_CYCLES 48  /* a frame, so that there is clear noise floor between the harmonics */
#define SIGNIFICANCE 5.0  /* standard deviations of the noise that a harmonic must rise by */
#define FAR_STRONGER 10.0 /* in power */

enum {
  SMALLEST_SIZE = 8192,
  LARGEST_SIZE = 1 << 20,
  LARGEST_DFT_SIZE = 16384,
  FLOOR_LOBES = 4
};

typedef struct {
  const TwSpectrum *spectrum;
  const double *powers;
  double lobe;            /* LOBE_BINS, widened by any zero padding */
  double noise_bandwidth; /* in bins */
} Trace;

typedef struct {
  size_t first, end;
} Band;

static Band band_between(const Trace *trace, double low, double high) {
  double n_bins = trace->spectrum->n_bins;
  return (Band){(size_t)CLAMP(ceil(low), 0, n_bins), (size_t)CLAMP(ceil(high), 0, n_bins)};
}

static double sum_band(const Trace *trace, Band band) {
  double sum = 0;
  for (size_t bin = band.first; bin < band.end; bin++)
    sum += trace->powers[bin] * (tw_origin_is_edge_bin(&trace->spectrum->origin, bin) ? 2 : 1);
  return sum;
}

/* About how many independent frames were averaged: at this beta they decorrelate within a hop. */
static double count_averages(const Trace *trace) {
  return trace->spectrum->origin.n_frames;
}

/* The noise power a bin under a lobe, from the gaps beside it. A median ignores stray tones; the
 * divisor is how far a chi-squared median falls short of the mean. */
static double estimate_floor(const Trace *trace, double centre, double spacing) {
  double near = trace->lobe, far = MIN(spacing - trace->lobe, (1 + FLOOR_LOBES) * trace->lobe);
  Band gaps[] = {band_between(trace, centre - far, centre - near),
                 band_between(trace, centre + near, centre + far)};
  g_autoptr(GArray) powers = g_array_new(FALSE, FALSE, sizeof(double));
  for (size_t i = 0; i < G_N_ELEMENTS(gaps); i++)
    g_array_append_vals(powers, trace->powers + gaps[i].first, gaps[i].end - gaps[i].first);
  if (powers->len == 0)
    return 0;
  g_array_sort(powers, tw_number_compare);
  return g_array_index(powers, double, powers->len / 2) /
         pow(1 - 1 / (9 * count_averages(trace)), 3);
}

static size_t find_highest(const Trace *trace, Band band, size_t top) {
  for (size_t bin = band.first; bin < band.end; bin++)
    if (trace->powers[bin] > trace->powers[top])
      top = bin;
  return top;
}

/* The centre of gravity of the highest lobe within `reach` of a guess. The guess gives way to a far
 * stronger tone, which the user's N may have been too small to part from DC or Nyquist. */
static double locate_tone(const Trace *trace, double guess, double reach) {
  Band near = band_between(trace, MAX(guess - reach, trace->lobe), guess + reach);
  size_t top = find_highest(trace, near, MIN((size_t)guess, trace->spectrum->n_bins - 1));
  size_t rival = find_highest(trace, band_between(trace, trace->lobe, INFINITY), top);
  if (trace->powers[rival] > FAR_STRONGER * trace->powers[top])
    top = rival;
  Band lobe = band_between(trace, top - trace->lobe, top + trace->lobe);
  double moment = 0;
  for (size_t bin = lobe.first; bin < lobe.end; bin++)
    moment += bin * sum_band(trace, (Band){bin, bin + 1});
  return moment / sum_band(trace, lobe);
}

static gboolean measure_trace(const Trace *trace, double fundamental, TwDistortion *result) {
  if (!(fundamental > 2 * trace->lobe + 1))
    return FALSE;
  double nyquist = trace->spectrum->origin.settings.size / 2.0;
  double tone = 0, harmonics = 0, noise = 0, detection_limit = 0;
  size_t counted = band_between(trace, 0, trace->lobe).end; /* DC's lobe counts for nothing */
  for (int order = 1; order == 1 || order * fundamental < nyquist + 0.5; order++) {
    double centre = order * fundamental;
    Band lobe = band_between(trace, centre - trace->lobe, centre + trace->lobe);
    double floor = estimate_floor(trace, centre, fundamental), width = lobe.end - lobe.first;
    double excess = sum_band(trace, lobe) - floor * width;
    double deviation = floor * sqrt(2 * width * trace->noise_bandwidth / count_averages(trace));
    if (order == 2)
      detection_limit = deviation;
    if (order > 1 && excess <= SIGNIFICANCE * deviation)
      continue;
    if (order == 1)
      tone = excess;
    else
      harmonics += excess;
    noise += sum_band(trace, (Band){counted, lobe.first}) + floor * width;
    counted = lobe.end;
  }
  noise += sum_band(trace, (Band){counted, trace->spectrum->n_bins});
  if (!(tone > 0))
    return FALSE;
  result->frequency = fundamental * tw_origin_get_bin_width(&trace->spectrum->origin);
  result->thd_db = tw_power_to_db((harmonics > 0 ? harmonics : detection_limit) / tone);
  result->thd_n_db = tw_power_to_db((harmonics + noise) / tone);
  result->snr_db = -tw_power_to_db(noise / tone);
  return TRUE;
}

static TwSettings choose_settings(const TwOrigin *origin, double lowest_frequency) {
  TwSettings settings = origin->settings;
  settings.window = (TwWindow){TW_WINDOW_KAISER, BETA};
  settings.average = TW_AVERAGE_MEAN;
  settings.overlap = 75;
  size_t largest = settings.algorithm == TW_ALGORITHM_DFT ? LARGEST_DFT_SIZE : LARGEST_SIZE;
  double wanted = MIN(WANTED_CYCLES * origin->sample_rate / lowest_frequency, origin->span.count);
  for (settings.size = SMALLEST_SIZE;
       settings.size < wanted &&
       2 * settings.size <= MIN(largest, TW_MAX_POINTS / origin->n_traces);)
    settings.size *= 2;
  return settings;
}

GArray *tw_distortion_measure(TwSource *source, const TwSpectrum *spectrum, const GArray *peaks,
                              const TwMonitor *monitor, GError **error) {
  int n_traces = spectrum->origin.n_traces;
  g_autofree double *strongest = g_new0(double, n_traces);
  double lowest = INFINITY;
  for (guint i = 0; i < peaks->len; i++) {
    const TwPeak *peak = &g_array_index(peaks, TwPeak, i);
    if (strongest[peak->trace] == 0)
      strongest[peak->trace] = peak->frequency;
    lowest = MIN(lowest, strongest[peak->trace]);
  }
  g_autoptr(GArray) results = g_array_new(FALSE, FALSE, sizeof(TwDistortion));
  if (peaks->len == 0)
    return g_steal_pointer(&results);

  TwSettings settings = choose_settings(&spectrum->origin, lowest);
  g_autoptr(TwSpectrum) clean = tw_spectrum_compute(source, &settings, monitor, error);
  if (!clean)
    return NULL;
  const TwOrigin *origin = &clean->origin;
  double bin_width = tw_origin_get_bin_width(origin);
  for (int index = 0; index < n_traces; index++) {
    Trace trace = {clean, tw_spectrum_get_powers(clean, index),
                   LOBE_BINS * settings.size / origin->window_length,
                   settings.size * origin->sums.sum_of_squares /
                       (origin->sums.sum * origin->sums.sum)};
    double reach = 1 + tw_origin_get_bin_width(&spectrum->origin) / bin_width;
    TwDistortion result = {.trace = index};
    if (strongest[index] > 0 &&
        measure_trace(&trace, locate_tone(&trace, strongest[index] / bin_width, reach), &result))
      g_array_append_val(results, result);
  }
  return g_steal_pointer(&results);
}
