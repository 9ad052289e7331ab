#include "ui/widgets/tw-alert.h"

GtkWidget *tw_alert_new(GtkWindow *parent, const char *heading, const char *body) {
  /* The heading stands in the body, since libadwaita 1.7 measures its own wrongly and GTK warns. */
  GtkWidget *dialog = adw_message_dialog_new(parent, NULL, NULL);
  adw_message_dialog_format_body_markup(ADW_MESSAGE_DIALOG(dialog),
                                        "<span size='x-large' weight='bold'>%s</span>\n\n%s",
                                        heading, body);
  gtk_window_set_title(GTK_WINDOW(dialog), heading);
  return dialog;
}
