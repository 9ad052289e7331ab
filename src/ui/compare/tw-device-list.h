#pragma once

#include "bench/tw-bench-device.h"

#include <gtk/gtk.h>

/* A check box for each device and installed peer, and the reason for each missing backend. It looks
 * for them in a worker when it is first shown, and then its property "ready" becomes true. The
 * signal "changed" follows each tick. */
#define TW_TYPE_DEVICE_LIST (tw_device_list_get_type())
G_DECLARE_FINAL_TYPE(TwDeviceList, tw_device_list, TW, DEVICE_LIST, GtkBox)

/* If it is not, it starts looking. */
gboolean tw_device_list_ensure_ready(TwDeviceList *self);

/* A TwChoice for each TwBenchDevice that can be run. Empty until it is ready. */
GListModel *tw_device_list_get_choices(TwDeviceList *self);
