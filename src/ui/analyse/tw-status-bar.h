#pragma once

#include "document/tw-analyser.h"

#include <gtk/gtk.h>

/* Shows itself only while an analysis is slow, with its progress and a way to stop it, or after one
 * was stopped or failed, with a way to resume. It is made with the property "analyser"; its
 * template follows "status", "fraction" and "busy". */
#define TW_TYPE_STATUS_BAR (tw_status_bar_get_type())
G_DECLARE_FINAL_TYPE(TwStatusBar, tw_status_bar, TW, STATUS_BAR, GtkBox)
