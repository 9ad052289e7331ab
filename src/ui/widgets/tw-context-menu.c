#include "ui/widgets/tw-context-menu.h"

#define POPOVER_KEY "tw-context-menu"

static void open_at(GtkWidget *widget, double x, double y) {
  GtkWidget *popover = g_object_get_data(G_OBJECT(widget), POPOVER_KEY);
  gtk_widget_translate_coordinates(widget, gtk_widget_get_parent(popover), x, y, &x, &y);
  gtk_popover_set_pointing_to(GTK_POPOVER(popover), &(GdkRectangle){(int)x, (int)y, 1, 1});
  gtk_popover_popup(GTK_POPOVER(popover));
}

static void on_released(GtkWidget *widget, int n_presses, double x, double y) {
  open_at(widget, x, y);
}

static gboolean on_key(GtkWidget *widget, GVariant *arguments, gpointer unused) {
  open_at(widget, gtk_widget_get_width(widget) / 2.0, gtk_widget_get_height(widget) / 2.0);
  return TRUE;
}

void tw_add_context_menu(gpointer widget, gpointer host, GMenuModel *menu) {
  GtkWidget *popover = gtk_popover_menu_new_from_model(menu);
  /* Beside the pointer it can slide up the screen. Below it, a long menu would be cut short. */
  g_object_set(popover, "has-arrow", FALSE, "position", GTK_POS_RIGHT, "valign", GTK_ALIGN_START,
               NULL);
  gtk_box_append(host, popover);
  g_object_set_data(widget, POPOVER_KEY, popover);

  GtkGesture *click = gtk_gesture_click_new();
  gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(click), GDK_BUTTON_SECONDARY);
  g_signal_connect_swapped(click, "released", G_CALLBACK(on_released), widget);
  gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(click));

  GtkEventController *keys = gtk_shortcut_controller_new();
  gtk_shortcut_controller_add_shortcut(
      GTK_SHORTCUT_CONTROLLER(keys),
      gtk_shortcut_new(gtk_shortcut_trigger_parse_string("Menu|<Shift>F10"),
                       gtk_callback_action_new(on_key, NULL, NULL)));
  gtk_widget_add_controller(widget, keys);
}
