#include "ui/widgets/tw-export.h"

#include "base/tw-activity.h"
#include "base/tw-output.h"
#include "document/tw-document.h"
#include "ui/widgets/tw-alert.h"
#include "ui/widgets/tw-file-dialog.h"
#include "ui/widgets/tw-messages.h"

#include <glib/gi18n.h>

typedef struct {
  TwExport what;
  GStrv extensions;
  char *path, *input_path;
  GtkWidget *window; /* not the task's source, whose last reference a worker may drop */
} Export;

static void export_free(gpointer data) {
  Export *export = data;
  if (export->what.free_data)
    export->what.free_data(export->what.data);
  g_clear_object(&export->window);
  g_strfreev(export->extensions);
  g_free(export->path);
  g_free(export->input_path);
  g_free(export);
}

static void save(GTask *task, gpointer unused, gpointer data, GCancellable *cancellable) {
  const Export *export = data;
  GError *error = NULL;
  tw_activity_begin();
  g_autoptr(GBytes) content =
      tw_output_check_extension(export->path, (const char **)export->extensions, &error)
          ? export->what.render(export->path, export->what.data, &error)
          : NULL;
  gboolean is_saved = content && tw_output_save(export->path, content, export->input_path, &error);
  tw_activity_end();
  if (is_saved)
    g_task_return_boolean(task, TRUE);
  else
    g_task_return_error(task, error);
}

/* The window has closed, so a dialog of its own keeps the program running until it is read. */
static void show_late_failure(const GError *error) {
  fprintf(stderr, "twiddle: %s\n", error->message);
  GtkWidget *dialog = tw_alert_new(NULL, _("The Export Failed"), error->message);
  adw_message_dialog_add_response(ADW_MESSAGE_DIALOG(dialog), "close", _("_Close"));
  gtk_window_set_application(GTK_WINDOW(dialog), GTK_APPLICATION(g_application_get_default()));
  gtk_window_present(GTK_WINDOW(dialog));
}

static void on_saved(GObject *unused, GAsyncResult *result, gpointer data) {
  Export *export = data;
  g_autoptr(GError) error = NULL;
  if (g_task_propagate_boolean(G_TASK(result), &error)) {
    g_autofree char *name = g_filename_display_basename(export->path);
    g_autofree char *message = g_strdup_printf(_("Saved “%s”."), name);
    tw_show_message(export->window, message);
    if (export->what.on_saved)
      export->what.on_saved(export->what.data);
  } else if (gtk_widget_get_visible(export->window)) {
    tw_show_error(export->window, error);
  } else {
    show_late_failure(error);
  }
  export_free(export);
  g_application_release(g_application_get_default());
}

static void on_save_response(GtkNativeDialog *dialog, int response, GtkWidget *widget) {
  char *path = tw_file_dialog_dup_path(dialog, response, widget);
  if (!path)
    return;
  Export *export = g_object_steal_data(G_OBJECT(dialog), "export");
  if (export->what.dialog)
    gtk_window_destroy(export->what.dialog);
  export->window = g_object_ref(GTK_WIDGET(gtk_widget_get_root(widget)));
  g_autoptr(TwDocument) document = NULL;
  g_object_get(export->window, "document", &document, NULL);
  TwSource *source = tw_document_get_source(document);
  export->path = path;
  export->input_path = source ? g_strdup(tw_source_get_info(source)->path) : NULL;

  /* Not a job slot: neither the next export nor closing the window may cancel this one. */
  g_application_hold(g_application_get_default());
  g_autoptr(GTask) task = g_task_new(NULL, NULL, on_saved, export);
  g_task_set_task_data(task, export, NULL);
  g_task_run_in_thread(task, save);
}

void tw_export(GtkWidget *widget, const TwExport *what) {
  Export *export = g_new(Export, 1);
  *export = (Export){.what = *what, .extensions = g_strdupv((char **)what->extensions)};

  g_autofree char *endings = g_strjoinv(", ", export->extensions);
  /* Translators: a list of file name endings, such as ".csv, .png". */
  g_autofree char *title = g_strdup_printf(_("Export as %s"), endings);
  GtkFileChooser *dialog = tw_file_dialog_new(what->dialog ? GTK_WIDGET(what->dialog) : widget,
                                              title, GTK_FILE_CHOOSER_ACTION_SAVE);
  g_autofree char *name =
      g_strconcat(what->name, what->usual_extension ?: what->extensions[0], NULL);
  gtk_file_chooser_set_current_name(dialog, g_strdelimit(name, "/", '-'));
  g_object_set_data_full(G_OBJECT(dialog), "export", export, export_free);
  g_signal_connect(dialog, "response", G_CALLBACK(on_save_response), widget);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(dialog));
}
