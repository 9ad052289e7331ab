#pragma once

#include "document/tw-document.h"

#include <gtk/gtk.h>

/* The beta slider, beside what the window does: its shape, its response and its figures. */
GtkWidget *tw_window_controls_new(TwDocument *document);
