#pragma once

#include "bench/tw-bench-device.h"

#include <gtk/gtk.h>

/* A check box for each device and installed peer, and the reason for each missing backend. It looks
 * for them in a worker when it is first shown, and then emits "ready"; "changed" follows each tick.
 */
#define TW_TYPE_DEVICE_LIST (tw_device_list_get_type())
G_DECLARE_FINAL_TYPE(TwDeviceList, tw_device_list, TW, DEVICE_LIST, GtkBox)

/* If it is not, it starts looking. */
gboolean tw_device_list_ensure_ready(TwDeviceList *self);

/* Whether this machine has a device with that id, and its box is not ticked. */
gboolean tw_device_list_excludes(TwDeviceList *self, const char *id);

void tw_device_list_add_chosen(TwDeviceList *self, GPtrArray *devices);
