#pragma once

#include "analysis/tw-response.h"
#include "plot/tw-chart.h"

/* Gain, phase and coherence over one frequency axis, under a line that states the delay. Gain and
 * phase fade where coherence is poor. The gain's range fits its coherent part: a view's levels are
 * in another unit, and do not apply. */
typedef struct {
  const TwResponse *response;
  TwView view;
} TwResponsePlot;

typedef enum {
  TW_RESPONSE_GAIN,
  TW_RESPONSE_PHASE,
  TW_RESPONSE_COHERENCE,
  TW_N_RESPONSE_PANELS,
} TwResponsePanel;

TwChart tw_response_plot_get_chart(const TwResponsePlot *plot, const TwTheme *theme, TwRect bounds,
                                   TwResponsePanel panel);

/* How far the frequency axis can be moved, for tw_axis_move(). */
TwAxisLimits tw_response_plot_get_limits(const TwResponsePlot *plot);

/* For a cursor, of the nearest bin: "1000 Hz · −3.01 dB · −45.0° · coherence 0.998". */
char *tw_response_plot_describe_point(const TwResponsePlot *plot, double frequency);

/* A TwDrawFunc. */
void tw_response_plot_draw(cairo_t *cr, const TwTheme *theme, TwRect bounds, gpointer plot);

/* The two signals, the settings and the delay in words. */
char *tw_response_plot_dup_caption(const TwResponsePlot *plot);
