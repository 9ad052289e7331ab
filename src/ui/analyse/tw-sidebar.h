#pragma once

#include "ui/widgets/tw-document-box.h"

/* The Analyse page's settings and its timing bars. */
#define TW_TYPE_SIDEBAR (tw_sidebar_get_type())
G_DECLARE_FINAL_TYPE(TwSidebar, tw_sidebar, TW, SIDEBAR, TwDocumentBox)

/* Under the settings. */
void tw_sidebar_append(TwSidebar *self, GtkWidget *widget);
