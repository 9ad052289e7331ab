#pragma once

#include "ui/analyse/tw-spectrum-view.h"

/* The lower half of the Analyse page: spectrum, bands or response, with their bar and options. */
#define TW_TYPE_FREQUENCY_PANE (tw_frequency_pane_get_type())
G_DECLARE_FINAL_TYPE(TwFrequencyPane, tw_frequency_pane, TW, FREQUENCY_PANE, GtkBox)

/* Adds the action "view", whose state is "spectrum", "bands" or "response". */
void tw_frequency_pane_set_analyser(TwFrequencyPane *self, TwAnalyser *analyser,
                                    GActionMap *actions);

TwSpectrumView *tw_frequency_pane_get_spectrum(TwFrequencyPane *self);

/* The plot on show, and what it shows: TW_RESULT_CURVE, TW_RESULT_BANDS or TW_RESULT_RESPONSE. */
TwPlotView *tw_frequency_pane_get_plot(TwFrequencyPane *self);
TwResults tw_frequency_pane_get_shown(TwFrequencyPane *self);
