#pragma once

#include "document/tw-document.h"
#include "ui/widgets/tw-value-entry.h"

/* Ties a control to one of the document's options, both ways. A value that is refused gets a
 * message, and the control goes back to the value in force. */

void tw_bind_entry(TwValueEntry *entry, TwDocument *document, const char *option);

/* A drop-down with the option's fixed choices, if it has any. */
GtkWidget *tw_bind_new_list(TwDocument *document, const char *option);

/* A row of buttons, one for each fixed choice and named as in "weighting=a". */
GtkWidget *tw_bind_new_buttons(TwDocument *document, const char *option);

/* For a list whose choices vary: empty it, then add each with its value as the option takes it. */
void tw_bind_clear_choices(GtkDropDown *drop_down);
void tw_bind_add_choice(GtkDropDown *drop_down, const char *value, const char *label);

/* For any other control. Returns whether the value was taken. */
gboolean tw_apply_option(GtkWidget *widget, TwDocument *document, const char *option,
                         const char *text);
