#pragma once

#include "ui/compare/tw-compare-controls.h"

/* The saved benchmarks of one other machine, and the bar that says whether they have the chosen
 * work. Signals, without arguments: "changed"; and "crowded-out", when one was asked for that
 * cannot be laid over this machine's results, because it is of other audio. */
#define TW_TYPE_RECORDING_BAR (tw_recording_bar_get_type())
G_DECLARE_FINAL_TYPE(TwRecordingBar, tw_recording_bar, TW, RECORDING_BAR, GtkBox)

/* Adds "choose-recording", "open-recording" (a path), "open-h100", "close-recording", and
 * "match-recording", which sets the controls to work that was recorded. */
void tw_recording_bar_add_actions(TwRecordingBar *self, GActionMap *actions,
                                  TwCompareControls *controls);

/* Opens the H100's and leaves the controls alone. Unless it `replaces`, one that is open stays. */
void tw_recording_bar_offer_h100(TwRecordingBar *self, gboolean replaces);

/* Closes the recording if it was offered, and leaves one that a person opened. */
void tw_recording_bar_withdraw_offer(TwRecordingBar *self);

/* The recorded part to lay over `own`; either may be NULL. If there is one and `is_expected`, the
 * bar leaves its room to the plot. */
TwBenchReport *tw_recording_bar_select(TwRecordingBar *self, const TwBenchReport *own,
                                       gboolean is_expected);
