#pragma once

#include "ui/widgets/tw-document-box.h"

/* The play button, how to play, and the selection's times. While it plays, it moves the document's
 * playhead. */
#define TW_TYPE_TRANSPORT (tw_transport_get_type())
G_DECLARE_FINAL_TYPE(TwTransport, tw_transport, TW, TRANSPORT, TwDocumentBox)

/* Adds "loop", and "slowing", whose state is how many times as slowly the sound plays. */
void tw_transport_add_actions(TwTransport *self, GActionMap *actions);

/* Plays the selection or the box's band of it, from the playhead if there is one; or stops. */
void tw_transport_toggle(TwTransport *self);
