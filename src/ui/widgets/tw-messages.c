#include "ui/widgets/tw-messages.h"

#include "ui/widgets/tw-value-entry.h"

#include <glib/gi18n.h>

#define WINDOW_KEY "tw-messages"

enum {
  MESSAGE_MS = 4000,
  WIDTH_CHARS = 70
};

struct _TwMessages {
  AdwBin parent;
  GtkRevealer *revealer;
  GtkLabel *label;
  guint timer;
};

G_DEFINE_FINAL_TYPE(TwMessages, tw_messages, ADW_TYPE_BIN)

static void dismiss(TwMessages *self) {
  g_clear_handle_id(&self->timer, g_source_remove);
  gtk_revealer_set_reveal_child(self->revealer, FALSE);
}

static void on_time_up(gpointer self) {
  TW_MESSAGES(self)->timer = 0;
  dismiss(self);
}

static void add_bubble(TwMessages *self) {
  self->label = g_object_new(GTK_TYPE_LABEL, "name", "message", "wrap", TRUE, "wrap-mode",
                             PANGO_WRAP_WORD_CHAR, "max-width-chars", WIDTH_CHARS, "xalign", 0.0,
                             "hexpand", TRUE, "accessible-role", GTK_ACCESSIBLE_ROLE_ALERT, NULL);
  GtkWidget *close =
      g_object_new(GTK_TYPE_BUTTON, "name", "dismiss_button", "icon-name", "window-close-symbolic",
                   "valign", GTK_ALIGN_CENTER, "focus-on-click", FALSE, "tooltip-text",
                   _("Dismiss"), "css-classes", (const char *[]){"flat", "circular", NULL}, NULL);
  gtk_accessible_update_property(GTK_ACCESSIBLE(close), GTK_ACCESSIBLE_PROPERTY_LABEL, _("Dismiss"),
                                 -1);
  g_signal_connect_swapped(close, "clicked", G_CALLBACK(dismiss), self);
  GtkWidget *bubble = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  gtk_widget_add_css_class(bubble, "message-bubble");
  gtk_box_append(GTK_BOX(bubble), GTK_WIDGET(self->label));
  gtk_box_append(GTK_BOX(bubble), close);
  self->revealer =
      g_object_new(GTK_TYPE_REVEALER, "child", bubble, "halign", GTK_ALIGN_CENTER, "valign",
                   GTK_ALIGN_END, "transition-type", GTK_REVEALER_TRANSITION_TYPE_CROSSFADE, NULL);
  /* A revealer that has faded out keeps its size, and would swallow clicks. */
  g_object_bind_property(self->revealer, "reveal-child", self->revealer, "can-target",
                         G_BINDING_SYNC_CREATE);
  gtk_overlay_add_overlay(GTK_OVERLAY(adw_bin_get_child(ADW_BIN(self))),
                          GTK_WIDGET(self->revealer));
}

/* Kept on the window, so that widgets outside the overlay, and the window itself, find it too. */
static void root(GtkWidget *widget) {
  GTK_WIDGET_CLASS(tw_messages_parent_class)->root(widget);
  g_object_set_data(G_OBJECT(gtk_widget_get_root(widget)), WINDOW_KEY, widget);
}

static void unroot(GtkWidget *widget) {
  g_clear_handle_id(&TW_MESSAGES(widget)->timer, g_source_remove);
  g_object_set_data(G_OBJECT(gtk_widget_get_root(widget)), WINDOW_KEY, NULL);
  GTK_WIDGET_CLASS(tw_messages_parent_class)->unroot(widget);
}

static void tw_messages_class_init(TwMessagesClass *klass) {
  GTK_WIDGET_CLASS(klass)->root = root;
  GTK_WIDGET_CLASS(klass)->unroot = unroot;
}

static void tw_messages_init(TwMessages *self) {
}

/* A dialog's messages go to the window under it. NULL once that window has closed. */
static TwMessages *find_messages(GtkWidget *widget) {
  TwMessages *self = NULL;
  for (GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(widget)); window && !self;
       window = gtk_window_get_transient_for(window))
    self = g_object_get_data(G_OBJECT(window), WINDOW_KEY);
  if (self && !self->revealer)
    add_bubble(self);
  return self;
}

static void show_text(GtkWidget *widget, const char *text, gboolean stays) {
  TwMessages *self = find_messages(widget);
  if (!self)
    return;
  g_clear_handle_id(&self->timer, g_source_remove);
  gtk_label_set_text(self->label, text);
  gtk_revealer_set_reveal_child(self->revealer, TRUE);
  if (!stays)
    self->timer = g_timeout_add_once(MESSAGE_MS, on_time_up, self);
}

void tw_show_message(GtkWidget *widget, const char *text) {
  show_text(widget, text, FALSE);
}

void tw_show_error(GtkWidget *widget, const GError *error) {
  if (TW_IS_VALUE_ENTRY(widget) && gtk_widget_get_mapped(widget))
    tw_value_entry_refuse(TW_VALUE_ENTRY(widget), error->message);
  else
    show_text(widget, error->message, TRUE);
}

void tw_clear_message(GtkWidget *widget) {
  TwMessages *self = find_messages(widget);
  if (self)
    dismiss(self);
}
