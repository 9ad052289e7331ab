#pragma once

#include <gtk/gtk.h>

/* Shows the source of the ladder and of Twiddle's own kernels, starting with the file `name`, or
 * the ladder's first if there is none of that name. A step of the ladder can be taken over with
 * the action "compare.copy-step". `widget` is any widget of the Compare page. */
void tw_source_dialog_show(GtkWidget *widget, const char *name);

/* The text of a step such as "4-radix4.cu", or NULL. */
GBytes *tw_ladder_dup_step(const char *name);
