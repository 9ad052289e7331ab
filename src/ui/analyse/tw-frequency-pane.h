#pragma once

#include "ui/analyse/tw-spectrum-view.h"

/* The lower half of the Analyse page: the plots over frequency, with their bar and their options.
 */
#define TW_TYPE_FREQUENCY_PANE (tw_frequency_pane_get_type())
G_DECLARE_FINAL_TYPE(TwFrequencyPane, tw_frequency_pane, TW, FREQUENCY_PANE, GtkBox)

void tw_frequency_pane_set_analyser(TwFrequencyPane *self, TwAnalyser *analyser);
TwSpectrumView *tw_frequency_pane_get_spectrum(TwFrequencyPane *self);
