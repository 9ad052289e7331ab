#pragma once

#include "ui/analyse/tw-spectrum-view.h"
#include "ui/analyse/tw-timeline-view.h"

/* Each saves what is on the screen at the moment of the call. */
void tw_export_spectrum(TwSpectrumView *view, const TwFindings *findings);
void tw_export_peaks(GtkWidget *widget, TwSource *source, const TwFindings *findings);
void tw_export_timeline(TwTimelineView *view);

/* The twiddle-cli line that makes the same numbers. The audio must be a file. */
char *tw_export_spectrum_command(TwSpectrumView *view);

/* As in "trumpet-spectrum". */
char *tw_export_suggest_name(const TwOrigin *origin, const char *kind);
