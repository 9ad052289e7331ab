#pragma once

#include "plot/tw-spectrum-plot.h"

/* A place on one curve of a spectrum. It keeps its frequency when the spectrum changes, and moves
 * to the first layer or the last trace if its own has gone. */
typedef struct {
  gboolean is_set;
  double frequency;
  int layer, trace;
} TwSpectrumCursor;

/* On the highest bin within a few pixels of x, of the curve that passes nearest to y. */
TwSpectrumCursor tw_spectrum_cursor_pick(const TwSpectrumPlot *plot, const TwChart *chart,
                                         gboolean is_difference, double x, double y);

/* On the first layer's highest bin in view. */
TwSpectrumCursor tw_spectrum_cursor_find_highest(const TwSpectrumPlot *plot, const TwChart *chart);

/* To the next bin, or the next of the plot's peaks, up (1) or down (−1) in frequency. */
TwSpectrumCursor tw_spectrum_cursor_step(TwSpectrumCursor cursor, const TwSpectrumPlot *plot,
                                         int direction);
TwSpectrumCursor tw_spectrum_cursor_jump(TwSpectrumCursor cursor, const TwSpectrumPlot *plot,
                                         int direction);

/* The nearest bin of the first layer. */
void tw_spectrum_cursor_get_bin(TwSpectrumCursor cursor, const TwSpectrumPlot *plot, int *trace,
                                size_t *bin);

/* The bin's frequency or, on a peak, the peak's own between the bins. */
double tw_spectrum_cursor_get_frequency(TwSpectrumCursor cursor, const TwSpectrumPlot *plot);

/* What `cursor` reads and, if `origin` is set and lies elsewhere, how far it is from that. */
char *tw_spectrum_cursor_describe(TwSpectrumCursor cursor, TwSpectrumCursor origin,
                                  const TwSpectrumPlot *plot);
void tw_spectrum_cursor_draw(cairo_t *cr, const TwTheme *theme, const TwChart *chart,
                             TwSpectrumCursor cursor, TwSpectrumCursor origin,
                             const TwSpectrumPlot *plot);
