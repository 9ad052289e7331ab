#include "ui/widgets/tw-value-entry.h"

#include "base/tw-clock.h"

#include <adwaita.h>
#include <langinfo.h>

enum {
  REFUSAL_SECONDS = 8,
  REFUSAL_WIDTH_CHARS = 32
};

struct _TwValueEntry {
  GtkEntry parent;
  char *value;
  GtkPopover *refusal; /* kept once made, since a click may still be on its way from it */
  guint refusal_watch; /* 0 unless a value stands refused */
  double refusal_end;  /* on the clock */
  gboolean is_committing;
};

G_DEFINE_FINAL_TYPE(TwValueEntry, tw_value_entry, GTK_TYPE_ENTRY)

static guint commit_signal;

static void withdraw_refusal(TwValueEntry *self) {
  if (self->is_committing || !self->refusal_watch)
    return;
  gtk_widget_remove_tick_callback(GTK_WIDGET(self), self->refusal_watch);
  self->refusal_watch = 0;
  gtk_widget_remove_css_class(GTK_WIDGET(self), "error");
  gtk_widget_set_visible(GTK_WIDGET(self->refusal), FALSE);
}

/* GTK cannot place a popover beyond the screen. */
static gboolean is_in_window(GtkWidget *widget) {
  GtkWidget *window = GTK_WIDGET(gtk_widget_get_native(widget));
  double x = 0, y = 0;
  return gtk_widget_translate_coordinates(widget, window, gtk_widget_get_width(widget) / 2.0,
                                          gtk_widget_get_height(widget) / 2.0, &x, &y) &&
         gtk_widget_contains(window, x, y);
}

static gboolean watch_refusal(GtkWidget *widget, GdkFrameClock *clock, gpointer unused) {
  TwValueEntry *self = TW_VALUE_ENTRY(widget);
  if (tw_clock_now() > self->refusal_end || !is_in_window(widget))
    withdraw_refusal(self);
  return G_SOURCE_CONTINUE;
}

static gboolean needs_comma(const char *pattern, const char *text) {
  return *nl_langinfo(RADIXCHAR) == ',' && g_regex_match_simple(pattern, text, 0, 0);
}

static void commit(TwValueEntry *self) {
  withdraw_refusal(self);
  g_autofree char *typed = g_strdup(gtk_editable_get_text(GTK_EDITABLE(self)));
  GtkRoot *window = gtk_widget_get_root(GTK_WIDGET(self));
  /* A window that closes takes the focus away too, which confirms nothing. */
  if (g_str_equal(typed, self->value) || !window || !gtk_widget_get_mapped(GTK_WIDGET(window)))
    return;
  /* Where the field itself writes "1,500" for one and a half, that cannot mean thousands. */
  if (needs_comma("^ *[-+−]?\\d+,\\d{3} *$", typed))
    g_strdelimit(typed, ",", '.');
  self->is_committing = TRUE;
  g_signal_emit(self, commit_signal, 0, typed);
  tw_value_entry_revert(self);
  self->is_committing = FALSE;
}

static void size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  GTK_WIDGET_CLASS(tw_value_entry_parent_class)->size_allocate(widget, width, height, baseline);
  if (TW_VALUE_ENTRY(widget)->refusal_watch && is_in_window(widget))
    gtk_popover_present(TW_VALUE_ENTRY(widget)->refusal);
}

static void unmap(GtkWidget *widget) {
  TW_VALUE_ENTRY(widget)->is_committing = FALSE;
  withdraw_refusal(TW_VALUE_ENTRY(widget));
  GTK_WIDGET_CLASS(tw_value_entry_parent_class)->unmap(widget);
}

static void dispose(GObject *object) {
  TwValueEntry *self = TW_VALUE_ENTRY(object);
  if (self->refusal)
    gtk_widget_unparent(GTK_WIDGET(g_steal_pointer(&self->refusal)));
  G_OBJECT_CLASS(tw_value_entry_parent_class)->dispose(object);
}

