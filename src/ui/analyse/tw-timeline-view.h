#pragma once

#include "plot/tw-timeline-plot.h"
#include "ui/analyse/tw-plot-view.h"

/* The waveform and the spectrogram, with the selection, its box and the playhead. It emits
 * "panels-changed" when it has room for another number of panels, or has other traces. */
#define TW_TYPE_TIMELINE_VIEW (tw_timeline_view_get_type())
G_DECLARE_FINAL_TYPE(TwTimelineView, tw_timeline_view, TW, TIMELINE_VIEW, TwPlotView)

void tw_timeline_view_set_analyser(TwTimelineView *self, TwAnalyser *analyser);
void tw_timeline_view_show(TwTimelineView *self, TwSpan span);

/* Which of all the traces have a panel. */
typedef struct {
  int first, count, n_traces;
} TwTimelinePanels;

TwTimelinePanels tw_timeline_view_get_panels(TwTimelineView *self);
void tw_timeline_view_show_trace(TwTimelineView *self, int trace);

/* Makes a box of the frequencies in view, over the selection or else the time in view. */
void tw_timeline_view_box_view(TwTimelineView *self);

/* What it draws now, with the results borrowed. There must be a source. */
TwTimelinePlot tw_timeline_view_get_plot(TwTimelineView *self);
