#pragma once

#include "compute/tw-plan.h"

/* The tuned algorithm is the four-step FFT. It lays its N points out row by row in a grid,
 * transforms every column, applies twiddles, and transforms every row. Bin k then stands in row k
 * mod height, column k / height. Neighbouring columns, and then neighbouring rows, fill the lanes
 * of a vector. */
typedef struct {
  size_t height, width;
} TwGridShape;

/* Finds the cheapest shape that fills vectors of so many lanes. There is none if the size is too
 * small or has a prime factor above 13. */
gboolean tw_grid_choose_shape(const TwPlanSpec *spec, unsigned lanes, TwGridShape *shape);
