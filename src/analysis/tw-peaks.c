#include "analysis/tw-peaks.h"

#include "analysis/tw-lobes.h"
#include "base/tw-number.h"

#include <math.h>

#define PROMINENCE 2.0 /* in power: how far the spectrum must fall on both sides of a peak */
/* In amplitude: how far a peak must rise above stronger ones' leakage. */
#define LEAKAGE_MARGIN 1.5
#define FAINTEST 1e-21      /* just under the lowest level that the plots go to */
#define DYNAMIC_RANGE 1e-15 /* below this, float32's own rounding makes peaks */
/* In bins; past a half, as a flat top's highest bin may not be the nearest. */
#define FARTHEST_OFFSET 0.75

#define RIPPLE_DEPTH 1e-4  /* in power: this far under the strongest, a peak may be noise */
#define RIPPLE_SIGMAS 4.75 /* which one bin of noise in a million exceeds */

enum {
  FLOOR_REACH = 32, /* bins on each side, whose median is the floor */
  SEARCH_STEPS = 16,
  SEARCH_ROUNDS = 5,
  SPARE_PEAKS = 8,
  MOST_OUTSIDERS = 64, /* the tones outside the band whose leakage into it is allowed for */
  MOST_CANDIDATES = 1 << 16
};

typedef struct {
  const TwSpectrum *spectrum;
  const double *powers;
  const TwLobes *lobes;
  double padding; /* the spectrum's bins to one of the response's */
} Search;

typedef struct {
  double position, amplitude; /* in bins; 1 for a full-scale sine */
} Tone;

/* Bins past either end are their mirror images, and the edge bins are put on the others' scale. */
static double get_power(const Search *search, gssize bin) {
  const TwOrigin *origin = &search->spectrum->origin;
  size_t size = origin->settings.size, wrapped = MIN((size_t)ABS(bin), size);
  size_t folded = MIN(wrapped, size - wrapped);
  return search->powers[folded] * (tw_origin_is_edge_bin(origin, folded) ? 4 : 1);
}

/* The top of the next hill from `bin` on, which is moved past it; 0 if there is none. One pass
 * does it, since zero padding can make a single slope millions of bins long. */
static guint32 climb_next_hill(const Search *search, guint32 *bin) {
  double valley = INFINITY, height = 0;
  guint32 top = 0;
  for (; *bin < search->spectrum->n_bins; ++*bin) {
    double power = get_power(search, *bin);
    if (top && power * PROMINENCE <= height)
      break;
    valley = MIN(valley, power);
    if (power > height && power >= PROMINENCE * valley) {
      height = power;
      top = *bin;
    }
  }
  return top; /* a hill that Nyquist cuts off falls away in its mirror image */
}

static int compare_bins(gconstpointer a, gconstpointer b, gpointer search) {
  double first = get_power(search, *(const guint32 *)a),
         second = get_power(search, *(const guint32 *)b);
  return tw_number_compare(&second, &first);
}

static void keep_strongest(const Search *search, GArray *bins) {
  g_array_sort_with_data(bins, compare_bins, (gpointer)search);
  g_array_set_size(bins, MIN(bins->len, MOST_CANDIDATES));
}

static GArray *find_candidates(const Search *search) {
  gssize n_bins = search->spectrum->n_bins;
  double least = FAINTEST;
  for (gssize bin = 0; bin < n_bins; bin++)
    least = MAX(least, DYNAMIC_RANGE * search->powers[bin]);

  GArray *bins = g_array_new(FALSE, FALSE, sizeof(guint32));
  for (guint32 bin = 0, top; (top = climb_next_hill(search, &bin));) {
    if (get_power(search, top) > least)
      g_array_append_val(bins, top);
    if (bins->len == 2 * MOST_CANDIDATES) {
      keep_strongest(search, bins);
      least = get_power(search, g_array_index(bins, guint32, bins->len - 1));
    }
  }
  keep_strongest(search, bins);
  return bins;
}

/* Finds the place and height at which the window's own main lobe best fits three bins. */
static Tone fit_tone(const Search *search, gssize bin) {
  gssize step = MAX(1, lround(search->padding));
  double heights[3], least_misfit = INFINITY;
  for (int i = 0; i < 3; i++)
    heights[i] = sqrt(get_power(search, bin + (i - 1) * step));

  Tone best = {bin, heights[1]};
  double reach = FARTHEST_OFFSET * step;
  for (int round = 0; round < SEARCH_ROUNDS; round++, reach *= 2.0 / SEARCH_STEPS) {
    double first = best.position - reach;
    for (int trial = 0; trial <= SEARCH_STEPS; trial++) {
      double position = first + 2 * reach * trial / SEARCH_STEPS, gains[3], overlap = 0, energy = 0;
      for (int i = 0; i < 3; i++) {
        gains[i] =
            tw_lobes_get_gain(search->lobes, (bin + (i - 1) * step - position) / search->padding);
        overlap += gains[i] * heights[i];
        energy += gains[i] * gains[i];
      }
      double amplitude = overlap / energy, misfit = 0;
      for (int i = 0; i < 3; i++)
        misfit += pow(heights[i] - amplitude * gains[i], 2);
      if (misfit < least_misfit) {
        least_misfit = misfit;
        best = (Tone){position, amplitude};
      }
    }
  }
  return best;
}

