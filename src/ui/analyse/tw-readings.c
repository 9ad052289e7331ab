#include "ui/analyse/tw-readings.h"

#include "ui/analyse/tw-option-field.h"
#include "ui/analyse/tw-reading-rows.h"
#include "ui/widgets/tw-context-menu.h"
#include "ui/widgets/tw-table-view.h"

#include <glib/gi18n.h>

enum {
  REFRESH_MS = 100 /* in playback and drags; nobody reads faster, and the plots need the time */
};

static const TwName table_names[] = {{"peaks", NULL}, {"levels", NULL}, {"distortion", NULL}, {0}};
static const TwResults table_results[] = {TW_RESULT_PEAKS, TW_RESULT_LEVELS, TW_RESULT_DISTORTION};

struct _TwReadings {
  GtkBox parent;
  TwAnalyser *analyser;
  GSimpleAction *copy_action;
  TwResults shown;
  guint pause_timer;
  gboolean is_behind;
  GtkStack *contents;
  TwTableView *table;
  GtkLabel *reason, *notes, *band_caption;
  GtkWidget *tone_options;
  GMenuModel *table_menu;
};

G_DEFINE_FINAL_TYPE(TwReadings, tw_readings, GTK_TYPE_BOX)

static void show_texts(TwReadings *self, const char *reason, const char *notes,
                       const char *caption) {
  gtk_stack_set_visible_child_name(self->contents, reason ? "reason" : "table");
  gtk_label_set_text(self->reason, reason ?: "");
  gtk_label_set_text(self->notes, notes);
  gtk_widget_set_visible(GTK_WIDGET(self->notes), *notes != '\0');
  gtk_label_set_text(self->band_caption, caption);
  g_simple_action_set_enabled(self->copy_action, reason == NULL);
}

static void show_rows(TwReadings *self, TwReadingRows rows) {
  const TwSettings *settings = tw_document_get_settings(tw_analyser_get_document(self->analyser));
  g_autofree char *calibration = tw_scaling_describe_calibration(&settings->scaling);
  g_autofree char *footer = g_strjoin(" · ", rows.caption->str, calibration, NULL);
  tw_table_view_show(self->table, rows.rows, footer);
  if (rows.rows->len > 1)
    show_texts(self, NULL, rows.notes->str, rows.caption->str);
  else
    show_texts(self, rows.notes->str, "", rows.caption->str);
  tw_reading_rows_clear(&rows);
}

static void refresh(TwReadings *self) {
  const GError *error = NULL;
  const TwFindings *findings =
      self->shown == TW_RESULT_PEAKS
          ? tw_analyser_get_findings(self->analyser)
          : tw_analyser_get_measurement(self->analyser, self->shown, &error);
  TwLayerResult layers[TW_MAX_LAYERS];
  if (error)
    show_texts(self, error->message, "", "");
  else if (!findings)
    show_texts(self,
               tw_analyser_get_state(self->analyser) == TW_ANALYSER_HALTED ? _("Not measured")
                                                                           : _("Measuring…"),
               "", "");
  else if (self->shown == TW_RESULT_PEAKS)
    show_rows(self, tw_reading_rows_of_peaks(
                        findings, tw_analyser_get_visible_peaks(self->analyser),
                        tw_document_get_settings(tw_analyser_get_document(self->analyser))));
  else if (self->shown == TW_RESULT_LEVELS)
    show_rows(self, tw_reading_rows_of_levels(
                        layers, tw_analyser_list_layers(self->analyser, TW_RESULT_LEVELS, layers)));
  else
    show_rows(self, tw_reading_rows_of_distortion(findings->distortion));
}

static gboolean on_pause_over(gpointer data) {
  TwReadings *self = data;
  if (!self->is_behind) {
    self->pause_timer = 0;
    return G_SOURCE_REMOVE;
  }
  self->is_behind = FALSE;
  refresh(self);
  return G_SOURCE_CONTINUE;
}

static void on_activity(TwReadings *self) {
  if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
    return;
  self->is_behind = self->pause_timer != 0;
  if (!self->is_behind) {
    refresh(self);
    self->pause_timer = g_timeout_add(REFRESH_MS, on_pause_over, self);
  }
}

