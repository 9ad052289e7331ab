#pragma once

#include "plot/tw-timeline-plot.h"
#include "ui/analyse/tw-plot-view.h"

/* The waveform and the spectrogram, with the selection and the playhead. */
#define TW_TYPE_TIMELINE_VIEW (tw_timeline_view_get_type())
G_DECLARE_FINAL_TYPE(TwTimelineView, tw_timeline_view, TW, TIMELINE_VIEW, TwPlotView)

void tw_timeline_view_set_analyser(TwTimelineView *self, TwAnalyser *analyser);
void tw_timeline_view_show(TwTimelineView *self, TwSpan span);

/* What it draws now, with the results borrowed. There must be a source. */
TwTimelinePlot tw_timeline_view_get_plot(TwTimelineView *self);
