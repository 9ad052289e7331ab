#include "ui/analyse/tw-welcome.h"

#include "ui/tw-open-menu.h"

#include <adwaita.h>

enum {
  MOST_RECENT_FILES = 5,
  LONGEST_NAME_CHARS = 30
};

static GtkWidget *new_button(gpointer item, gpointer unused) {
  g_autofree char *text = NULL;
  g_autofree char *action = NULL;
  g_menu_item_get_attribute(item, G_MENU_ATTRIBUTE_LABEL, "s", &text);
  g_menu_item_get_attribute(item, G_MENU_ATTRIBUTE_ACTION, "s", &action);
  g_autoptr(GVariant) target = g_menu_item_get_attribute_value(item, G_MENU_ATTRIBUTE_TARGET, NULL);
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "label", text, "use-underline", TRUE,
                                   "action-name", action, "action-target", target, NULL);
  g_object_set(gtk_button_get_child(GTK_BUTTON(button)), "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
               "max-width-chars", LONGEST_NAME_CHARS, NULL);
  return g_object_new(GTK_TYPE_FLOW_BOX_CHILD, "child", button, "focusable", FALSE, NULL);
}

/* Takes over the list. */
static void bind_buttons(GObject *box, GListModel *items, guint most) {
  g_autoptr(GListModel) shown = G_LIST_MODEL(gtk_slice_list_model_new(items, 0, most));
  gtk_flow_box_bind_model(GTK_FLOW_BOX(box), shown, new_button, NULL, NULL);
  g_object_bind_property(shown, "n-items", box, "visible", G_BINDING_SYNC_CREATE);
}

GtkWidget *tw_welcome_new(void) {
  g_autoptr(GtkBuilder) builder =
      gtk_builder_new_from_resource("/org/twiddle/Twiddle/analyse/tw-welcome.ui");
  bind_buttons(gtk_builder_get_object(builder, "recent_files"), tw_open_menu_list_recent_files(),
               MOST_RECENT_FILES);
  bind_buttons(gtk_builder_get_object(builder, "signals"), tw_open_menu_list_signals(), G_MAXINT);
  return g_object_new(ADW_TYPE_BIN, "child", gtk_builder_get_object(builder, "welcome"), NULL);
}
