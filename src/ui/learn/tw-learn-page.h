#pragma once

#include "document/tw-document.h"

#include <adwaita.h>

#define TW_TYPE_LEARN_PAGE (tw_learn_page_get_type())
G_DECLARE_FINAL_TYPE(TwLearnPage, tw_learn_page, TW, LEARN_PAGE, AdwBin)

GtkWidget *tw_learn_page_new(TwDocument *document);

/* Opens the bin lesson on one bin of the frame that begins at `frame_start`, with the document's N
 * and window. `channel` is as in TwSettings, but never TW_CHANNEL_ALL. */
void tw_learn_page_explain_bin(TwLearnPage *self, gint64 frame_start, int channel, size_t bin);

/* The window goes full screen and hides its header bar; the page does the rest. */
void tw_learn_page_set_presenting(TwLearnPage *self, gboolean is_presenting);
