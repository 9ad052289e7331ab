#pragma once

#include <adwaita.h>

/* Shows a window's messages one at a time, on its child, which is an AdwToastOverlay. A window has
 * one. */
#define TW_TYPE_MESSAGES (tw_messages_get_type())
G_DECLARE_FINAL_TYPE(TwMessages, tw_messages, TW, MESSAGES, AdwBin)

/* Each replaces the message before. `widget` is any widget in the window; all text is plain. */
void tw_show_message(GtkWidget *widget, const char *text);

/* Stays until it is dismissed or the next message comes. */
void tw_show_error(GtkWidget *widget, const GError *error);

void tw_clear_message(GtkWidget *widget);
