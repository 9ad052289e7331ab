#pragma once

#include "plot/tw-spectrum-plot.h"
#include "ui/analyse/tw-plot-view.h"

/* The spectrum, with a cursor that follows the pointer and stays where it is clicked. A
 * second cursor is measured from the first. */
#define TW_TYPE_SPECTRUM_VIEW (tw_spectrum_view_get_type())
G_DECLARE_FINAL_TYPE(TwSpectrumView, tw_spectrum_view, TW, SPECTRUM_VIEW, TwPlotView)

void tw_spectrum_view_set_analyser(TwSpectrumView *self, TwAnalyser *analyser);

/* What it draws now, with the results borrowed. There must be findings. */
TwSpectrumPlot tw_spectrum_view_get_plot(TwSpectrumView *self);

/* Leaves a cursor where the present one is, for it to be measured from. */
void tw_spectrum_view_mark_cursor(TwSpectrumView *self);
void tw_spectrum_view_clear_cursors(TwSpectrumView *self);

/* The bin under the cursor or, with no cursor, the highest. There must be findings. */
void tw_spectrum_view_get_bin(TwSpectrumView *self, int *trace, size_t *bin);
