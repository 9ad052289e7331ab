#pragma once

#include "document/tw-analyser.h"

#include <gtk/gtk.h>

/* The peaks, and beside them the distortion and noise of each channel's strongest tone. */
GtkWidget *tw_peak_table_new(TwAnalyser *analyser);
