#include "ui/tw-driver.h"
#include "ui/widgets/tw-messages.h"

/* The other window tests run without animations, and it is those that a burst can upset. */
static void test_burst(void) {
  GtkWidget *window = tw_driver_start(&tw_default_settings, NULL);
  g_object_set(gtk_settings_get_default(), "gtk-enable-animations", TRUE, NULL);
  for (int i = 1; i <= 20; i++) {
    g_autofree char *text = g_strdup_printf("Message %d", i);
    tw_show_message(window, text);
    tw_driver_pause(0.03);
  }
  tw_driver_pause(1);
  tw_driver_await_text("message", "Message 20");
  g_assert_cmpint(
      pango_layout_get_line_count(gtk_label_get_layout(tw_driver_find(window, "message"))), ==, 1);
  tw_driver_stop();
}

/* A frame that outlasts every animation, just after one message has replaced another. */
static void test_slow_frame(void) {
  GtkWidget *window = tw_driver_start(&tw_default_settings, NULL);
  g_object_set(gtk_settings_get_default(), "gtk-enable-animations", TRUE, NULL);
  tw_show_message(window, "First");
  tw_driver_pause(0.5);
  tw_show_message(window, "Second");
  tw_driver_pause(0.1);
  tw_show_message(window, "Third");
  tw_driver_pause(0.21);
  g_usleep(G_USEC_PER_SEC / 2);
  tw_driver_pause(0.3);
  tw_driver_await_text("message", "Third");
  tw_driver_click("dismiss_button");
  tw_driver_await(!tw_driver_find(window, "message"));
  tw_driver_stop();
}

/* The sidebar takes the field beyond the screen in one frame. */
static void test_field_slides_away(void) {
  GtkWidget *window = tw_driver_start(&tw_default_settings, NULL);
  gtk_widget_activate_action(window, "win.open-signal", "s", "sweep");
  tw_driver_settle();
  g_object_set(gtk_settings_get_default(), "gtk-enable-animations", TRUE, NULL);
  tw_driver_type("size", "-1");
  tw_driver_await(tw_driver_find(window, "refusal"));
  gtk_widget_activate_action(window, "analyse.sidebar", NULL);
  g_usleep(G_USEC_PER_SEC / 5);
  tw_driver_pause(0.3);
  g_assert_null(tw_driver_find(window, "refusal"));
  tw_driver_stop();
}

/* It goes while the click is still on its way from it. */
static void test_click_on_refusal(void) {
  GtkWidget *window = tw_driver_start(&tw_default_settings, NULL);
  gtk_widget_activate_action(window, "win.open-signal", "s", "sweep");
  tw_driver_settle();
  GtkWidget *entry = tw_driver_find(window, "start_entry");
  gtk_editable_set_text(GTK_EDITABLE(entry), "x");
  g_signal_emit_by_name(entry, "activate");
  tw_driver_await(tw_driver_find(window, "refusal"));
  tw_driver_pause(0.2);
  tw_driver_point(tw_driver_find(window, "refusal"), 20, 20);
  tw_driver_do("click 1 sleep 0.1 click 1");
  g_assert_null(tw_driver_find(window, "refusal"));
  tw_driver_stop();
}

/* The divider under the pointer goes, so the pointer enters a plot in the middle of a layout. */
static void test_readout_under_divider(void) {
  GtkWidget *window = tw_driver_start(&tw_default_settings, NULL);
  gtk_widget_activate_action(window, "win.open-signal", "s", "sweep");
  tw_driver_settle();
  GtkPaned *panes = tw_driver_find(window, "panes");
  tw_driver_point(panes, 300, gtk_paned_get_position(panes));
  gtk_widget_activate_action(window, "analyse.fill-timeline", NULL);
  tw_driver_pause(0.2);
  tw_driver_do("mousemove_relative 1 1");
  tw_driver_await_text("timeline_readout", "Hz");
  tw_driver_stop();
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/messages/burst", test_burst);
  g_test_add_func("/messages/slow-frame", test_slow_frame);
  g_test_add_func("/messages/field-slides-away", test_field_slides_away);
  g_test_add_func("/messages/click-on-refusal", test_click_on_refusal);
  g_test_add_func("/messages/readout-under-divider", test_readout_under_divider);
  return g_test_run();
}
