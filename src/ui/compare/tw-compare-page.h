#pragma once

#include "bench/plots/tw-bench-view.h"
#include "ui/widgets/tw-document-box.h"

#define TW_TYPE_COMPARE_PAGE (tw_compare_page_get_type())
G_DECLARE_FINAL_TYPE(TwComparePage, tw_compare_page, TW, COMPARE_PAGE, TwDocumentBox)

GtkWidget *tw_compare_page_new(TwDocument *document);

/* Shows the direct DFT against the FFTs at this N, and starts the race. */
void tw_compare_page_race(TwComparePage *self, size_t size);

/* Hides the sidebar and enlarges the type. Page Up and Page Down then step through the questions.
 */
void tw_compare_page_set_presenting(TwComparePage *self, gboolean is_presenting);

/* What the page shows; NULL if that is nothing. */
TwBenchView *tw_compare_page_get_view(TwComparePage *self);
