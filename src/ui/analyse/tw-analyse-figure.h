#pragma once

#include "ui/analyse/tw-spectrum-view.h"
#include "ui/analyse/tw-timeline-view.h"
#include "ui/widgets/tw-figure-dialog.h"

/* What is on the screen at the moment of the call, as twiddle-cli would draw it. `use` is
 * tw_figure_dialog_show() or tw_figure_copy(). The view must have its result. */
void tw_offer_spectrum_figure(TwSpectrumView *view, TwAnalyser *analyser, TwFigureFunc use);
void tw_offer_timeline_figure(TwTimelineView *view, TwDocument *document, TwFigureFunc use);

/* The twiddle-cli line for that spectrogram, without an output. NULL unless the audio is a file. */
char *tw_timeline_figure_dup_command(TwTimelineView *view, TwDocument *document);
