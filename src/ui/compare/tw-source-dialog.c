#include "ui/compare/tw-source-dialog.h"

#include "ui/compare/tw-resource-folder.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#define LADDER_FOLDER "/org/twiddle/Twiddle/ladder/"
#define KERNEL_FOLDER "/org/twiddle/Twiddle/kernels/"

typedef struct {
  GtkWindow *window;
  GtkWidget *opener, *copy_button;
  GtkDropDown *files;
  GtkTextBuffer *text;
  GtkLabel *note;
} Dialog;

static GBytes *look_up(const char *folder, const char *name) {
  g_autofree char *path = g_strconcat(folder, name, NULL);
  return g_resources_lookup_data(path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
}

GBytes *tw_ladder_dup_step(const char *name) {
  return look_up(LADDER_FOLDER, name);
}

static const char *get_name(const Dialog *self) {
  return gtk_string_object_get_string(gtk_drop_down_get_selected_item(self->files));
}

static void show_file(Dialog *self) {
  g_autoptr(GBytes) step = tw_ladder_dup_step(get_name(self));
  g_autoptr(GBytes) text = step ? g_bytes_ref(step) : look_up(KERNEL_FOLDER, get_name(self));
  gtk_text_buffer_set_text(self->text, g_bytes_get_data(text, NULL), -1);
  gtk_widget_set_visible(self->copy_button, step != NULL);
  gtk_label_set_text(self->note, step ? _("A step of the ladder. Save a copy and edit it anywhere: "
                                          "Compare checks and times it at every save.")
                                      : _("One of Twiddle’s own kernels, in the C that CUDA and "
                                          "OpenCL share. portable.cl defines its macros."));
}

static void copy_step(Dialog *self) {
  gtk_widget_activate_action(self->opener, "compare.copy-step", "s", get_name(self));
  gtk_window_destroy(self->window);
}

static void list_files(Dialog *self, const char *chosen) {
  g_autoptr(GtkStringList) list = gtk_string_list_new(NULL);
  guint selected = 0;
  for (const char *const *folder = (const char *[]){LADDER_FOLDER, KERNEL_FOLDER, NULL}; *folder;
       folder++) {
    g_auto(GStrv) names = tw_resource_folder_list(*folder);
    for (char **name = names; *name; name++) {
      if (g_strcmp0(*name, chosen) == 0)
        selected = g_list_model_get_n_items(G_LIST_MODEL(list));
      gtk_string_list_append(list, *name);
    }
  }
  gtk_drop_down_set_model(self->files, G_LIST_MODEL(list));
  gtk_drop_down_set_selected(self->files, selected);
}

void tw_source_dialog_show(GtkWidget *widget, const char *name) {
  g_autoptr(GtkBuilder) builder =
      gtk_builder_new_from_resource("/org/twiddle/Twiddle/compare/tw-source-dialog.ui");
  Dialog *self = g_new(Dialog, 1);
  *self = (Dialog){
      .window = GTK_WINDOW(gtk_builder_get_object(builder, "window")),
      .opener = widget,
      .copy_button = GTK_WIDGET(gtk_builder_get_object(builder, "copy")),
      .files = GTK_DROP_DOWN(gtk_builder_get_object(builder, "files")),
      .text = gtk_text_view_get_buffer(GTK_TEXT_VIEW(gtk_builder_get_object(builder, "text"))),
      .note = GTK_LABEL(gtk_builder_get_object(builder, "note")),
  };
  g_object_set_data_full(G_OBJECT(self->window), "dialog", self, g_free);
  list_files(self, name);
  show_file(self);
  g_signal_connect_swapped(self->files, "notify::selected", G_CALLBACK(show_file), self);
  g_signal_connect_swapped(self->copy_button, "clicked", G_CALLBACK(copy_step), self);
  gtk_window_set_transient_for(self->window, GTK_WINDOW(gtk_widget_get_root(widget)));
  gtk_window_present(self->window);
}