static double get_leakage(const Search *search, double bins) {
  return tw_lobes_get_leakage(search->lobes, bins / search->padding,
                              search->spectrum->origin.window_length);
}

static gboolean is_leakage(const Search *search, gssize bin, const GArray *stronger) {
  double size = search->spectrum->origin.settings.size, bound = 0;
  for (guint i = 0; i < stronger->len; i++) {
    Tone tone = g_array_index(stronger, Tone, i);
    double from_mirror = MIN(bin + tone.position, size - bin - tone.position);
    bound += tone.amplitude *
             (get_leakage(search, bin - tone.position) + get_leakage(search, from_mirror));
  }
  return sqrt(get_power(search, bin)) <= LEAKAGE_MARGIN * bound;
}

/* Whether chance could lift a bin this far over the floor. Averaged noise is chi-squared, and its
 * cube root nearly normal (Wilson and Hilferty). */
static gboolean is_ripple(const Search *search, gssize bin) {
  const TwOrigin *origin = &search->spectrum->origin;
  double n_independent = MAX(1, origin->n_frames * MIN(1, 2 - origin->settings.overlap / 50));
  double variance = 1 / (9 * n_independent);
  double highest_floor =
      get_power(search, bin) / pow(1 + RIPPLE_SIGMAS * sqrt(variance) / (1 - variance), 3);
  gssize step = MAX(1, lround(search->padding));
  int n_higher = 0;
  for (int i = -FLOOR_REACH; i <= FLOOR_REACH; i++)
    n_higher += get_power(search, bin + i * step) > highest_floor;
  return n_higher > FLOOR_REACH;
}

static void add_peaks(const Search *search, int trace, guint count, TwBand band, GArray *peaks) {
  const TwOrigin *origin = &search->spectrum->origin;
  g_autoptr(GArray) candidates = find_candidates(search);
  g_autoptr(GArray) tones = g_array_new(FALSE, FALSE, sizeof(Tone));
  /* DC is not listed, but it has sidelobes, as has a tone too low to be told from it. */
  Tone dc = {0, sqrt(get_power(search, 0))};
  g_array_append_val(tones, dc);

  double bin_width = tw_origin_get_bin_width(origin),
         slack = FARTHEST_OFFSET * MAX(1, search->padding) * bin_width;
  for (guint i = 0; i < candidates->len && peaks->len < count; i++) {
    guint32 bin = g_array_index(candidates, guint32, i);
    gboolean is_outside =
        !tw_band_contains((TwBand){band.low - slack, band.high + slack}, bin * bin_width);
    gboolean is_deep = get_power(search, bin) <
                       RIPPLE_DEPTH * get_power(search, g_array_index(candidates, guint32, 0));
    if ((is_outside && tones->len > MOST_OUTSIDERS + peaks->len) ||
        (is_deep && is_ripple(search, bin)) || is_leakage(search, bin, tones))
      continue;
    Tone tone = tw_origin_is_edge_bin(origin, bin) ? (Tone){bin, sqrt(search->powers[bin])}
                                                   : fit_tone(search, bin);
    g_array_append_val(tones, tone);
    TwPeak peak = {trace, bin, tone.position * bin_width,
                   tw_power_to_db(tone.amplitude * tone.amplitude)};
    if (tw_band_contains((TwBand){band.low - bin_width / 100, band.high + bin_width / 100},
                         peak.frequency))
      g_array_append_val(peaks, peak);
  }
}

int tw_peak_compare(gconstpointer a, gconstpointer b) {
  const TwPeak *first = a, *second = b;
  return tw_number_compare(&second->level, &first->level);
}

/* The response may be that of a shorter window. Kaiser's spans one sample less than its length,
 * which widens the lobes of a short one more than those of a long one. */
static double get_padding(const TwOrigin *origin, const TwLobes *lobes) {
  double spare = lobes->window.kind == TW_WINDOW_KAISER && lobes->length > 1;
  return origin->settings.size / (origin->window_length - spare) * (lobes->length - spare) /
         lobes->length;
}

double tw_peak_get_level(const TwPeak *peak, const TwScaling *scaling) {
  TwScaling flat = tw_scaling_with_weighting(*scaling, TW_WEIGHTING_Z);
  return peak->level + tw_power_to_db(tw_scaling_get_gain(&flat, peak->frequency));
}

GArray *tw_peaks_find_in_band(const TwSpectrum *spectrum, guint count, TwBand band) {
  const TwOrigin *origin = &spectrum->origin;
  TwWindow window = tw_origin_get_window(origin);
  g_autoptr(TwLobes) lobes =
      tw_lobes_new(&window, MIN(origin->window_length, TW_LOBES_QUICK_LENGTH));
  GArray *peaks = g_array_new(FALSE, FALSE, sizeof(TwPeak));
  for (int trace = 0; trace < origin->n_traces; trace++) {
    Search search = {spectrum, tw_spectrum_get_powers(spectrum, trace), lobes,
                     get_padding(origin, lobes)};
    /* Fitting can change the order of close rivals, so a few more are tried than are kept. */
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(TwPeak));
    add_peaks(&search, trace, count + SPARE_PEAKS, band, found);
    g_array_sort(found, tw_peak_compare);
    g_array_append_vals(peaks, found->data, MIN(found->len, count));
  }
  g_array_sort(peaks, tw_peak_compare);
  return peaks;
}
