#include "ui/analyse/tw-option-binding.h"

#include "document/tw-options.h"
#include "ui/widgets/tw-messages.h"

#include <glib/gi18n.h>

typedef struct {
  TwDocument *document;
  const char *option;
  GPtrArray *values;
  gboolean is_syncing;
} Binding;

static void binding_free(gpointer data) {
  Binding *binding = data;
  g_object_unref(binding->document);
  g_ptr_array_unref(binding->values);
  g_free(binding);
}

static Binding *get_binding(gpointer widget) {
  return g_object_get_data(widget, "tw-binding");
}

static char *dup_value(const Binding *binding) {
  return tw_options_get(tw_document_get_settings(binding->document), binding->option);
}

static void bind_widget(gpointer widget, TwDocument *document, const char *option, GCallback sync) {
  Binding binding = {.document = g_object_ref(document),
                     .option = option,
                     .values = g_ptr_array_new_with_free_func(g_free)};
  g_object_set_data_full(widget, "tw-binding", g_memdup2(&binding, sizeof binding), binding_free);
  g_signal_connect_object(document, "settings-changed", sync, widget, G_CONNECT_SWAPPED);
}

gboolean tw_apply_option(GtkWidget *widget, TwDocument *document, const char *option,
                         const char *text) {
  g_autoptr(GError) error = NULL;
  if (!tw_document_set_option(document, option, text, &error))
    tw_show_error(widget, error);
  return !error;
}

static void sync_entry(TwValueEntry *entry) {
  g_autofree char *value = dup_value(get_binding(entry));
  tw_value_entry_show(entry, value);
}

static void on_commit(GtkWidget *entry, const char *text) {
  tw_apply_option(entry, get_binding(entry)->document, get_binding(entry)->option, text);
}

void tw_bind_entry(TwValueEntry *entry, TwDocument *document, const char *option) {
  bind_widget(entry, document, option, G_CALLBACK(sync_entry));
  g_signal_connect(entry, "commit", G_CALLBACK(on_commit), NULL);
  sync_entry(entry);
}

static GtkStringList *get_labels(GtkDropDown *drop_down) {
  return GTK_STRING_LIST(gtk_drop_down_get_model(drop_down));
}

static void select_quietly(GtkDropDown *drop_down, guint position) {
  get_binding(drop_down)->is_syncing = TRUE;
  gtk_drop_down_set_selected(drop_down, position);
  get_binding(drop_down)->is_syncing = FALSE;
}

static void sync_choice(GtkDropDown *drop_down) {
  Binding *binding = get_binding(drop_down);
  g_autofree char *value = dup_value(binding);
  guint position = 0;
  if (g_ptr_array_find_with_equal_func(binding->values, value, g_str_equal, &position))
    select_quietly(drop_down, position);
  else /* a command line can name a device or channel that the list does not have */
    tw_bind_add_choice(drop_down, value, value);
}

static void on_selected(GtkDropDown *drop_down) {
  Binding *binding = get_binding(drop_down);
  guint position = gtk_drop_down_get_selected(drop_down);
  if (binding->is_syncing || position >= binding->values->len)
    return;
  g_autofree char *value = dup_value(binding);
  const char *chosen = binding->values->pdata[position];
  if (!g_str_equal(value, chosen) &&
      !tw_apply_option(GTK_WIDGET(drop_down), binding->document, binding->option, chosen))
    sync_choice(drop_down);
}

void tw_bind_clear_choices(GtkDropDown *drop_down) {
  GPtrArray *values = get_binding(drop_down)->values;
  guint count = values->len;
  g_ptr_array_set_size(values, 0);
  gtk_string_list_splice(get_labels(drop_down), 0, count, NULL);
}

void tw_bind_add_choice(GtkDropDown *drop_down, const char *value, const char *label) {
  Binding *binding = get_binding(drop_down);
  gtk_string_list_append(get_labels(drop_down), label);
  g_ptr_array_add(binding->values, g_strdup(value));
  g_autofree char *current = dup_value(binding);
  if (g_str_equal(value, current))
    select_quietly(drop_down, binding->values->len - 1);
}

void tw_bind_choice(GtkDropDown *drop_down, TwDocument *document, const char *option) {
  g_autoptr(GtkStringList) labels = gtk_string_list_new(NULL);
  gtk_drop_down_set_model(drop_down, G_LIST_MODEL(labels));
  bind_widget(drop_down, document, option, G_CALLBACK(sync_choice));
  g_signal_connect(drop_down, "notify::selected", G_CALLBACK(on_selected), NULL);
  for (const TwName *choice = tw_options_get_choices(option); choice && choice->name; choice++)
    tw_bind_add_choice(drop_down, choice->name, _(choice->label));
}
