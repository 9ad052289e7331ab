#pragma once

#include "bench/plots/tw-bench-view.h"

#include <gtk/gtk.h>

/* The picture of a comparison, with the options that change only how it is shown. */
#define TW_TYPE_COMPARE_PLOT (tw_compare_plot_get_type())
G_DECLARE_FINAL_TYPE(TwComparePlot, tw_compare_plot, TW, COMPARE_PLOT, GtkBox)

/* Adds "transfers" and "roofline" (switches), "metric" and "baseline" (indices), and "lines": the
 * ids of the legend's entries that are toggled, a line each. Also "export", "export-table",
 * "export-picture" and "export-figure", which are enabled while something is shown. */
void tw_compare_plot_add_actions(TwComparePlot *self, GActionMap *actions);

void tw_compare_plot_set_presenting(TwComparePlot *self, gboolean is_presenting);

/* Either may be NULL. They must not change afterwards. */
void tw_compare_plot_show(TwComparePlot *self, TwBenchReport *own, TwBenchReport *recorded);

/* What is shown; NULL if that is nothing. */
TwBenchView *tw_compare_plot_get_view(TwComparePlot *self);
