#pragma once

#include "document/tw-document.h"

#include <gtk/gtk.h>

/* The play button and the selection's times. While it plays, it moves the document's playhead. */
#define TW_TYPE_TRANSPORT (tw_transport_get_type())
G_DECLARE_FINAL_TYPE(TwTransport, tw_transport, TW, TRANSPORT, GtkBox)

void tw_transport_set_document(TwTransport *self, TwDocument *document);

/* Plays the selection, from the playhead if there is one; or stops. */
void tw_transport_toggle(TwTransport *self);
