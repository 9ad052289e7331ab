#include "ui/analyse/tw-calibration-dialog.h"

#include "analysis/tw-calibrator.h"
#include "base/tw-number.h"
#include "document/tw-job.h"
#include "document/tw-options.h"
#include "document/tw-store.h"
#include "ui/analyse/tw-option-binding.h"
#include "ui/widgets/tw-file-dialog.h"
#include "ui/widgets/tw-messages.h"

#include <glib/gi18n.h>

#define LARGEST_LEVEL_DB 200.0

struct _TwCalibrationDialog {
  AdwWindow parent;
  TwDocument *document;
  TwJobSlot *slot;
  char *recording_path; /* while the calibration is the one that it gave */
  double level_db;
  TwValueEntry *calibration_entry, *unit_entry, *level_entry;
  AdwActionRow *recording_row, *microphone_row;
  GtkSpinner *spinner;
  GtkLabel *calibration_problem;
  GtkWidget *recording_button, *remove_microphone_button;
};

G_DEFINE_FINAL_TYPE(TwCalibrationDialog, tw_calibration_dialog, ADW_TYPE_WINDOW)

typedef struct {
  char *path;
  double level_db;
  TwSettings settings;
} Request;

static void request_free(gpointer request) {
  g_free(((Request *)request)->path);
  g_free(request);
}

static gpointer measure_recording(TwJob *job, gpointer data, GError **error) {
  Request *request = data;
  TwMonitor monitor = {.cancellable = tw_job_get_cancellable(job)};
  g_autoptr(TwSource) recording = tw_source_open(request->path, monitor.cancellable, error);
  return recording && tw_calibrator_apply(&request->settings, recording, request->level_db,
                                          &monitor, error)
             ? g_memdup2(&request->settings.scaling, sizeof(TwScaling))
             : NULL;
}

/* NULL takes it away. */
static void show_problem(TwCalibrationDialog *self, const GError *error) {
  gtk_label_set_text(self->calibration_problem, error ? error->message : "");
  gtk_widget_set_visible(GTK_WIDGET(self->calibration_problem), error != NULL);
}

static void show_file(AdwActionRow *row, const char *path, const char *otherwise) {
  g_autofree char *name = path ? g_filename_display_basename(path) : g_strdup(otherwise);
  g_autofree char *markup = g_markup_escape_text(name, -1);
  adw_action_row_set_subtitle(row, markup);
}

static void show_files(TwCalibrationDialog *self) {
  const TwMicrophone *microphone = tw_document_get_settings(self->document)->scaling.microphone;
  show_file(self->recording_row, self->recording_path, _("A few seconds of its steady tone"));
  show_file(self->microphone_row, microphone ? microphone->path : NULL,
            _("The maker’s table of Hz and dB"));
  gtk_widget_set_visible(self->remove_microphone_button, microphone != NULL);
  gtk_spinner_set_spinning(self->spinner, tw_job_slot_is_busy(self->slot));
}

static void forget_recording(TwCalibrationDialog *self) {
  tw_job_slot_cancel(self->slot);
  g_clear_pointer(&self->recording_path, g_free);
  show_problem(self, NULL);
  show_files(self);
}

static void apply_scaling(TwCalibrationDialog *self, const TwScaling *calibrated) {
  TwSettings settings = *tw_document_get_settings(self->document);
  tw_scaling_copy_calibration(&settings.scaling, calibrated);
  g_autoptr(GError) error = NULL;
  tw_document_set_settings(self->document, &settings, &error);
  show_problem(self, error);
  show_files(self);
}

static void on_measured(gpointer self, gpointer result, gboolean is_final) {
  g_autofree TwScaling *scaling = result;
  apply_scaling(self, scaling);
}

static void on_failed(gpointer self, const GError *error) {
  forget_recording(self);
  show_problem(self, error);
}

/* The result depends on the calibrator's level and on the microphone, so a change measures again.
 */
static void measure(TwCalibrationDialog *self) {
  if (self->recording_path) {
    Request request = {.path = g_strdup(self->recording_path),
                       .level_db = self->level_db,
                       .settings = *tw_document_get_settings(self->document)};
    tw_job_slot_run(self->slot, g_memdup2(&request, sizeof request));
  }
  show_files(self);
}

static void on_recording_chosen(GtkWidget *widget, const char *path) {
  TwCalibrationDialog *self = TW_CALIBRATION_DIALOG(widget);
  forget_recording(self);
  self->recording_path = g_strdup(path);
  measure(self);
}

static void choose_recording(GtkWidget *self) {
  tw_choose_file(self, _("Open a Calibrator’s Recording"), tw_audio_filter_new(),
                 on_recording_chosen);
}

