#pragma once

#include "analysis/tw-spectrogram.h"
#include "analysis/tw-waveform.h"
#include "plot/tw-chart.h"

/* A waveform over one spectrogram panel a trace, all on one time axis, with the colours' legend. */
typedef struct {
  double start, end; /* seconds */
  double sample_rate;
  int first_trace, n_traces; /* those on show */
  TwSettings settings;       /* for the view, the scale and the channels' names */
  gboolean has_waveform;
  double pixel_scale;
  const TwWaveform *waveform; /* either may be NULL, or cover another time */
  const TwSpectrogram *spectrogram;
} TwTimelinePlot;

#define TW_TIMELINE_WAVEFORM (-1)

/* The chart of a trace's panel, or of TW_TIMELINE_WAVEFORM. */
TwChart tw_timeline_plot_get_chart(const TwTimelinePlot *plot, const TwTheme *theme, TwRect bounds,
                                   int trace);

/* How many panels, of that many, have a useful height in those bounds; at least a stereo pair. */
int tw_timeline_plot_count_fitting(const TwTimelinePlot *plot, const TwTheme *theme, TwRect bounds,
                                   int n_traces);

/* The bounds in which, with no waveform, each panel has exactly this size. */
TwRect tw_timeline_plot_get_bounds(const TwTimelinePlot *plot, const TwTheme *theme,
                                   int panel_width, int panel_height);

/* A TwDrawFunc. */
void tw_timeline_plot_draw(cairo_t *cr, const TwTheme *theme, TwRect bounds, gpointer plot);
