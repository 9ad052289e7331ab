#pragma once

#include "analysis/tw-curve.h"
#include "plot/tw-chart.h"

/* A trace a channel, with labelled peaks. With a reference, that too, and their difference below.
 */
typedef struct {
  const TwCurve *curve;
  const TwCurve *reference; /* may be NULL */
  const GArray *peaks;      /* of TwPeak; may be NULL */
  TwView view;
} TwSpectrumPlot;

/* The higher of the two spectra's sample rates, which bounds the frequency axis. */
double tw_spectrum_plot_get_sample_rate(const TwSpectrumPlot *plot);

TwChart tw_spectrum_plot_get_chart(const TwSpectrumPlot *plot, const TwTheme *theme, TwRect bounds);

/* A TwDrawFunc. */
void tw_spectrum_plot_draw(cairo_t *cr, const TwTheme *theme, TwRect bounds, gpointer plot);

/* The settings of both spectra in words. */
char *tw_spectrum_plot_dup_caption(const TwSpectrumPlot *plot);
