#pragma once

#include "document/tw-analyser.h"
#include "live/tw-listener.h"

#include <adwaita.h>

/* Says, over every page, that Twiddle listens or has a paused take, and holds the controls for
 * that. It gives its window these actions, under "live":
 *
 *   listen         a toggle: listens, or pauses
 *   input (s)      listens to the input of that id or label; "" is the desktop's default
 *   save           asks for a file for the paused take
 *   give-up        lets the take be dropped without a question
 *   averaging (s)  fast, slow or endless
 *   hold           a toggle: peak hold
 *   restart        starts the average, the held peaks and the watch for clipping afresh
 *   signal (s)     see tw-signal-button.h */
#define TW_TYPE_LIVE_BAR (tw_live_bar_get_type())
G_DECLARE_FINAL_TYPE(TwLiveBar, tw_live_bar, TW, LIVE_BAR, GtkBox)

/* Once it is in the window. `plots` is the page that shows the analyser's results, and `inputs` the
 * button that lists the inputs. */
void tw_live_bar_connect(TwLiveBar *self, TwAnalyser *analyser, GtkWidget *plots,
                         GtkMenuButton *inputs);

TwListener *tw_live_bar_get_listener(TwLiveBar *self);

/* Chooses the input without listening to it. */
void tw_live_bar_choose_input(TwLiveBar *self, const char *name);
