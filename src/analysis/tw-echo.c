#include "analysis/tw-echo.h"

#include "base/tw-memory.h"
#include "base/tw-number.h"

#include <math.h>

#define NEGLIGIBLE 0.003  /* of H's size */
#define SIGNIFICANCE 2.0  /* times what noise alone would make the two responses differ by */
#define EARLY_RADIANS 0.3 /* from one bin of the long frames to the next */
#define WIDESPREAD 0.25   /* the share of the groups from which an echo is assumed in all */
#define MARGIN 3.0        /* from a group's median error to about its largest */

enum {
  LARGEST_SIZE = 1 << 17,
  LEAST_FACTOR = 4,       /* between the two sizes */
  FEWEST_FRAMES = 3,      /* end to end in the selection */
  MOST_SAMPLES = 1 << 21, /* so that a long recording takes no longer for this */
  GROUP_BINS = 32,
};

/* The RMS of what the reference does not explain, as a share of what it does. */
static double get_incoherence(const TwCrossBin *bin) {
  double explained = pow(cabs(bin->xy), 2);
  return explained > 0 ? sqrt(fmax(bin->xx * bin->yy / explained - 1, 0)) : INFINITY;
}

/* Whether what the long frames add comes before the main response, by how its phase turns. A
 * sweep's harmonics do, and the short frames are right to leave those out. */
static gboolean is_early(const TwCrossBin *bins, const TwCrossBin *longer, size_t count,
                         size_t factor) {
  double complex turn = 0;
  for (size_t i = 0; i + 1 < count; i++) {
    const TwCrossBin *at = &longer[i * factor], *next = at + 1;
    double complex h = bins[i].xy / bins[i].xx;
    turn += (next->xy / next->xx - h) * conj(at->xy / at->xx - h);
  }
  return carg(turn) > EARLY_RADIANS;
}

/* The median difference between the two responses over some bins, or 0 if it is no echo. Bin k of
 * the short frames is bin k·factor of the long ones. */
static double compare_group(const TwCrossBin *bins, const TwCrossBin *longer, size_t count,
                            size_t factor, double n_averages) {
  double differences[GROUP_BINS], deviations[GROUP_BINS];
  for (size_t i = 0; i < count; i++) {
    const TwCrossBin *own = &bins[i], *other = &longer[i * factor];
    deviations[i] = get_incoherence(other) / sqrt(n_averages - 1);
    /* Beside a strong partial H1 is off by its own slope, and that is no echo. */
    const TwCrossBin *beside = i > 0 ? own - 1 : own + 1;
    double complex h = own->xy / own->xx;
    double slope = cabs(beside->xy / beside->xx / h - 1);
    double difference = cabs(h * other->xx / other->xy - 1) - slope;
    differences[i] = isfinite(difference) ? fmin(difference, get_incoherence(own)) : 0;
  }
  double echo = tw_number_find_median(differences, count);
  double least = fmax(NEGLIGIBLE, SIGNIFICANCE * tw_number_find_median(deviations, count));
  return echo > least && !is_early(bins, longer, count, factor) ? echo : 0;
}

static void fill_errors(const TwCrossBin *bins, const TwCrossBin *longer, size_t n_bins,
                        size_t factor, double n_averages, double *errors) {
  size_t count = MIN(GROUP_BINS, n_bins), n_groups = tw_divide_up(n_bins, count), n_found = 0;
  g_autofree double *echoes = g_new(double, n_groups);
  g_autofree double *found = g_new(double, n_groups);
  for (size_t i = 0; i < n_groups; i++) {
    size_t first = MIN(i * count, n_bins - count);
    echoes[i] = compare_group(bins + first, longer + first * factor, count, factor, n_averages);
    if (echoes[i] > 0)
      found[n_found++] = echoes[i];
  }
  /* Long frames fade a sweep's ends. So a widespread echo is assumed everywhere. */
  double usual =
      n_found > MAX(1, WIDESPREAD * n_groups) ? tw_number_find_median(found, n_found) : 0;
  for (size_t bin = 0; bin < n_bins; bin++)
    errors[bin] = MARGIN * fmax(echoes[bin / count], usual);
}

double *tw_echo_measure(const TwSignalPair *pair, const TwOrigin *origin, gint64 delay,
                        const TwCrossBin *bins, GCancellable *cancellable, GError **error) {
  size_t size = origin->settings.size, n_bins = tw_bin_count(size), factor = 1;
  size_t n_samples = MIN(origin->span.count, MOST_SAMPLES);
  while (2 * factor * size <= MIN(LARGEST_SIZE, n_samples / FEWEST_FRAMES))
    factor *= 2;
  g_autofree double *errors = tw_new0(double, n_bins, error);
  if (!errors || factor < LEAST_FACTOR || n_bins < 2)
    return g_steal_pointer(&errors);

  TwSettings settings = tw_settings_with_own_size(&origin->settings, factor * size);
  settings.window = tw_default_settings.window;
  settings.overlap = tw_default_settings.overlap;
  settings.duration = n_samples / origin->sample_rate;
  TwOrigin second;
  g_autofree TwCrossBin *longer =
      tw_origin_init(&second, pair->measured.source, &settings, error)
          ? tw_cross_spectrum_compute(pair, &second, delay,
                                      &(TwMonitor){.cancellable = cancellable}, error)
          : NULL;
  if (longer)
    fill_errors(bins, longer, n_bins, factor, tw_origin_count_independent_frames(&second), errors);
  tw_origin_clear(&second);
  return longer ? g_steal_pointer(&errors) : NULL;
}
