#pragma once

#include "analysis/tw-spectrogram.h"
#include "plot/tw-chart.h"

/* Paints one trace of a spectrogram onto a chart of seconds against Hz, which need not be the view
 * that it was computed for. Each pixel takes the highest cell under it. `pixel_scale` is the
 * device's pixels to one of Cairo's units. */
void tw_heatmap_draw(cairo_t *cr, const TwChart *chart, const TwSpectrogram *spectrogram, int trace,
                     const TwSettings *settings, double pixel_scale);

/* The levels that the colours stand for. `spectrogram` may be NULL. */
TwAxis tw_heatmap_get_level_axis(const TwSpectrogram *spectrogram, const TwSettings *settings);

/* The colours of those levels, from the bottom of `area` to its top. */
void tw_heatmap_draw_scale(cairo_t *cr, TwRect area, TwColours colours);

/* The level at a point, or NAN if that has not been computed. */
double tw_heatmap_get_level(const TwSpectrogram *spectrogram, int trace, double seconds,
                            double frequency);
