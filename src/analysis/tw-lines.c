#include "analysis/tw-lines.h"

#include "base/tw-number.h"

#include <math.h>

#define SIGNIFICANCE 5.5 /* standard deviations: noise alone gets there once in 50 million */
#define PROMINENCE 1.3   /* of a top over the ends of its lobe, to be worth measuring */
#define HANN_LOBE_BINS 2.0

/* How far to each side the floor is taken, in lobes: wide enough for a steady median, and narrow
 * enough to follow noise that rises towards DC. */
#define NARROWEST_FLOOR 5.0
#define WIDEST_FLOOR 30.0

TwBins tw_bins_of(const TwSpectrum *spectrum, int trace) {
  const TwOrigin *origin = &spectrum->origin;
  const TwSettings *settings = &origin->settings;
  double lobe = settings->window.kind == TW_WINDOW_KAISER
                    ? ceil(hypot(1, settings->window.beta / G_PI))
                    : HANN_LOBE_BINS;
  return (TwBins){
      .spectrum = spectrum,
      .trace = trace,
      .powers = tw_spectrum_get_powers(spectrum, trace),
      .bin_width = tw_origin_get_bin_width(origin),
      .lobe = lobe * settings->size / origin->window_length,
      .noise_bandwidth = tw_origin_get_noise_bandwidth(origin),
      .n_averages = tw_origin_count_independent_frames(origin),
  };
}

TwBinRange tw_bins_between(const TwBins *bins, double low, double high) {
  double n_bins = bins->spectrum->n_bins;
  return (TwBinRange){(size_t)CLAMP(ceil(low / bins->bin_width), 0, n_bins),
                      (size_t)CLAMP(ceil(high / bins->bin_width), 0, n_bins)};
}

TwBinRange tw_bins_get_lobe(const TwBins *bins, double frequency) {
  double reach = bins->lobe * bins->bin_width;
  return tw_bins_between(bins, frequency - reach, frequency + reach);
}

double tw_bins_sum(const TwBins *bins, TwBinRange range) {
  double sum = 0;
  for (size_t bin = range.first; bin < range.end; bin++)
    sum += tw_bins_get(bins, bin);
  return sum;
}

/* Neighbouring bins share their noise, over about this many. */
static double get_correlation(const TwBins *bins) {
  return G_SQRT2 * bins->noise_bandwidth;
}

/* A median ignores stray tones; the divisor is how far a chi-squared median falls short of the
 * mean. `n_used` is the number of bins that it rests on. */
static double estimate_floor(const TwBins *bins, double frequency, double spacing, size_t *n_used) {
  double lobe = bins->lobe * bins->bin_width;
  double reach = CLAMP(frequency / 4, NARROWEST_FLOOR * lobe, WIDEST_FLOOR * lobe);
  TwBinRange range = tw_bins_between(bins, MAX(frequency - reach, lobe), frequency + reach);
  size_t step = MAX(1, (size_t)(bins->noise_bandwidth / 2));
  g_autofree double *powers =
      g_new(double, range.end / step + 1 - MIN(range.first, range.end) / step);
  size_t count = 0;
  for (size_t bin = range.first; bin < range.end; bin += step) {
    double at = bin * bins->bin_width;
    if (fabs(at - frequency) >= lobe && (spacing == 0 || fabs(remainder(at, spacing)) >= lobe))
      powers[count++] = tw_bins_get(bins, bin);
  }
  *n_used = count * step;
  if (count == 0)
    return 0;
  return tw_number_find_median(powers, count) / pow(1 - 1 / (9 * bins->n_averages), 3);
}

/* The factor by which noise alone may lift the sum of `n_summed` bins over a floor from `n_used`,
 * by Wilson and Hilferty's cube root. A median has twice the variance of a mean. */
static double get_chance_factor(const TwBins *bins, size_t n_summed, size_t n_used) {
  double variance = get_correlation(bins) / (9 * bins->n_averages);
  double of_sum = variance / MAX(n_summed, 1), of_floor = 2 * variance / MAX(n_used, 1);
  return pow(1 + SIGNIFICANCE * sqrt(of_sum + of_floor), 3);
}

TwLine tw_line_measure(const TwBins *bins, double frequency, double spacing) {
  size_t n_used = 0;
  TwLine line = {.frequency = frequency,
                 .floor = estimate_floor(bins, frequency, spacing, &n_used)};
  TwBinRange lobe = tw_bins_get_lobe(bins, frequency);
  double moment = 0, spread = 0;
  for (size_t bin = lobe.first; bin < lobe.end; bin++) {
    double excess = tw_bins_get(bins, bin) - line.floor, offset = bin * bins->bin_width - frequency;
    line.power += excess;
    moment += excess * offset;
    spread += offset * offset;
  }

  /* Nearly all of a tone lies in the middle of its lobe, where there is less noise to beat. */
  double reach = bins->noise_bandwidth * bins->bin_width;
  TwBinRange core = tw_bins_between(bins, frequency - reach, frequency + reach);
  size_t n_core = core.end - core.first;
  line.limit = line.floor * n_core * (get_chance_factor(bins, n_core, n_used) - 1);
  line.stands_out = line.power > 0 && tw_bins_sum(bins, core) - line.floor * n_core > line.limit;
  if (line.stands_out) {
    double noise = line.floor / line.power, width = reach / 2;
    line.frequency += CLAMP(moment / line.power, -reach, reach);
    line.uncertainty = sqrt(get_correlation(bins) / bins->n_averages *
                            (2 * noise * width * width + noise * noise * spread));
  }
  return line;
}

gboolean tw_lines_overlap(const TwBins *bins, double frequency, double other_frequency) {
  TwBinRange a = tw_bins_get_lobe(bins, frequency), b = tw_bins_get_lobe(bins, other_frequency);
  return a.first < b.end && b.first < a.end;
}

static gboolean is_top(const TwBins *bins, size_t bin) {
  const double *powers = bins->powers;
  size_t last = bins->spectrum->n_bins - 1, lobe = (size_t)ceil(bins->lobe);
  if (powers[bin] <= PROMINENCE * powers[bin - lobe] ||
      (bin + lobe <= last && powers[bin] <= PROMINENCE * powers[bin + lobe]))
    return FALSE;
  for (size_t step = 1; step <= lobe; step++)
    if (powers[bin - step] >= powers[bin] ||
        (bin + step <= last && powers[bin + step] > powers[bin]))
      return FALSE;
  return TRUE;
}

static int compare_lines(gconstpointer a, gconstpointer b) {
  return tw_number_compare(&((const TwLine *)b)->power, &((const TwLine *)a)->power);
}

GArray *tw_lines_find(const TwBins *bins) {
  GArray *lines = g_array_new(FALSE, FALSE, sizeof(TwLine));
  for (size_t bin = (size_t)ceil(2 * bins->lobe); bin < bins->spectrum->n_bins; bin++) {
    if (!is_top(bins, bin))
      continue;
    TwLine line = tw_line_measure(bins, bin * bins->bin_width, 0);
    if (line.stands_out) /* again, with the lobe centred on it rather than on a bin */
      line = tw_line_measure(bins, line.frequency, 0);
    if (!line.stands_out)
      continue;
    TwLine *before = lines->len ? &g_array_index(lines, TwLine, lines->len - 1) : NULL;
    if (!before || !tw_lines_overlap(bins, before->frequency, line.frequency))
      g_array_append_val(lines, line);
    else if (line.power > before->power)
      *before = line;
  }
  g_array_sort(lines, compare_lines);
  return lines;
}
