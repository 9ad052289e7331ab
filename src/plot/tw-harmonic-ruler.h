#pragma once

#include "plot/tw-chart.h"

/* Numbered lines at the multiples of a frequency, for as long as they can be told apart. The
 * frequency runs along the chart's x axis, or along y if `is_upright`. */
void tw_harmonic_ruler_draw(cairo_t *cr, const TwTheme *theme, const TwChart *chart,
                            gboolean is_upright, double fundamental);
