#pragma once

#include <gio/gio.h>

/* Makes a control's property an action, so that it can be set and read by name. */
static inline void tw_add_property_action(GActionMap *actions, const char *name, gpointer control,
                                          const char *property) {
  g_autoptr(GPropertyAction) action = g_property_action_new(name, control, property);
  g_action_map_add_action(actions, G_ACTION(action));
}
