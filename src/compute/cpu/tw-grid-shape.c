#include "compute/cpu/tw-grid-shape.h"

#include "compute/cpu/tw-strip.h"

#include <math.h>

/* In the units of tw_strip_fft_cost(): to transpose one vector and apply its twiddles, to start on
 * a strip, and to copy one point of a real grid's row 0, which is done without vectors. */
enum {
  TURN_COST = 14,
  STRIP_COST = 60,
  TOP_ROW_COST = 5
};

/* The longer a strip, the less of it stays in the cache, so a square grid wins a close call. */
#define COST_PER_DOUBLED_ASPECT 0.01
enum {
  MAX_ASPECT = 32
};

/* Infinite if the grid is too small to fill the vectors, or a side has a large prime factor. */
static double estimate_cost(TwGridShape shape, unsigned lanes, gboolean is_real) {
  size_t packing = is_real ? 2 : 1; /* real columns go two to a lane, and give half the rows */
  if (MIN(shape.height, shape.width) < packing * lanes)
    return INFINITY;
  double column_strips = tw_divide_up(shape.width, packing * lanes);
  double row_strips = tw_divide_up(shape.height / packing, lanes);
  double cost = column_strips * (tw_strip_fft_cost(shape.height) + STRIP_COST) +
                row_strips * (tw_strip_fft_cost(shape.width) + STRIP_COST) +
                column_strips * row_strips * packing * lanes * TURN_COST +
                (is_real ? shape.width * TOP_ROW_COST : 0);
  return cost * (1 + COST_PER_DOUBLED_ASPECT * fabs(log2((double)shape.height / shape.width)));
}

gboolean tw_grid_choose_shape(const TwPlanSpec *spec, unsigned lanes, TwGridShape *shape) {
  double least = INFINITY;
  size_t tallest = sqrt((double)spec->size * MAX_ASPECT);
  for (size_t height = MAX(tallest / MAX_ASPECT, 1); height <= tallest; height++) {
    if (spec->size % height != 0)
      continue;
    TwGridShape candidate = {.height = height, .width = spec->size / height};
    double cost = estimate_cost(candidate, lanes, spec->input == TW_INPUT_REAL_FRAMES);
    if (cost < least) {
      least = cost;
      *shape = candidate;
    }
  }
  return isfinite(least);
}
