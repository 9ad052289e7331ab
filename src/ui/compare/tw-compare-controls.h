#pragma once

#include "bench/tw-bench.h"
#include "document/tw-document.h"

#include <gtk/gtk.h>

/* What to compare. Signals, none with arguments: "changed", when any choice does; "submitted",
 * when Enter is pressed in a field; "ready", once the devices are known. */
#define TW_TYPE_COMPARE_CONTROLS (tw_compare_controls_get_type())
G_DECLARE_FINAL_TYPE(TwCompareControls, tw_compare_controls, TW, COMPARE_CONTROLS, GtkBox)

/* Adds an action for each control: "workload" (an index), "use-dft" and so on, and "size",
 * "largest-size", "batch", "largest-batch", "threads" and "budget" (text). */
void tw_compare_controls_attach(TwCompareControls *self, TwDocument *document, GActionMap *actions);

/* If the devices are not known yet, it starts looking for them. */
gboolean tw_compare_controls_ensure_ready(TwCompareControls *self);

TwSweep tw_compare_controls_get_sweep(TwCompareControls *self);

/* The part of a report that has the chosen work, algorithms and devices, or NULL. Bars laid over
 * `beside`, if that is not NULL, must have its batch too. */
TwBenchReport *tw_compare_controls_select(TwCompareControls *self, const TwBenchReport *report,
                                          const TwBenchReport *beside);

/* A size or batch of 0 stays as it is. */
void tw_compare_controls_choose(TwCompareControls *self, TwSweep sweep, const TwBenchCase *pattern);
void tw_compare_controls_set_sweep(TwCompareControls *self, TwSweep sweep);
void tw_compare_controls_use_all_algorithms(TwCompareControls *self);

TwBenchRequest *tw_compare_controls_build_request(TwCompareControls *self, GError **error);
