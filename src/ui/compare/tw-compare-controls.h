#pragma once

#include "bench/runner/tw-bench.h"
#include "ui/widgets/tw-document-box.h"

/* What to compare. Its property "sweep" is a name from tw_sweep_names. Signals, none with
 * arguments: "changed", when any choice does; "submitted", when Enter is pressed in a field;
 * "ready", once the devices are known. */
#define TW_TYPE_COMPARE_CONTROLS (tw_compare_controls_get_type())
G_DECLARE_FINAL_TYPE(TwCompareControls, tw_compare_controls, TW, COMPARE_CONTROLS, TwDocumentBox)

/* Adds an action for each control: "sweep" (a name), "workload" (an index), "awkward", "use-dft"
 * and so on, and "size", "largest-size", "batch", "largest-batch", "threads" and "budget" (text).
 */
void tw_compare_controls_add_actions(TwCompareControls *self, GActionMap *actions);

/* If the devices are not known yet, it starts looking for them. */
gboolean tw_compare_controls_ensure_ready(TwCompareControls *self);

TwSweep tw_compare_controls_get_sweep(TwCompareControls *self);
TwWorkload tw_compare_controls_get_workload(TwCompareControls *self);

/* Among the chosen devices. */
gboolean tw_compare_controls_has_gpu(TwCompareControls *self);

/* The part that has the chosen work, algorithms and devices, of the first TwBenchReport with any;
 * or NULL. Bars laid over `beside`, if that is not NULL, must have its batch too. */
TwBenchReport *tw_compare_controls_select(TwCompareControls *self, const GPtrArray *reports,
                                          const TwBenchReport *beside);

/* A size or batch of 0 stays as it is. */
void tw_compare_controls_choose(TwCompareControls *self, TwSweep sweep, const TwBenchCase *pattern);

/* Chooses that method alone, or with NULL all. */
void tw_compare_controls_use_method(TwCompareControls *self, const TwBenchMethod *only);

/* Chooses a report's work, as its own sweep or as the bars of one of its cases. */
void tw_compare_controls_match(TwCompareControls *self, const TwBenchReport *report, TwSweep sweep);

TwBenchRequest *tw_compare_controls_build_request(TwCompareControls *self, GError **error);
