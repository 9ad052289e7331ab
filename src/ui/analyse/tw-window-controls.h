#pragma once

#include "ui/widgets/tw-document-box.h"

/* The window, its overlap and beta, over what the window does: its shape, its response and its
 * figures. */
#define TW_TYPE_WINDOW_CONTROLS (tw_window_controls_get_type())
G_DECLARE_FINAL_TYPE(TwWindowControls, tw_window_controls, TW, WINDOW_CONTROLS, TwDocumentBox)

/* Folded, all but beta lie behind a button. */
void tw_window_controls_fold(TwWindowControls *self, gboolean is_folded);
