#include "analysis/tw-shelf.h"

#include "base/tw-number.h"

#include <math.h>

#define CELL_HZ 25.0
#define LOWEST_HZ 1000.0
#define EDGE_DB 6.0
#define LEAST_FALL_DB 12.0
#define APART 1.1             /* two edges further apart than this ratio are two shelves */
#define UNEVENNESS_WEIGHT 3.0 /* how much more a shelf must fall for each dB of slope before it */
#define DEEPEST_DB 140.0      /* under the highest bin; below that lies only rounding */

enum {
  FEWEST_CELL_BINS = 4,
  NARROWEST_STEP = 4 /* in cells */
};

static double find_median(const double *values, size_t first, size_t end) {
  g_autofree double *copy = g_memdup2(values + first, (end - first) * sizeof *values);
  return tw_number_find_median(copy, end - first);
}

/* The level of each run of `cell_bins` bins, as a median, so that tones do not count. */
static double *measure_cells(const TwSpectrum *spectrum, int trace, size_t cell_bins,
                             size_t n_cells) {
  const double *powers = tw_spectrum_get_powers(spectrum, trace);
  double highest = 0, *cells = g_new(double, n_cells);
  for (size_t bin = 0; bin < spectrum->n_bins; bin++)
    highest = MAX(highest, powers[bin]);
  for (size_t i = 0; i < n_cells; i++)
    cells[i] = fmax(tw_power_to_db(find_median(powers, i * cell_bins, (i + 1) * cell_bins)),
                    tw_power_to_db(highest) - DEEPEST_DB);
  return cells;
}

/* Whether the level crosses EDGE_DB under the plateau at `cell`, has fallen far a step later, and
 * stays at least `depth` down from there on. A filter's steady slope, or a tone's skirt, has no
 * plateau. */
static gboolean is_edge(const double *cells, size_t n_cells, size_t cell, size_t step,
                        double depth) {
  size_t near = MAX(2, step / 8), after = MIN(cell + step / 2, n_cells - NARROWEST_STEP);
  double plateau = find_median(cells, cell - 2 * step, cell - step);
  if (find_median(cells, cell - near, cell) < plateau - EDGE_DB ||
      find_median(cells, cell, MIN(cell + near, n_cells)) >= plateau - EDGE_DB)
    return FALSE;
  double unevenness = fmax(fabs(find_median(cells, cell - 3 * step, cell - 2 * step) - plateau),
                           find_median(cells, cell - step, cell) - plateau);
  for (size_t first = after; first + NARROWEST_STEP <= n_cells; first += step) {
    double least_fall = first == after ? LEAST_FALL_DB + UNEVENNESS_WEIGHT * unevenness : depth;
    if (plateau - find_median(cells, first, MIN(first + step, n_cells)) < least_fall)
      return FALSE;
  }
  return TRUE;
}

/* The split within a step of `cell` that best parts the cells near the plateau from those under it.
 */
static size_t place_edge(const double *cells, size_t n_cells, size_t cell, size_t step) {
  double level = find_median(cells, cell - 2 * step, cell - step) - EDGE_DB;
  gssize lead = 0, best = 0;
  size_t edge = cell - step;
  for (size_t i = edge; i < MIN(cell + step, n_cells); i++) {
    lead += cells[i] >= level ? 1 : -1;
    if (lead > best) {
      best = lead;
      edge = i + 1;
    }
  }
  return edge;
}

double tw_shelf_find(const TwSpectrum *spectrum, int trace) {
  /* A codec cuts sharply. A resampler may take its time, but so may music, and must then fall more.
   */
  static const struct {
    double step_share, depth_db;
  } kinds[] = {{0.02, 12}, {0.04, 18}, {0.08, 26}};
  const TwOrigin *origin = &spectrum->origin;
  double bin_width = tw_origin_get_bin_width(origin);
  double finest = FEWEST_CELL_BINS * origin->sample_rate / origin->window_length;
  size_t cell_bins = (size_t)ceil(MAX(CELL_HZ, finest) / bin_width);
  size_t n_cells = spectrum->n_bins / cell_bins;
  double cell_width = cell_bins * bin_width;
  if (n_cells <= NARROWEST_STEP)
    return NAN;
  g_autofree double *cells = measure_cells(spectrum, trace, cell_bins, n_cells);

  /* The highest shelf, placed by the narrowest step that finds it. */
  size_t edge = 0;
  for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
    for (size_t cell = n_cells - NARROWEST_STEP;
         cell * cell_width >= LOWEST_HZ && cell > APART * edge; cell--) {
      size_t step = (size_t)(kinds[i].step_share * cell);
      if (step >= NARROWEST_STEP && is_edge(cells, n_cells, cell, step, kinds[i].depth_db))
        edge = place_edge(cells, n_cells, cell, step);
    }
  return edge ? round(edge * cell_width) : NAN;
}
