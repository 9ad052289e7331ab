#pragma once

#include "ui/widgets/tw-document-box.h"

/* The document's algorithm and N, timed on every backend, for the Analyse page's sidebar. */
#define TW_TYPE_TIMING_BARS (tw_timing_bars_get_type())
G_DECLARE_FINAL_TYPE(TwTimingBars, tw_timing_bars, TW, TIMING_BARS, TwDocumentBox)
