#pragma once

#include "document/tw-analyser.h"

#include <gtk/gtk.h>

/* The bars over the plots: the calibration while one applies, and the warnings about what is on
 * show, with a button where one step is the way out. */
#define TW_TYPE_NOTICES (tw_notices_get_type())
G_DECLARE_FINAL_TYPE(TwNotices, tw_notices, TW, NOTICES, GtkBox)

void tw_notices_set_analyser(TwNotices *self, TwAnalyser *analyser);

/* While held, the warnings stay as they are: a bar that came or went would move a plot under the
 * pointer. */
void tw_notices_hold(TwNotices *self, gboolean is_held);
