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

static void set_up_chosen(GtkListItemFactory *factory, GtkListItem *item) {
  gtk_list_item_set_child(item, g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                             PANGO_ELLIPSIZE_END, "max-width-chars", 1, "hexpand",
                                             TRUE, NULL));
}

static void bind_chosen(GtkListItemFactory *factory, GtkListItem *item) {
  gtk_label_set_text(GTK_LABEL(gtk_list_item_get_child(item)),
                     gtk_string_object_get_string(gtk_list_item_get_item(item)));
}

/* A long choice is cut short on the button, where it would widen the panel, but not in the list. */
static void ellipsize_chosen(GtkDropDown *drop_down) {
  g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();
  g_signal_connect(factory, "setup", G_CALLBACK(set_up_chosen), NULL);
  g_signal_connect(factory, "bind", G_CALLBACK(bind_chosen), NULL);
  gtk_drop_down_set_list_factory(drop_down, gtk_drop_down_get_factory(drop_down));
  gtk_drop_down_set_factory(drop_down, factory);
}

GtkWidget *tw_bind_new_list(TwDocument *document, const char *option) {
  GtkDropDown *drop_down =
      GTK_DROP_DOWN(gtk_drop_down_new(G_LIST_MODEL(gtk_string_list_new(NULL)), NULL));
  ellipsize_chosen(drop_down);
  bind_widget(drop_down, document, option, G_CALLBACK(sync_choice));
  g_signal_connect(drop_down, "notify::selected", G_CALLBACK(on_selected), NULL);
  for (const TwName *choice = tw_options_get_choices(option); choice && choice->name; choice++)
    tw_bind_add_choice(drop_down, choice->name, _(choice->label));
  return GTK_WIDGET(drop_down);
}

static void sync_button(GtkToggleButton *button) {
  g_autofree char *value = dup_value(get_binding(button));
  gtk_toggle_button_set_active(button, g_str_equal(value, get_binding(button)->values->pdata[0]));
}

static void on_clicked(GtkWidget *button) {
  const Binding *binding = get_binding(button);
  tw_apply_option(button, binding->document, binding->option, binding->values->pdata[0]);
  sync_button(GTK_TOGGLE_BUTTON(button));
}

GtkWidget *tw_bind_new_buttons(TwDocument *document, const char *option) {
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
  gtk_widget_add_css_class(row, "linked");
  for (const TwName *choice = tw_options_get_choices(option); choice->name; choice++) {
    g_autofree char *name = g_strconcat(option, "=", choice->name, NULL);
    GtkWidget *button = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", _(choice->label), "name",
                                     name, "hexpand", TRUE, NULL);
    bind_widget(button, document, option, G_CALLBACK(sync_button));
    g_ptr_array_add(get_binding(button)->values, g_strdup(choice->name));
    sync_button(GTK_TOGGLE_BUTTON(button));
    g_signal_connect_after(button, "clicked", G_CALLBACK(on_clicked), NULL);
    gtk_box_append(GTK_BOX(row), button);
  }
  return row;
}
