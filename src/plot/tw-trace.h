#pragma once

#include "analysis/tw-curve.h"
#include "plot/tw-chart.h"

/* One curve of a spectrum, reduced to what a chart's pixels can show. */
typedef struct {
  double frequency, level;
} TwTracePoint;

/* TwTracePoints: the highest bin in each column of pixels that has one, and the nearest bin beyond
 * each side. */
GArray *tw_trace_sample(const TwChart *chart, const TwCurve *curve, int trace);

/* `minuend` less `subtrahend` as both are drawn, wherever they overlap. */
GArray *tw_trace_subtract(const TwChart *chart, const GArray *minuend, const GArray *subtrahend);

/* The largest size of such a difference, where both of its terms lie above `floor_level`. */
double tw_trace_find_largest_difference(const GArray *minuend, const GArray *difference,
                                        double floor_level);

void tw_trace_draw(cairo_t *cr, const TwChart *chart, const GArray *points, TwColor color,
                   double alpha);
