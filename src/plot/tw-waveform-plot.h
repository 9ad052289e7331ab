#pragma once

#include "analysis/tw-waveform.h"
#include "plot/tw-chart.h"

/* Draws every trace onto a chart of seconds against amplitude. */
void tw_waveform_plot_draw(cairo_t *cr, const TwTheme *theme, const TwChart *chart,
                           const TwWaveform *waveform);
