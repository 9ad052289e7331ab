#pragma once

#include "analysis/tw-bands.h"
#include "plot/tw-chart.h"
#include "plot/tw-legend.h"

/* The bands of one file. */
typedef struct {
  const TwBands *bands;
  double gain_db; /* added to every level */
  gboolean is_hidden;
} TwBandsLayer;

/* A bar for each band, channel and file, and beside them the totals. The frequency axis is
 * logarithmic whatever the view says. */
typedef struct {
  TwBandsLayer *layers;
  int n_layers; /* 1 or more */
  TwView view;
} TwBandsPlot;

/* The chart of the bands, in Hz and dB, without the totals. */
TwChart tw_bands_plot_get_chart(const TwBandsPlot *plot, const TwTheme *theme, TwRect bounds);

/* How far the frequency axis can be moved, for tw_axis_move(). */
TwAxisLimits tw_bands_plot_get_limits(const TwBandsPlot *plot);

typedef struct {
  int layer, trace;
  int band; /* or TW_BANDS_TOTAL */
  double level;
  TwRect column; /* all of the chart's height over that band */
} TwBandsHit;

#define TW_BANDS_TOTAL (-1)

/* Of the bars in the band at a point, the one whose top is nearest. FALSE if there is none. */
gboolean tw_bands_plot_find(const TwBandsPlot *plot, const TwTheme *theme, TwRect bounds, double x,
                            double y, TwBandsHit *hit);

TwLegendHit tw_bands_plot_find_in_legend(const TwBandsPlot *plot, const TwTheme *theme,
                                         TwRect bounds, double x, double y);

/* For a cursor: "1000 Hz · −20.00 dBFS · Channel 1". */
char *tw_bands_plot_describe_hit(const TwBandsPlot *plot, const TwBandsHit *hit);

/* A TwDrawFunc. */
void tw_bands_plot_draw(cairo_t *cr, const TwTheme *theme, TwRect bounds, gpointer plot);

/* The audio and settings in words, a line for each layer that is shown. */
char *tw_bands_plot_dup_caption(const TwBandsPlot *plot);
