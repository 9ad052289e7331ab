#pragma once

#include <adwaita.h>

/* An AdwMessageDialog that has no responses yet. `parent` may be NULL; all text is plain. */
GtkWidget *tw_alert_new(GtkWindow *parent, const char *heading, const char *body);
