#include "ui/widgets/tw-messages.h"

#define WINDOW_KEY "tw-messages"

enum {
  MESSAGE_SECONDS = 4,
  TOAST_WIDTH_CHARS = 70,
  /* libadwaita 1.2 uses freed memory if a toast has faded out before it has finished fading in. */
  SHORTEST_TOAST_MS = 300
};

struct _TwMessages {
  AdwBin parent;
  AdwToast *toast, *wanted_toast; /* the one on show, and the one that should be */
  guint toast_timer;
};

G_DEFINE_FINAL_TYPE(TwMessages, tw_messages, ADW_TYPE_BIN)

static void on_toast_dismissed(TwMessages *self, AdwToast *toast) {
  if (self->wanted_toast == toast)
    g_clear_object(&self->wanted_toast);
  self->toast = NULL;
}

static void update_toast(gpointer data) {
  TwMessages *self = data;
  self->toast_timer = 0;
  if (self->toast == self->wanted_toast)
    return;
  if (self->toast)
    adw_toast_dismiss(self->toast);
  self->toast = self->wanted_toast;
  if (!self->toast)
    return;
  g_signal_connect_object(self->toast, "dismissed", G_CALLBACK(on_toast_dismissed), self,
                          G_CONNECT_SWAPPED);
  adw_toast_overlay_add_toast(ADW_TOAST_OVERLAY(adw_bin_get_child(ADW_BIN(self))),
                              g_object_ref(self->toast));
  self->toast_timer = g_timeout_add_once(SHORTEST_TOAST_MS, update_toast, self);
}

/* NULL only takes away the one on show. */
static void set_toast(TwMessages *self, AdwToast *toast) {
  g_set_object(&self->wanted_toast, toast);
  if (!self->toast_timer)
    update_toast(self);
}

/* Kept on the window, so that widgets outside the overlay, and the window itself, find it too. */
static void root(GtkWidget *widget) {
  GTK_WIDGET_CLASS(tw_messages_parent_class)->root(widget);
  g_object_set_data(G_OBJECT(gtk_widget_get_root(widget)), WINDOW_KEY, widget);
}

static TwMessages *find_messages(GtkWidget *widget) {
  return g_object_get_data(G_OBJECT(gtk_widget_get_root(widget)), WINDOW_KEY);
}

static void dispose(GObject *object) {
  TwMessages *self = TW_MESSAGES(object);
  g_clear_handle_id(&self->toast_timer, g_source_remove);
  g_clear_object(&self->wanted_toast);
  G_OBJECT_CLASS(tw_messages_parent_class)->dispose(object);
}

static void tw_messages_class_init(TwMessagesClass *klass) {
  G_OBJECT_CLASS(klass)->dispose = dispose;
  GTK_WIDGET_CLASS(klass)->root = root;
}

static void tw_messages_init(TwMessages *self) {
}

/* With 0 seconds it stays. */
static void show_text(GtkWidget *widget, const char *text, guint seconds) {
  /* A label of our own, because a toast's title is markup and is cut off at one line. */
  GtkWidget *label =
      g_object_new(GTK_TYPE_LABEL, "name", "message", "label", text, "wrap", TRUE, "wrap-mode",
                   PANGO_WRAP_WORD_CHAR, "max-width-chars", TOAST_WIDTH_CHARS, "xalign", 0.0,
                   "margin-top", 6, "margin-bottom", 6, NULL);
  g_autoptr(AdwToast) toast =
      g_object_new(ADW_TYPE_TOAST, "custom-title", label, "timeout", seconds, NULL);
  set_toast(find_messages(widget), toast);
}

void tw_show_message(GtkWidget *widget, const char *text) {
  show_text(widget, text, MESSAGE_SECONDS);
}

void tw_show_error(GtkWidget *widget, const GError *error) {
  show_text(widget, error->message, 0);
}

void tw_clear_message(GtkWidget *widget) {
  set_toast(find_messages(widget), NULL);
}
