#include "ui/widgets/tw-table-view.h"

#include "ui/widgets/tw-messages.h"

#include <glib/gi18n.h>

enum {
  HEADING_CHARS = 14
};

struct _TwTableView {
  AdwBin parent;
  GtkColumnView *view;
  GtkStringList *rows;
  char *titles, *caption;
};

G_DEFINE_FINAL_TYPE(TwTableView, tw_table_view, ADW_TYPE_BIN)

static void set_up_cell(GtkListItemFactory *factory, GtkListItem *item, gpointer column) {
  gtk_list_item_set_child(item, g_object_new(GTK_TYPE_LABEL, "xalign", column ? 1.0 : 0.0, NULL));
}

static void bind_cell(GtkListItemFactory *factory, GtkListItem *item, gpointer column) {
  g_auto(GStrv) cells =
      g_strsplit(gtk_string_object_get_string(gtk_list_item_get_item(item)), "\t", -1);
  guint index = GPOINTER_TO_UINT(column), n_cells = g_strv_length(cells);
  GtkLabel *label = GTK_LABEL(gtk_list_item_get_child(item));
  gtk_label_set_text(label, index < n_cells ? cells[index] : "");
  /* A heading may be a file's name, which must not widen the table. */
  gboolean is_heading = n_cells == 1 && index == 0;
  gboolean is_long = is_heading && g_utf8_strlen(cells[0], -1) > HEADING_CHARS;
  gtk_label_set_ellipsize(label, is_long ? PANGO_ELLIPSIZE_MIDDLE : PANGO_ELLIPSIZE_NONE);
  gtk_label_set_max_width_chars(label, is_long ? 1 : -1);
  gtk_widget_set_css_classes(GTK_WIDGET(label),
                             (const char *[]){is_heading ? "table-heading" : "numeric", NULL});
}

/* GtkColumnView has no setting for this, so it is done to the widgets of its first child. */
static void align_titles_with_numbers(GtkColumnView *view) {
  GtkWidget *first = gtk_widget_get_first_child(gtk_widget_get_first_child(GTK_WIDGET(view)));
  for (GtkWidget *title = first; title; title = gtk_widget_get_next_sibling(title))
    if (title != first && gtk_widget_get_first_child(title))
      gtk_widget_set_halign(gtk_widget_get_first_child(title), GTK_ALIGN_END);
}

static void make_columns(TwTableView *self) {
  GListModel *columns = gtk_column_view_get_columns(self->view);
  gtk_string_list_splice(self->rows, 0, g_list_model_get_n_items(G_LIST_MODEL(self->rows)), NULL);
  while (g_list_model_get_n_items(columns) > 0) {
    g_autoptr(GObject) column = g_list_model_get_item(columns, 0);
    gtk_column_view_remove_column(self->view, GTK_COLUMN_VIEW_COLUMN(column));
  }
  g_auto(GStrv) titles = g_strsplit(self->titles, "\t", -1);
  for (guint i = 0; titles[i]; i++) {
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_signal_connect(factory, "setup", G_CALLBACK(set_up_cell), GUINT_TO_POINTER(i));
    g_signal_connect(factory, "bind", G_CALLBACK(bind_cell), GUINT_TO_POINTER(i));
    GtkColumnViewColumn *column = gtk_column_view_column_new(titles[i], factory);
    gtk_column_view_column_set_expand(column, TRUE);
    gtk_column_view_append_column(self->view, column);
    g_object_unref(column);
  }
  align_titles_with_numbers(self->view);
}

static char *dup_rows(TwTableView *self, gboolean only_selected) {
  g_autoptr(GtkBitset) selected =
      gtk_selection_model_get_selection(gtk_column_view_get_model(self->view));
  gboolean takes_all = !only_selected || gtk_bitset_is_empty(selected);
  GString *text = g_string_new(self->titles);
  for (guint i = 0; i < g_list_model_get_n_items(G_LIST_MODEL(self->rows)); i++)
    if (takes_all || gtk_bitset_contains(selected, i))
      g_string_append_printf(text, "\n%s", gtk_string_list_get_string(self->rows, i));
  g_string_append_printf(text, "\n%s\n", self->caption ?: "");
  g_string_replace(text, "−", "-", 0); /* spreadsheets do not read the true minus sign */
  return g_string_free(text, FALSE);
}

static void copy_rows(TwTableView *self, gboolean only_selected) {
  g_autofree char *text = dup_rows(self, only_selected);
  gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(self)), text);
  tw_show_message(GTK_WIDGET(self), _("The readings are on the clipboard."));
}

static void on_copy(GtkWidget *self, const char *action, GVariant *parameter) {
  copy_rows(TW_TABLE_VIEW(self), TRUE);
}

static void finalize(GObject *object) {
  g_free(TW_TABLE_VIEW(object)->titles);
  g_free(TW_TABLE_VIEW(object)->caption);
  G_OBJECT_CLASS(tw_table_view_parent_class)->finalize(object);
}

static void tw_table_view_class_init(TwTableViewClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->finalize = finalize;
  gtk_widget_class_set_css_name(widget_class, "tableview");
  gtk_widget_class_install_action(widget_class, "table.copy", NULL, on_copy);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_c, GDK_CONTROL_MASK, "table.copy",
                                      NULL);
}

static void tw_table_view_init(TwTableView *self) {
  self->rows = gtk_string_list_new(NULL);
  self->view = GTK_COLUMN_VIEW(
      gtk_column_view_new(GTK_SELECTION_MODEL(gtk_multi_selection_new(G_LIST_MODEL(self->rows)))));
  gtk_column_view_set_reorderable(self->view, FALSE);
  /* A bar that is always there tells that rows lie out of sight. */
  adw_bin_set_child(ADW_BIN(self), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->view,
                                                "overlay-scrolling", FALSE, NULL));
}

void tw_table_view_show(TwTableView *self, const GPtrArray *rows, const char *caption) {
  g_free(self->caption);
  self->caption = g_strdup(caption);
  if (g_strcmp0(self->titles, rows->pdata[0]) != 0) {
    g_free(self->titles);
    self->titles = g_strdup(rows->pdata[0]);
    make_columns(self);
  }
  /* Rows that are the same stay, and with them the selection and the scrolling. */
  guint n_old = g_list_model_get_n_items(G_LIST_MODEL(self->rows)), n_same = 0;
  while (n_same < MIN(n_old, rows->len - 1) &&
         g_str_equal(gtk_string_list_get_string(self->rows, n_same), rows->pdata[n_same + 1]))
    n_same++;
  g_autofree const char **added = g_new0(const char *, rows->len - n_same);
  for (guint i = n_same + 1; i < rows->len; i++)
    added[i - n_same - 1] = rows->pdata[i];
  gtk_string_list_splice(self->rows, n_same, n_old - n_same, added);
}

char *tw_table_view_dup_text(TwTableView *self) {
  return dup_rows(self, FALSE);
}

void tw_table_view_copy(TwTableView *self) {
  copy_rows(self, FALSE);
}
