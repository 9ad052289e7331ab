#pragma once

#include "learn/tw-lesson.h"

#include <gtk/gtk.h>

/* The widgets of one TwControl. When a person changes it, the row activates an action with the
 * control's name and the new value, as "(sd)"; it changes no state itself. */
#define TW_TYPE_CONTROL_ROW (tw_control_row_get_type())
G_DECLARE_FINAL_TYPE(TwControlRow, tw_control_row, TW, CONTROL_ROW, GtkBox)

/* Replaces a box's children with a row for each control, all hidden until they are updated. A
 * horizontal box gets rows of one line. */
void tw_control_rows_fill(GtkBox *box, const TwControl *const *controls, const char *action);

/* Shows the state. Of the controls that are not hidden, only `n_shown` after the first `n_skipped`
 * appear. */
void tw_control_rows_update(GtkBox *box, const TwSceneContext *context, int n_skipped, int n_shown);
