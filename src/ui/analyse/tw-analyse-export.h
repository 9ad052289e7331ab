#pragma once

#include "ui/analyse/tw-spectrum-view.h"
#include "ui/analyse/tw-timeline-view.h"

/* Each saves what is on the screen at the moment of the call. */
void tw_export_spectrum(TwSpectrumView *view, const TwFindings *findings);
void tw_export_peaks(GtkWidget *widget, TwSource *source, const TwFindings *findings,
                     const TwSettings *settings);
void tw_export_timeline(TwTimelineView *view);

/* As in "trumpet-spectrum". */
char *tw_export_suggest_name(const TwOrigin *origin, const char *kind);
