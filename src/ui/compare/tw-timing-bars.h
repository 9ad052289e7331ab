#pragma once

#include "document/tw-document.h"

#include <gtk/gtk.h>

/* The document's algorithm and N, timed on every backend, for the Analyse page's sidebar. */
GtkWidget *tw_timing_bars_new(TwDocument *document);
