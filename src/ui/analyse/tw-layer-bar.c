#include "ui/analyse/tw-layer-bar.h"

#include <glib/gi18n.h>

enum {
  NAME_CHARS = 28
};

typedef struct {
  TwLayerBar *bar;
  int index;
  GtkWidget *box, *show_check, *name, *match_button, *raise_button, *remove_button;
} Row;

struct _TwLayerBar {
  TwDocumentBox parent;
  TwDocument *document;
  Row rows[TW_MAX_LAYERS];
  gboolean is_syncing;
  GtkWidget *controls, *overlay_button;
  GtkBox *list;
  GtkMenuButton *files_button;
  GtkToggleButton *match_all_button, *difference_button;
};

G_DEFINE_FINAL_TYPE(TwLayerBar, tw_layer_bar, TW_TYPE_DOCUMENT_BOX)

static void sync_layers(TwLayerBar *self) {
  int count = tw_document_count_layers(self->document);
  gboolean are_all_matched = TRUE;
  self->is_syncing = TRUE;
  for (Row *row = self->rows; row < self->rows + TW_MAX_LAYERS; row++) {
    gtk_widget_set_visible(row->box, row->index < count);
    if (row->index >= count)
      continue;
    const TwLayer *layer = tw_document_get_layer(self->document, row->index);
    const char *name = tw_source_get_info(layer->source)->name;
    gtk_label_set_text(GTK_LABEL(row->name), name);
    gtk_accessible_update_property(GTK_ACCESSIBLE(row->show_check), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   name, -1);
    gtk_check_button_set_active(GTK_CHECK_BUTTON(row->show_check), !layer->is_hidden);
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(row->match_button), layer->is_matched);
    are_all_matched &= layer->is_matched || row->index == 0;
  }
  g_autofree char *label = g_strdup_printf(ngettext("%d File", "%d Files", count), count);
  gtk_menu_button_set_label(self->files_button, label);
  gtk_toggle_button_set_active(self->match_all_button, are_all_matched);
  gtk_toggle_button_set_active(self->difference_button,
                               tw_document_get_shows_difference(self->document));
  if (count < 2)
    gtk_menu_button_popdown(self->files_button);
  gtk_widget_set_visible(self->overlay_button, count < TW_MAX_LAYERS);
  gtk_widget_set_visible(self->controls, count > 1);
  self->is_syncing = FALSE;
}

static void on_show_toggled(GtkCheckButton *check, Row *row) {
  if (!row->bar->is_syncing)
    tw_document_set_layer_hidden(row->bar->document, row->index,
                                 !gtk_check_button_get_active(check));
}

static void on_match_toggled(GtkToggleButton *button, Row *row) {
  if (!row->bar->is_syncing)
    tw_document_set_layer_matched(row->bar->document, row->index,
                                  gtk_toggle_button_get_active(button));
}

static void on_raise(GtkButton *button, Row *row) {
  tw_document_raise_layer(row->bar->document, row->index);
}

static void on_remove(GtkButton *button, Row *row) {
  tw_document_remove_layer(row->bar->document, row->index);
}

static void on_match_all_toggled(TwLayerBar *self, GtkToggleButton *button) {
  gboolean is_matched = gtk_toggle_button_get_active(button);
  for (int i = 1; !self->is_syncing && i < tw_document_count_layers(self->document); i++)
    tw_document_set_layer_matched(self->document, i, is_matched);
}

static void on_difference_toggled(TwLayerBar *self, GtkToggleButton *button) {
  if (!self->is_syncing)
    tw_document_set_shows_difference(self->document, gtk_toggle_button_get_active(button));
}

/* Its name is the kind and the layer's number, as in "match-1". */
static GtkWidget *add_control(Row *row, const char *kind, GtkWidget *control, const char *tip) {
  g_autofree char *name = g_strdup_printf("%s-%d", kind, row->index);
  g_object_set(control, "name", name, "tooltip-text", tip, NULL);
  gtk_accessible_update_property(GTK_ACCESSIBLE(control), GTK_ACCESSIBLE_PROPERTY_LABEL, tip, -1);
  gtk_box_append(GTK_BOX(row->box), control);
  return control;
}

static void add_row(TwLayerBar *self, int index) {
  Row *row = &self->rows[index];
  *row = (Row){.bar = self, .index = index, .box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4)};
  row->name = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                           "max-width-chars", NAME_CHARS, "margin-start", 6, NULL);
  row->show_check = add_control(
      row, "show", g_object_new(GTK_TYPE_CHECK_BUTTON, "child", row->name, "hexpand", TRUE, NULL),
      _("Show this file"));
  row->match_button = add_control(row, "match", gtk_toggle_button_new_with_label(_("Match")),
                                  _("Match its loudness to the first file’s"));
  row->raise_button = add_control(row, "raise", gtk_button_new_from_icon_name("go-top-symbolic"),
                                  _("Make it the first file"));
  row->remove_button =
      add_control(row, "remove", gtk_button_new_from_icon_name("window-close-symbolic"),
                  _("Remove it from the overlay"));
  g_signal_connect(row->show_check, "toggled", G_CALLBACK(on_show_toggled), row);
  g_signal_connect(row->match_button, "toggled", G_CALLBACK(on_match_toggled), row);
  g_signal_connect(row->raise_button, "clicked", G_CALLBACK(on_raise), row);
  g_signal_connect(row->remove_button, "clicked", G_CALLBACK(on_remove), row);
  for (GtkWidget *button = row->match_button; button; button = gtk_widget_get_next_sibling(button))
    gtk_widget_set_visible(button, index > 0);
  gtk_box_append(self->list, row->box);
}

static void connect_document(TwDocumentBox *box, TwDocument *document) {
  TwLayerBar *self = TW_LAYER_BAR(box);
  self->document = document;
  g_signal_connect_object(document, "layers-changed", G_CALLBACK(sync_layers), self,
                          G_CONNECT_SWAPPED);
}

static void tw_layer_bar_class_init(TwLayerBarClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  TW_DOCUMENT_BOX_CLASS(klass)->connect_document = connect_document;
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/twiddle/Twiddle/analyse/tw-layer-bar.ui");
  gtk_widget_class_bind_template_child(widget_class, TwLayerBar, controls);
  gtk_widget_class_bind_template_child(widget_class, TwLayerBar, list);
  gtk_widget_class_bind_template_child(widget_class, TwLayerBar, overlay_button);
  gtk_widget_class_bind_template_child(widget_class, TwLayerBar, files_button);
  gtk_widget_class_bind_template_child(widget_class, TwLayerBar, match_all_button);
  gtk_widget_class_bind_template_child(widget_class, TwLayerBar, difference_button);
  gtk_widget_class_bind_template_callback(widget_class, gtk_menu_button_popdown);
  gtk_widget_class_bind_template_callback(widget_class, on_match_all_toggled);
  gtk_widget_class_bind_template_callback(widget_class, on_difference_toggled);
}

static void tw_layer_bar_init(TwLayerBar *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  for (int index = 0; index < TW_MAX_LAYERS; index++)
    add_row(self, index);
}

void tw_layer_bar_offer_difference(TwLayerBar *self, gboolean is_offered) {
  gtk_widget_set_visible(GTK_WIDGET(self->difference_button), is_offered);
}