static void on_level_commit(TwCalibrationDialog *self, const char *text) {
  g_autoptr(GError) error = NULL;
  if (!tw_number_parse(text, _("Level"), -LARGEST_LEVEL_DB, LARGEST_LEVEL_DB, &self->level_db,
                       &error)) {
    tw_show_error(GTK_WIDGET(self->level_entry), error);
    return;
  }
  tw_value_entry_show(self->level_entry, TW_ASCII("%.10g", self->level_db));
  measure(self);
}

static void set_microphone(GtkWidget *widget, const char *path) {
  TwCalibrationDialog *self = TW_CALIBRATION_DIALOG(widget);
  g_autoptr(GError) error = NULL;
  if (tw_document_set_option(self->document, "microphone", path, &error))
    measure(self);
  show_problem(self, error);
}

static void choose_microphone(GtkWidget *self) {
  GtkFileFilter *filter = gtk_file_filter_new();
  gtk_file_filter_set_name(filter, _("Microphone files"));
  for (const char **suffix = (const char *[]){"txt", "cal", "frd", "csv", "mic", NULL}; *suffix;
       suffix++)
    gtk_file_filter_add_suffix(filter, *suffix);
  tw_choose_file(self, _("Open a Microphone File"), filter, set_microphone);
}

static void remove_microphone(GtkWidget *self) {
  set_microphone(self, "");
}

static void remove_all(TwCalibrationDialog *self) {
  forget_recording(self);
  apply_scaling(self, &tw_plain_dbfs);
  g_settings_reset(tw_store_get(), "microphone"); /* also one that could not be read */
}

static void dispose(GObject *object) {
  TwCalibrationDialog *self = TW_CALIBRATION_DIALOG(object);
  g_clear_pointer(&self->slot, tw_job_slot_free);
  g_clear_pointer(&self->recording_path, g_free);
  G_OBJECT_CLASS(tw_calibration_dialog_parent_class)->dispose(object);
  g_clear_object(&self->document);
}

static void tw_calibration_dialog_class_init(TwCalibrationDialogClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = dispose;
  g_type_ensure(TW_TYPE_VALUE_ENTRY);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource(
      widget_class, "/org/twiddle/Twiddle/analyse/tw-calibration-dialog.ui");
  gtk_widget_class_bind_template_child(widget_class, TwCalibrationDialog, calibration_entry);
  gtk_widget_class_bind_template_child(widget_class, TwCalibrationDialog, unit_entry);
  gtk_widget_class_bind_template_child(widget_class, TwCalibrationDialog, level_entry);
  gtk_widget_class_bind_template_child(widget_class, TwCalibrationDialog, recording_row);
  gtk_widget_class_bind_template_child(widget_class, TwCalibrationDialog, recording_button);
  gtk_widget_class_bind_template_child(widget_class, TwCalibrationDialog, microphone_row);
  gtk_widget_class_bind_template_child(widget_class, TwCalibrationDialog, spinner);
  gtk_widget_class_bind_template_child(widget_class, TwCalibrationDialog, calibration_problem);
  gtk_widget_class_bind_template_child(widget_class, TwCalibrationDialog, remove_microphone_button);
  gtk_widget_class_bind_template_callback(widget_class, choose_recording);
  gtk_widget_class_bind_template_callback(widget_class, choose_microphone);
  gtk_widget_class_bind_template_callback(widget_class, forget_recording);
  gtk_widget_class_bind_template_callback(widget_class, on_level_commit);
  gtk_widget_class_bind_template_callback(widget_class, remove_microphone);
  gtk_widget_class_bind_template_callback(widget_class, remove_all);
}

static void tw_calibration_dialog_init(TwCalibrationDialog *self) {
  static const TwJobClass measurer = {
      .run = measure_recording,
      .free_request = request_free,
      .free_result = g_free,
      .deliver = on_measured,
      .fail = on_failed,
  };
  gtk_widget_init_template(GTK_WIDGET(self));
  self->slot = tw_job_slot_new(&measurer, self);
  self->level_db = TW_CALIBRATOR_LEVEL_DB;
  tw_value_entry_show(self->level_entry, TW_ASCII("%.10g", self->level_db));
}

void tw_calibration_dialog_show(GtkWidget *widget, TwDocument *document) {
  TwCalibrationDialog *self =
      g_object_new(TW_TYPE_CALIBRATION_DIALOG, "transient-for", gtk_widget_get_root(widget), NULL);
  self->document = g_object_ref(document);
  tw_bind_entry(self->calibration_entry, document, "calibration");
  tw_bind_entry(self->unit_entry, document, "unit");
  show_files(self);
  g_autoptr(GError) error = NULL;
  tw_store_check_microphone(tw_document_get_settings(document), &error);
  show_problem(self, error);
  gtk_window_present(GTK_WINDOW(self));
  gtk_widget_grab_focus(self->recording_button); /* not Remove, which comes first */
}
