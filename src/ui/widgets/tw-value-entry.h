#pragma once

#include <gtk/gtk.h>

/* An entry that mirrors a value held elsewhere. When changed text is confirmed with Enter or by
 * leaving, it emits "commit" with that text, and then shows the value again: the new one if the
 * handler took it, the old one if not. */
#define TW_TYPE_VALUE_ENTRY (tw_value_entry_get_type())
G_DECLARE_FINAL_TYPE(TwValueEntry, tw_value_entry, TW, VALUE_ENTRY, GtkEntry)

/* A number or a time is shown with the locale's decimal mark. */
void tw_value_entry_show(TwValueEntry *self, const char *value);

/* Drops what has been typed and not confirmed. */
void tw_value_entry_revert(TwValueEntry *self);

/* Shows why a value was not taken, at the field, until the person types on or leaves it. The entry
 * must be on show; tw_show_error() sees to that. */
void tw_value_entry_refuse(TwValueEntry *self, const char *message);
