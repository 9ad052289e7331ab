#include "analysis/tw-shelf.h"

#include "base/tw-number.h"

#include <math.h>

#define CELL_HZ 25.0
#define LOWEST_HZ 1000.0
#define WIDEST_STEP_HZ 1000.0
#define STEP_SHARE 0.08 /* of the frequency, where that is less */
#define LEAST_FALL_DB 12.0
#define STEEPENING_DB 1.5
#define EDGE_DB 6.0
#define DEEPEST_DB 140.0 /* under the highest bin; below that lies only rounding */

enum {
  FEWEST_CELL_BINS = 4,
  FEWEST_FLOOR_CELLS = 4
};

static double find_median(const double *values, size_t first, size_t end) {
  g_autofree double *sorted = g_memdup2(values + first, (end - first) * sizeof *values);
  qsort(sorted, end - first, sizeof *sorted, tw_number_compare);
  return sorted[(end - first) / 2];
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

/* The level of the step that ends at `cell`, less that of the step before it. */
static double get_slope(const double *cells, size_t cell, size_t step) {
  return find_median(cells, cell - step, cell) - find_median(cells, cell - 2 * step, cell - step);
}

/* Whether the step after `cell` falls far more than the step before it did, and nothing after it
 * rises again. A filter's steady slope, or a tone's skirt, is no shelf. */
static gboolean is_shelf(const double *cells, size_t n_cells, size_t cell, size_t step) {
  size_t after = MIN(cell + step, n_cells - FEWEST_FLOOR_CELLS);
  double top = find_median(cells, cell - step, cell);
  for (size_t first = after; first + FEWEST_FLOOR_CELLS <= n_cells; first += step) {
    double least_fall = LEAST_FALL_DB + (first == after ? 2 * fabs(get_slope(cells, cell, step)) : 0);
    if (top - find_median(cells, first, MIN(first + step, n_cells)) < least_fall)
      return FALSE;
  }
  return TRUE;
}

/* The split that best parts the cells on the trend from those that are well under it. The trend is
 * taken from before the fall starts to steepen, which for a resampler is some way down. */
static size_t find_edge(const double *cells, size_t n_cells, size_t shelf, size_t step) {
  size_t flat = shelf;
  while (flat >= 4 * step && get_slope(cells, flat, step) < get_slope(cells, flat - step, step) - STEEPENING_DB)
    flat -= step / 2;
  flat -= flat < shelf ? step : 0;
  double top = find_median(cells, flat - step, flat), slope = MIN(get_slope(cells, flat, step), 0) / step;
  gssize lead = 0, best = 0;
  size_t edge = flat - step;
  for (size_t cell = edge; cell < MIN(shelf + 2 * step, n_cells); cell++) {
    double trend = top + slope * ((double)cell - flat + step / 2.0);
    lead += cells[cell] >= trend - EDGE_DB ? 1 : -1;
    if (lead >= best) {
      best = lead;
      edge = cell + 1;
    }
  }
  return edge;
}

double tw_shelf_find(const TwSpectrum *spectrum, int trace) {
  const TwOrigin *origin = &spectrum->origin;
  double bin_width = tw_origin_get_bin_width(origin);
  double finest = FEWEST_CELL_BINS * origin->sample_rate / origin->window_length;
  size_t cell_bins = (size_t)ceil(MAX(CELL_HZ, finest) / bin_width);
  size_t n_cells = spectrum->n_bins / cell_bins;
  double cell_width = cell_bins * bin_width;
  if (n_cells <= FEWEST_FLOOR_CELLS)
    return NAN;
  g_autofree double *cells = measure_cells(spectrum, trace, cell_bins, n_cells);

  /* Downwards, so as to end on the lowest cell of the highest shelf. */
  size_t shelf = 0, shelf_step = 0;
  for (size_t cell = n_cells - FEWEST_FLOOR_CELLS; cell * cell_width >= LOWEST_HZ; cell--) {
    size_t step = (size_t)(MIN(WIDEST_STEP_HZ, STEP_SHARE * cell * cell_width) / cell_width);
    if (step < 2 || cell + step / 2 < shelf)
      break;
    if (is_shelf(cells, n_cells, cell, step)) {
      shelf = cell;
      shelf_step = step;
    }
  }
  return shelf ? round(cell_width * find_edge(cells, n_cells, shelf, shelf_step)) : NAN;
}
