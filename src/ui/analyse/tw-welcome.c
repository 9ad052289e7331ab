#include "ui/analyse/tw-welcome.h"

#include "ui/tw-open-menu.h"

#include <adwaita.h>

enum {
  MOST_RECENT_FILES = 5,
  LONGEST_NAME_CHARS = 30
};

static void add_buttons(GtkFlowBox *box, GMenuModel *menu, int most) {
  for (int i = 0; i < MIN(g_menu_model_get_n_items(menu), most); i++) {
    g_autofree char *text = NULL;
    g_autofree char *action = NULL;
    g_menu_model_get_item_attribute(menu, i, G_MENU_ATTRIBUTE_LABEL, "s", &text);
    g_menu_model_get_item_attribute(menu, i, G_MENU_ATTRIBUTE_ACTION, "s", &action);
    g_autoptr(GVariant) target =
        g_menu_model_get_item_attribute_value(menu, i, G_MENU_ATTRIBUTE_TARGET, NULL);
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "label", text, "use-underline", TRUE,
                                     "action-name", action, "action-target", target, NULL);
    g_object_set(gtk_button_get_child(GTK_BUTTON(button)), "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                 "max-width-chars", LONGEST_NAME_CHARS, NULL);
    gtk_flow_box_append(box, button);
    gtk_widget_set_focusable(gtk_widget_get_parent(button), FALSE);
  }
  gtk_widget_set_visible(GTK_WIDGET(box), g_menu_model_get_n_items(menu) > 0);
}

GtkWidget *tw_welcome_new(void) {
  g_autoptr(GtkBuilder) builder =
      gtk_builder_new_from_resource("/org/twiddle/Twiddle/analyse/tw-welcome.ui");
  g_autoptr(GMenuModel) recent_files = tw_open_menu_new_recent_files();
  g_autoptr(GMenuModel) signals = tw_open_menu_new_signals();
  add_buttons(GTK_FLOW_BOX(gtk_builder_get_object(builder, "recent_files")), recent_files,
              MOST_RECENT_FILES);
  add_buttons(GTK_FLOW_BOX(gtk_builder_get_object(builder, "signals")), signals, G_MAXINT);
  return g_object_new(ADW_TYPE_BIN, "child", gtk_builder_get_object(builder, "welcome"), NULL);
}
