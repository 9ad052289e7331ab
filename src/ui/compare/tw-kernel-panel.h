#pragma once

#include "bench/runner/tw-bench-request.h"

#include <gtk/gtk.h>

/* The person's own kernel, read again whenever it is saved. Signals, without arguments: "opened",
 * "saved" and "closed". */
#define TW_TYPE_KERNEL_PANEL (tw_kernel_panel_get_type())
G_DECLARE_FINAL_TYPE(TwKernelPanel, tw_kernel_panel, TW, KERNEL_PANEL, GtkBox)

/* Adds "choose-kernel", "open-kernel" (a path), "close-kernel", and "show-source" and "copy-step"
 * (a file's name). */
void tw_kernel_panel_add_actions(TwKernelPanel *self, GActionMap *actions);

/* Adds the kernel, if one is open. One that cannot take part stays out, and the panel says why. */
void tw_kernel_panel_join(TwKernelPanel *self, TwBenchRequest *request);
