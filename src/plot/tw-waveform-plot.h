#pragma once

#include "analysis/tw-waveform.h"
#include "plot/tw-chart.h"

/* Draws those of the traces that it has onto a chart of seconds against amplitude. */
void tw_waveform_plot_draw(cairo_t *cr, const TwTheme *theme, const TwChart *chart,
                           const TwWaveform *waveform, int first_trace, int n_traces);