static void finalize(GObject *object) {
  g_free(TW_VALUE_ENTRY(object)->value);
  G_OBJECT_CLASS(tw_value_entry_parent_class)->finalize(object);
}

static void tw_value_entry_class_init(TwValueEntryClass *klass) {
  G_OBJECT_CLASS(klass)->dispose = dispose;
  G_OBJECT_CLASS(klass)->finalize = finalize;
  GTK_WIDGET_CLASS(klass)->size_allocate = size_allocate;
  GTK_WIDGET_CLASS(klass)->unmap = unmap;
  commit_signal = g_signal_new("commit", TW_TYPE_VALUE_ENTRY, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void tw_value_entry_init(TwValueEntry *self) {
  self->value = g_strdup("");
  gtk_widget_add_css_class(GTK_WIDGET(self), "numeric");
  g_object_set(self, "width-chars", 5, "max-width-chars", 5, NULL);
  GtkEventController *focus = gtk_event_controller_focus_new();
  g_signal_connect_swapped(focus, "leave", G_CALLBACK(commit), self);
  gtk_widget_add_controller(GTK_WIDGET(self), focus);
  g_signal_connect(self, "activate", G_CALLBACK(commit), NULL);
  g_signal_connect(self, "changed", G_CALLBACK(withdraw_refusal), NULL);
}

void tw_value_entry_show(TwValueEntry *self, const char *value) {
  g_autofree char *local = g_strdup(value);
  if (needs_comma("^-?[\\d:]+\\.\\d+(e[-+]\\d+)?$", local))
    g_strdelimit(local, ".", ',');
  if (g_str_equal(local, self->value))
    return;
  g_free(self->value);
  self->value = g_steal_pointer(&local);
  gtk_editable_set_text(GTK_EDITABLE(self), self->value);
}

void tw_value_entry_revert(TwValueEntry *self) {
  gtk_editable_set_text(GTK_EDITABLE(self), self->value);
  gtk_editable_set_position(GTK_EDITABLE(self), -1);
}

static void add_refusal(TwValueEntry *self) {
  /* It takes no focus, so the person can type on. */
  self->refusal = g_object_new(GTK_TYPE_POPOVER, "autohide", FALSE, "can-focus", FALSE, NULL);
  gtk_widget_set_parent(GTK_WIDGET(self->refusal), GTK_WIDGET(self));
  GtkGesture *click = gtk_gesture_click_new();
  g_signal_connect_swapped(click, "released", G_CALLBACK(withdraw_refusal), self);
  gtk_widget_add_controller(GTK_WIDGET(self->refusal), GTK_EVENT_CONTROLLER(click));
  /* One slow frame can slide a panel beyond the screen before the watch has seen it move. */
  GtkWidget *flap = gtk_widget_get_ancestor(GTK_WIDGET(self), ADW_TYPE_FLAP);
  if (flap)
    g_signal_connect_object(flap, "notify::reveal-progress", G_CALLBACK(withdraw_refusal), self,
                            G_CONNECT_SWAPPED);
}

void tw_value_entry_refuse(TwValueEntry *self, const char *message) {
  if (!self->refusal)
    add_refusal(self);
  if (!self->refusal_watch)
    self->refusal_watch = gtk_widget_add_tick_callback(GTK_WIDGET(self), watch_refusal, NULL, NULL);
  gtk_popover_set_child(self->refusal,
                        g_object_new(GTK_TYPE_LABEL, "name", "refusal", "label", message, "wrap",
                                     TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars",
                                     REFUSAL_WIDTH_CHARS, "xalign", 0.0, "accessible-role",
                                     GTK_ACCESSIBLE_ROLE_ALERT, NULL));
  gtk_widget_add_css_class(GTK_WIDGET(self), "error");
  if (is_in_window(GTK_WIDGET(self)))
    gtk_popover_popup(self->refusal);
  self->refusal_end = tw_clock_now() + REFUSAL_SECONDS;
}
