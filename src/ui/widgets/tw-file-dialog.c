#include "ui/widgets/tw-file-dialog.h"

#include "audio/tw-file-types.h"
#include "base/tw-error.h"
#include "ui/widgets/tw-messages.h"

#include <glib/gi18n.h>

char *tw_dup_local_path(GtkWidget *widget, GFile *file) {
  char *path = g_file_get_path(file);
  if (!path) {
    g_autoptr(GError) error = g_error_new_literal(
        TW_ERROR, TW_ERROR_FILE, _("That place is not on this computer. Choose a local folder."));
    tw_show_error(widget, error);
  }
  return path;
}

char *tw_file_dialog_dup_path(GtkNativeDialog *dialog, int response, GtkWidget *widget) {
  g_autoptr(GFile) file =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(GTK_FILE_CHOOSER(dialog)) : NULL;
  return file ? tw_dup_local_path(widget, file) : NULL;
}

/* Nothing else holds a native dialog, so the widget that asked for it does. */
GtkFileChooser *tw_file_dialog_new(GtkWidget *widget, const char *title,
                                   GtkFileChooserAction action) {
  GtkFileChooserNative *dialog = gtk_file_chooser_native_new(
      title, GTK_WINDOW(gtk_widget_get_root(widget)), action, NULL, NULL);
  gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(dialog), TRUE);
  g_object_set_data_full(G_OBJECT(widget), "tw-dialog", dialog, g_object_unref);
  return GTK_FILE_CHOOSER(dialog);
}

static void on_open_response(GtkNativeDialog *dialog, int response, GtkWidget *widget) {
  TwFileChosenFunc chosen = g_object_get_data(G_OBJECT(dialog), "chosen");
  g_autofree char *path = tw_file_dialog_dup_path(dialog, response, widget);
  if (path)
    chosen(widget, path);
}

static void on_open_many_response(GtkNativeDialog *dialog, int response, GtkWidget *widget) {
  if (response != GTK_RESPONSE_ACCEPT)
    return;
  TwFilesChosenFunc chosen = g_object_get_data(G_OBJECT(dialog), "chosen");
  g_autoptr(GListModel) files = gtk_file_chooser_get_files(GTK_FILE_CHOOSER(dialog));
  g_auto(GStrv) paths = g_new0(char *, g_list_model_get_n_items(files) + 1);
  for (guint i = 0; i < g_list_model_get_n_items(files); i++) {
    g_autoptr(GFile) file = g_list_model_get_item(files, i);
    paths[i] = tw_dup_local_path(widget, file);
    if (!paths[i])
      return;
  }
  chosen(widget, paths);
}

static GtkFileChooser *new_open_dialog(GtkWidget *widget, const char *title,
                                       GtkFileFilter *filter) {
  GtkFileChooser *dialog = tw_file_dialog_new(widget, title, GTK_FILE_CHOOSER_ACTION_OPEN);
  gtk_file_chooser_add_filter(dialog, filter);
  g_object_unref(filter);
  g_autoptr(GtkFileFilter) everything = gtk_file_filter_new();
  gtk_file_filter_set_name(everything, _("All files"));
  gtk_file_filter_add_pattern(everything, "*");
  gtk_file_chooser_add_filter(dialog, everything);
  return dialog;
}

static void show_dialog(GtkFileChooser *dialog, GtkWidget *widget, GCallback respond,
                        gpointer chosen) {
  g_object_set_data(G_OBJECT(dialog), "chosen", chosen);
  g_signal_connect(dialog, "response", respond, widget);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(dialog));
}

void tw_choose_file(GtkWidget *widget, const char *title, GtkFileFilter *filter,
                    TwFileChosenFunc chosen) {
  show_dialog(new_open_dialog(widget, title, filter), widget, G_CALLBACK(on_open_response), chosen);
}

void tw_choose_files(GtkWidget *widget, const char *title, GtkFileFilter *filter,
                     TwFilesChosenFunc chosen) {
  GtkFileChooser *dialog = new_open_dialog(widget, title, filter);
  gtk_file_chooser_set_select_multiple(dialog, TRUE);
  show_dialog(dialog, widget, G_CALLBACK(on_open_many_response), chosen);
}

GtkFileFilter *tw_audio_filter_new(void) {
  GtkFileFilter *filter = gtk_file_filter_new();
  gtk_file_filter_set_name(filter, _("Audio files"));
  for (const char *const *type = tw_audio_mime_types; *type; type++)
    gtk_file_filter_add_mime_type(filter, *type);
  for (const char *const *suffix = tw_audio_extensions; *suffix; suffix++)
    gtk_file_filter_add_suffix(filter, *suffix);
  return filter;
}
