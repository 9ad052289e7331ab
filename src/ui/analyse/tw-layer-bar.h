#pragma once

#include "ui/widgets/tw-document-box.h"

/* The controls of overlaid files: a list that shows, matches, raises and removes each, and buttons
 * that match them all and show their differences. It is empty while only one file is open. */
#define TW_TYPE_LAYER_BAR (tw_layer_bar_get_type())
G_DECLARE_FINAL_TYPE(TwLayerBar, tw_layer_bar, TW, LAYER_BAR, TwDocumentBox)

/* Only the spectrum can show differences. */
void tw_layer_bar_offer_difference(TwLayerBar *self, gboolean is_offered);
