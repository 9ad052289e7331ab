#pragma once

#include "live/tw-listener.h"

#include <adwaita.h>

/* Plays a test signal for as long as the listener listens. It always starts at a low level. It
 * emits "changed" when what is played changes. */
#define TW_TYPE_SIGNAL_BUTTON (tw_signal_button_get_type())
G_DECLARE_FINAL_TYPE(TwSignalButton, tw_signal_button, TW, SIGNAL_BUTTON, AdwBin)

/* Adds the action "signal", whose state is "none" or a name from tw_stimulus_names. */
void tw_signal_button_connect(TwSignalButton *self, TwListener *listener, GActionMap *actions);
