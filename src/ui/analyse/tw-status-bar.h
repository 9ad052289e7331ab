#pragma once

#include "document/tw-analyser.h"

#include <gtk/gtk.h>

/* Shows itself only while an analysis is slow, with its progress and a way to stop it, or after one
 * was stopped or failed, with a way to resume. */
GtkWidget *tw_status_bar_new(TwAnalyser *analyser);
