#pragma once

#include <gtk/gtk.h>

/* What the Analyse page offers until something is open: a file, a recent one or a built-in signal.
 */
GtkWidget *tw_welcome_new(void);
