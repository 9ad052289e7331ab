#pragma once

#include "document/tw-analyser.h"

#include <gtk/gtk.h>

/* What a response is measured against, channel 1 or another file, and its delay. */
#define TW_TYPE_REFERENCE_BAR (tw_reference_bar_get_type())
G_DECLARE_FINAL_TYPE(TwReferenceBar, tw_reference_bar, TW, REFERENCE_BAR, GtkBox)

void tw_reference_bar_set_analyser(TwReferenceBar *self, TwAnalyser *analyser);
