#pragma once

#include "audio/live/tw-take.h"
#include "document/tw-document.h"
#include "live/tw-inputs.h"

/* Listens to an input, and keeps the document's source growing with what it hears. Paused, the take
 * stays the document's recording, and listening again goes on with it. It lets the take go when
 * the document opens something else, but not when an overlaid file is made the first.
 *
 * Signals: "changed", of its state; "failed" with a GError. */
#define TW_TYPE_LISTENER (tw_listener_get_type())
G_DECLARE_FINAL_TYPE(TwListener, tw_listener, TW, LISTENER, GObject)

#define TW_TAKE_SECONDS 300.0

typedef enum {
  TW_LISTENER_OFF, /* it has no take */
  TW_LISTENER_STARTING,
  TW_LISTENER_LISTENING,
  TW_LISTENER_PAUSED,
} TwListenerState;

TwListener *tw_listener_new(TwDocument *document);
TwInputs *tw_listener_get_inputs(TwListener *self);
TwListenerState tw_listener_get_state(TwListener *self);

/* NULL if it has none. */
TwTake *tw_listener_get_take(TwListener *self);

/* Of the input that it listens to, or NULL. A take keeps the name of the one that it began with. */
const char *tw_listener_get_input_label(TwListener *self);

/* `input` is as for tw_inputs_find(). If it differs from the last, a new take replaces the old one
 * as soon as the input is heard. */
void tw_listener_listen(TwListener *self, const char *input);
void tw_listener_pause(TwListener *self);

/* Whether listening to that input would go on with the take. */
gboolean tw_listener_continues_with(TwListener *self, const char *input);

/* The next new take is also written to that file. */
void tw_listener_record_to(TwListener *self, const char *path);

/* The file that holds all of the take so far, or NULL. */
const char *tw_listener_get_recording(TwListener *self);
