#pragma once

#include "document/tw-document.h"

#include <gtk/gtk.h>

/* The Analyse page's settings and its timing bars. */
GtkWidget *tw_sidebar_new(TwDocument *document);
