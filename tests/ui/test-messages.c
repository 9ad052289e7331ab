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
  tw_driver_stop();
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/messages/burst", test_burst);
  return g_test_run();
}
