#pragma once

#include <gtk/gtk.h>

/* Shows docs/user-guide.md, which is built into the program, in a window of its own. */
void tw_guide_show(GtkWindow *parent);
