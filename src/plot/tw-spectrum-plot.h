#pragma once

#include "analysis/tw-curve.h"
#include "analysis/tw-distortion.h"
#include "plot/tw-chart.h"
#include "plot/tw-legend.h"
#include "plot/tw-level-fit.h"

#define TW_MAX_SPECTRUM_LAYERS 8

/* One file's spectrum. */
typedef struct {
  const TwCurve *curve;
  double gain_db; /* added to what is drawn, to match it to the first layer */
  gboolean is_hidden;
} TwSpectrumLayer;

/* Spectra with a legend and labelled peaks: a colour a channel for one file, a colour a file for
 * several. A second chart below holds the differences, if there are any. */
typedef struct {
  TwSpectrumLayer layers[TW_MAX_SPECTRUM_LAYERS];
  int n_layers;                   /* at least 1 */
  gboolean shows_difference;      /* each later layer less the first */
  const TwCurve *reference;       /* may be NULL; the first layer less this is a difference too */
  const TwCurve *held;            /* may be NULL; the first layer's peak hold */
  const GArray *peaks;            /* of TwPeak, in the first layer; may be NULL */
  const TwDistortion *distortion; /* of the first layer, to mark its harmonics; may be NULL */
  TwView view;
  const TwLevelRange *seen;              /* may be NULL; a fitted axis holds these levels too */
  double min_difference, max_difference; /* dB; if they are equal, the axis fits the data */
  gboolean offers_matching;              /* the legend has a button for each unmatched layer */
} TwSpectrumPlot;

/* A plot only borrows its results. These keep all of them alive, as for an export, and let them go.
 */
void tw_spectrum_plot_hold(const TwSpectrumPlot *plot);
void tw_spectrum_plot_release(const TwSpectrumPlot *plot);

/* The highest of the spectra's sample rates, which bounds the frequency axis. */
double tw_spectrum_plot_get_sample_rate(const TwSpectrumPlot *plot);

TwColor tw_spectrum_plot_get_color(const TwSpectrumPlot *plot, const TwTheme *theme, int layer,
                                   int trace);

TwChart tw_spectrum_plot_get_chart(const TwSpectrumPlot *plot, const TwTheme *theme, TwRect bounds);

gboolean tw_spectrum_plot_has_difference(const TwSpectrumPlot *plot);

/* FALSE if the plot has no differences. */
gboolean tw_spectrum_plot_get_difference_chart(const TwSpectrumPlot *plot, const TwTheme *theme,
                                               TwRect bounds, TwChart *chart);

/* Laid out. With several layers, its first entries are theirs. */
TwLegend tw_spectrum_plot_dup_legend(const TwSpectrumPlot *plot, const TwTheme *theme,
                                     TwRect bounds);

/* A TwDrawFunc. */
void tw_spectrum_plot_draw(cairo_t *cr, const TwTheme *theme, TwRect bounds, gpointer plot);

/* The settings of every spectrum on show in words, a line each. */
char *tw_spectrum_plot_dup_caption(const TwSpectrumPlot *plot);
