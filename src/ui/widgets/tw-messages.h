#pragma once

#include <adwaita.h>

/* Shows a window's messages one at a time, over its child, which is a GtkOverlay. A window has one.
 * It stands in for AdwToastOverlay, which in libadwaita 1.2 uses freed memory when a toast is
 * replaced during a slow frame. */
#define TW_TYPE_MESSAGES (tw_messages_get_type())
G_DECLARE_FINAL_TYPE(TwMessages, tw_messages, TW, MESSAGES, AdwBin)

/* Each replaces the message before. `widget` is any widget in the window; all text is plain. */
void tw_show_message(GtkWidget *widget, const char *text);

/* Stays until it is dismissed or the next message comes. If `widget` is a TwValueEntry, the message
 * is about what was typed, and stands at that field. */
void tw_show_error(GtkWidget *widget, const GError *error);

void tw_clear_message(GtkWidget *widget);
