#pragma once

#include "document/tw-analyser.h"

#include <adwaita.h>

#define TW_TYPE_ANALYSE_PAGE (tw_analyse_page_get_type())
G_DECLARE_FINAL_TYPE(TwAnalysePage, tw_analyse_page, TW, ANALYSE_PAGE, AdwBin)

GtkWidget *tw_analyse_page_new(TwDocument *document);
TwAnalyser *tw_analyse_page_get_analyser(TwAnalysePage *self);
