#pragma once

#include <gtk/gtk.h>

/* A label over a control for one of the document's options. It finds the document in the
 * TwDocumentBox round it, and names its control after the option. Its properties:
 *
 *   option, label   the option's long name, and what to call it
 *   style           "entry", "list", or "buttons" for choices side by side
 *   placeholder     what an empty entry says */
#define TW_TYPE_OPTION_FIELD (tw_option_field_get_type())
G_DECLARE_FINAL_TYPE(TwOptionField, tw_option_field, TW, OPTION_FIELD, GtkBox)

/* NULL until the field is in a window. */
gpointer tw_option_field_get_control(TwOptionField *self);
