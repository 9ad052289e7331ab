#include "ui/tw-page.h"

G_DEFINE_INTERFACE(TwPage, tw_page, GTK_TYPE_WIDGET)

static void tw_page_default_init(TwPageInterface *iface) {
}

GActionGroup *tw_page_get_actions(TwPage *self) {
  return TW_PAGE_GET_IFACE(self)->get_actions(self);
}

GMenuModel *tw_page_get_export_menu(TwPage *self) {
  return TW_PAGE_GET_IFACE(self)->get_export_menu(self);
}

void tw_page_enable_action(TwPage *self, const char *name, gboolean enabled) {
  GAction *action = g_action_map_lookup_action(G_ACTION_MAP(tw_page_get_actions(self)), name);
  g_simple_action_set_enabled(G_SIMPLE_ACTION(action), enabled);
}

void tw_add_property_action(GActionMap *actions, const char *name, gpointer control,
                            const char *property) {
  g_autoptr(GPropertyAction) action = g_property_action_new(name, control, property);
  g_action_map_add_action(actions, G_ACTION(action));
}
