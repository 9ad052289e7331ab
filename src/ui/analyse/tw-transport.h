#pragma once

#include "ui/widgets/tw-document-box.h"

/* The play button and the selection's times. While it plays, it moves the document's playhead. */
#define TW_TYPE_TRANSPORT (tw_transport_get_type())
G_DECLARE_FINAL_TYPE(TwTransport, tw_transport, TW, TRANSPORT, TwDocumentBox)

/* Plays the selection, from the playhead if there is one; or stops. */
void tw_transport_toggle(TwTransport *self);