static void update(TwReadings *self) {
  TwResults others =
      tw_analyser_get_wanted(self->analyser) & ~(TW_RESULT_LEVELS | TW_RESULT_DISTORTION);
  g_clear_handle_id(&self->pause_timer, g_source_remove);
  gtk_widget_set_visible(self->tone_options, self->shown == TW_RESULT_DISTORTION);
  /* This makes the analyser tell of its activity, and so refreshes the table. */
  tw_analyser_set_wanted(self->analyser,
                         others | (gtk_widget_get_mapped(GTK_WIDGET(self)) ? self->shown : 0));
}

static void on_source_changed(TwReadings *self) {
  gtk_widget_set_visible(GTK_WIDGET(self), TRUE);
  g_clear_handle_id(&self->pause_timer, g_source_remove);
  on_activity(self);
}

static void choose_table(GSimpleAction *action, GVariant *name, TwReadings *self) {
  int index = tw_names_parse(table_names, g_variant_get_string(name, NULL), "", NULL);
  if (index < 0)
    return;
  g_simple_action_set_state(action, name);
  self->shown = table_results[index];
  update(self);
}

static void dispose(GObject *object) {
  TwReadings *self = TW_READINGS(object);
  g_clear_handle_id(&self->pause_timer, g_source_remove);
  G_OBJECT_CLASS(tw_readings_parent_class)->dispose(object);
  g_clear_object(&self->copy_action);
}

static void tw_readings_class_init(TwReadingsClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = dispose;
  g_type_ensure(TW_TYPE_OPTION_FIELD);
  g_type_ensure(TW_TYPE_TABLE_VIEW);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/twiddle/Twiddle/analyse/tw-readings.ui");
  gtk_widget_class_bind_template_child(widget_class, TwReadings, contents);
  gtk_widget_class_bind_template_child(widget_class, TwReadings, table);
  gtk_widget_class_bind_template_child(widget_class, TwReadings, reason);
  gtk_widget_class_bind_template_child(widget_class, TwReadings, notes);
  gtk_widget_class_bind_template_child(widget_class, TwReadings, band_caption);
  gtk_widget_class_bind_template_child(widget_class, TwReadings, tone_options);
  gtk_widget_class_bind_template_child(widget_class, TwReadings, table_menu);
  gtk_widget_class_bind_template_callback(widget_class, gtk_menu_button_popdown);
}

static void tw_readings_init(TwReadings *self) {
  self->shown = TW_RESULT_PEAKS;
  gtk_widget_init_template(GTK_WIDGET(self));
  tw_add_context_menu(self->table, self, self->table_menu);
}

TwReadings *tw_readings_new(TwAnalyser *analyser, GActionMap *actions) {
  TwReadings *self = g_object_new(TW_TYPE_READINGS, NULL);
  self->analyser = analyser; /* the page owns both */
  g_autoptr(GSimpleAction) choice = g_simple_action_new_stateful("readings", G_VARIANT_TYPE_STRING,
                                                                 g_variant_new_string("peaks"));
  g_signal_connect_object(choice, "change-state", G_CALLBACK(choose_table), self, 0);
  g_action_map_add_action(actions, G_ACTION(choice));
  self->copy_action = g_simple_action_new("copy-table", NULL);
  g_simple_action_set_enabled(self->copy_action, FALSE);
  g_signal_connect_object(self->copy_action, "activate", G_CALLBACK(tw_table_view_copy),
                          self->table, G_CONNECT_SWAPPED);
  g_action_map_add_action(actions, G_ACTION(self->copy_action));

  g_signal_connect_after(self, "map", G_CALLBACK(update), NULL);
  g_signal_connect_after(self, "unmap", G_CALLBACK(update), NULL);
  g_signal_connect_object(analyser, "activity", G_CALLBACK(on_activity), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(tw_analyser_get_document(analyser), "source-changed",
                          G_CALLBACK(on_source_changed), self, G_CONNECT_SWAPPED);
  return self;
}

TwResults tw_readings_get_shown(TwReadings *self) {
  return self->shown;
}
