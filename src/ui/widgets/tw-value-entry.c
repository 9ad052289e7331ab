#include "ui/widgets/tw-value-entry.h"

struct _TwValueEntry {
  GtkEntry parent;
  char *value;
};

G_DEFINE_FINAL_TYPE(TwValueEntry, tw_value_entry, GTK_TYPE_ENTRY)

static guint commit_signal;

static void commit(TwValueEntry *self) {
  g_autofree char *typed = g_strdup(gtk_editable_get_text(GTK_EDITABLE(self)));
  GtkRoot *window = gtk_widget_get_root(GTK_WIDGET(self));
  /* A window that closes takes the focus away too, which confirms nothing. */
  if (g_str_equal(typed, self->value) || !window || !gtk_widget_get_mapped(GTK_WIDGET(window)))
    return;
  g_signal_emit(self, commit_signal, 0, typed);
  tw_value_entry_revert(self);
}

static void finalize(GObject *object) {
  g_free(TW_VALUE_ENTRY(object)->value);
  G_OBJECT_CLASS(tw_value_entry_parent_class)->finalize(object);
}

static void tw_value_entry_class_init(TwValueEntryClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = finalize;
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
}

void tw_value_entry_show(TwValueEntry *self, const char *value) {
  if (g_str_equal(value, self->value))
    return;
  g_free(self->value);
  self->value = g_strdup(value);
  gtk_editable_set_text(GTK_EDITABLE(self), value);
}

void tw_value_entry_revert(TwValueEntry *self) {
  gtk_editable_set_text(GTK_EDITABLE(self), self->value);
  gtk_editable_set_position(GTK_EDITABLE(self), -1);
}
