#pragma once

#include "ui/analyse/tw-analyse-page.h"
#include "ui/analyse/tw-frequency-pane.h"
#include "ui/analyse/tw-notices.h"
#include "ui/analyse/tw-readings.h"
#include "ui/analyse/tw-timeline-view.h"
#include "ui/analyse/tw-transport.h"

#include <adwaita.h>

/* What tw-analyse-page.c shares with tw-analyse-page-exports.c. */

struct _TwAnalysePage {
  TwDocumentBox parent;
  TwDocument *document;
  TwAnalyser *analyser;
  GSimpleActionGroup *actions;
  GMenuModel *export_menu, *timeline_menu;
  AdwFlap *flap;
  GtkStack *views;
  GtkOverlay *timeline_overlay;
  GtkWidget *timeline_pane;
  TwFrequencyPane *frequency_pane;
  gboolean had_sidebar; /* before a plot filled the page */
  TwNotices *notices;
  TwReadings *readings;
  TwTransport *transport;
  TwTimelineView *timeline;
  TwSpectrumView *spectrum;
};

void tw_analyse_page_add_export_actions(TwAnalysePage *self);

/* NULL, after a message, while there is only a draft. */
const TwFindings *tw_analyse_page_get_exact_findings(TwAnalysePage *self);
