#pragma once

#include <gtk/gtk.h>

/* Opens that menu on a click of the secondary button, the Menu key or Shift+F10. `host` is a
 * GtkBox round `widget`, which keeps the popover. */
void tw_add_context_menu(gpointer widget, gpointer host, GMenuModel *menu);
