#pragma once

#include "document/tw-analyser.h"
#include "ui/widgets/tw-document-box.h"

#define TW_TYPE_ANALYSE_PAGE (tw_analyse_page_get_type())
G_DECLARE_FINAL_TYPE(TwAnalysePage, tw_analyse_page, TW, ANALYSE_PAGE, TwDocumentBox)

GtkWidget *tw_analyse_page_new(TwDocument *document);
TwAnalyser *tw_analyse_page_get_analyser(TwAnalysePage *self);
