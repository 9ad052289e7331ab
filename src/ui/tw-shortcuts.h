#pragma once

#include <gtk/gtk.h>

/* Lists every key, in one column: the two of GtkShortcutsWindow are wider than a small screen. */
void tw_shortcuts_show(GtkWindow *parent);
