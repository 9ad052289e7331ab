#include "ui/compare/tw-kernel-panel.h"

#include "base/tw-output.h"
#include "document/tw-job.h"
#include "ui/compare/tw-source-dialog.h"
#include "ui/widgets/tw-file-dialog.h"
#include "ui/widgets/tw-messages.h"

#include <glib/gi18n.h>

#define SETTLE_MS 250 /* an editor saves in several steps */

struct _TwKernelPanel {
  GtkBox parent;
  TwJobSlot *loader;
  GFile *file;
  TwKernelFile *kernel;
  GFileMonitor *monitor;
  guint settle_timeout;
  gboolean has_failed; /* the last load, whose message may still be up */
  GBytes *step;        /* of the ladder, while a place is chosen for its copy */
  GtkWidget *open_row;
  GtkLabel *name, *note;
};

G_DEFINE_FINAL_TYPE(TwKernelPanel, tw_kernel_panel, GTK_TYPE_BOX)

typedef struct {
  GFile *file;
  GBytes *content; /* to save there first; may be NULL */
  gboolean is_new;
  TwKernelFile *kernel;
} Load;

static void load_free(gpointer data) {
  Load *load = data;
  g_object_unref(load->file);
  g_clear_pointer(&load->content, g_bytes_unref);
  g_clear_pointer(&load->kernel, tw_kernel_file_unref);
  g_free(load);
}

static gpointer run_load(TwJob *job, gpointer data, GError **error) {
  static const char *const extensions[] = {".cl", ".cu", NULL};
  const Load *load = data;
  const char *path = g_file_peek_path(load->file);
  if (load->content && (!tw_output_check_extension(path, extensions, error) ||
                        !tw_output_save(path, load->content, NULL, error)))
    return NULL;
  Load done = {.is_new = load->is_new,
               .kernel = tw_kernel_file_load(load->file, tw_job_get_cancellable(job), error)};
  if (!done.kernel)
    return NULL;
  done.file = g_object_ref(load->file);
  return g_memdup2(&done, sizeof done);
}

static void begin_load(TwKernelPanel *self, Load load) {
  g_clear_handle_id(&self->settle_timeout, g_source_remove);
  tw_job_slot_run(self->loader, g_memdup2(&load, sizeof load));
}

static void on_settled(gpointer data) {
  TwKernelPanel *self = data;
  self->settle_timeout = 0;
  begin_load(self, (Load){.file = g_object_ref(self->file)});
}

static void on_file_changed(TwKernelPanel *self, GFile *file, GFile *other,
                            GFileMonitorEvent event) {
  if (event == G_FILE_MONITOR_EVENT_ATTRIBUTE_CHANGED)
    return;
  g_clear_handle_id(&self->settle_timeout, g_source_remove);
  self->settle_timeout = g_timeout_add_once(SETTLE_MS, on_settled, self);
}

static void forget(TwKernelPanel *self) {
  if (self->monitor)
    g_file_monitor_cancel(self->monitor);
  g_clear_object(&self->monitor);
  g_clear_object(&self->file);
  g_clear_pointer(&self->kernel, tw_kernel_file_unref);
  g_clear_handle_id(&self->settle_timeout, g_source_remove);
}

static void watch(TwKernelPanel *self, GFile *file) {
  /* A save changes the file that a link points to, and not the link. */
  g_autofree char *target = realpath(g_file_peek_path(file), NULL);
  g_autoptr(GFile) watched = target ? g_file_new_for_path(target) : g_object_ref(file);
  g_autoptr(GError) error = NULL;
  forget(self);
  self->file = g_object_ref(file);
  self->monitor = g_file_monitor_file(watched, G_FILE_MONITOR_NONE, NULL, &error);
  if (self->monitor)
    g_signal_connect_object(self->monitor, "changed", G_CALLBACK(on_file_changed), self,
                            G_CONNECT_SWAPPED);
  else
    tw_show_error(GTK_WIDGET(self), error);
}

static void withdraw_failure(TwKernelPanel *self) {
  if (self->has_failed)
    tw_clear_message(GTK_WIDGET(self));
  self->has_failed = FALSE;
}

static void on_loaded(gpointer owner, gpointer result, gboolean is_final) {
  TwKernelPanel *self = owner;
  Load *load = result;
  withdraw_failure(self);
  if (load->is_new)
    watch(self, load->file);
  g_clear_pointer(&self->kernel, tw_kernel_file_unref);
  self->kernel = g_steal_pointer(&load->kernel);
  gtk_label_set_text(self->name, self->kernel->name);
  gtk_label_set_text(self->note, "");
  gtk_widget_set_visible(self->open_row, TRUE);
  g_signal_emit_by_name(self, load->is_new ? "opened" : "saved");
  load_free(load);
}

static void on_failed(gpointer self, const GError *error) {
  TW_KERNEL_PANEL(self)->has_failed = TRUE;
  tw_show_error(self, error);
}

static void open_path(GtkWidget *self, const char *path) {
  begin_load(TW_KERNEL_PANEL(self), (Load){.file = g_file_new_for_path(path), .is_new = TRUE});
}

static void open_kernel(GSimpleAction *action, GVariant *path, gpointer self) {
  open_path(self, g_variant_get_bytestring(path));
}

static void choose_kernel(GSimpleAction *action, GVariant *parameter, gpointer self) {
  GtkFileFilter *filter = gtk_file_filter_new();
  gtk_file_filter_set_name(filter, _("OpenCL and CUDA kernels"));
  gtk_file_filter_add_suffix(filter, "cl");
  gtk_file_filter_add_suffix(filter, "cu");
  tw_choose_file(self, _("Open and Run a Kernel"), filter, open_path);
}

static void close_kernel(GSimpleAction *action, GVariant *parameter, gpointer data) {
  TwKernelPanel *self = data;
  tw_job_slot_cancel(self->loader);
  withdraw_failure(self);
  forget(self);
  gtk_widget_set_visible(self->open_row, FALSE);
  g_signal_emit_by_name(self, "closed");
}

static void show_source(GSimpleAction *action, GVariant *name, gpointer self) {
  tw_source_dialog_show(self, g_variant_get_string(name, NULL));
}

static void on_place_chosen(GtkNativeDialog *dialog, int response, TwKernelPanel *self) {
  g_autofree char *path = tw_file_dialog_dup_path(dialog, response, GTK_WIDGET(self));
  if (path)
    begin_load(self, (Load){.file = g_file_new_for_path(path),
                            .content = g_bytes_ref(self->step),
                            .is_new = TRUE});
}

static void copy_step(GSimpleAction *action, GVariant *parameter, gpointer data) {
  TwKernelPanel *self = data;
  const char *name = g_variant_get_string(parameter, NULL);
  GBytes *step = tw_ladder_dup_step(name);
  if (!step)
    return;
  g_clear_pointer(&self->step, g_bytes_unref);
  self->step = step;
  GtkFileChooser *dialog =
      tw_file_dialog_new(GTK_WIDGET(self), _("Save a Copy to Edit"), GTK_FILE_CHOOSER_ACTION_SAVE);
  gtk_file_chooser_set_current_name(dialog, name);
  g_signal_connect(dialog, "response", G_CALLBACK(on_place_chosen), self);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(dialog));
}

void tw_kernel_panel_add_actions(TwKernelPanel *self, GActionMap *actions) {
  static const GActionEntry entries[] = {
      {.name = "choose-kernel", .activate = choose_kernel},
      {.name = "open-kernel", .activate = open_kernel, .parameter_type = "ay"},
      {.name = "close-kernel", .activate = close_kernel},
      {.name = "show-source", .activate = show_source, .parameter_type = "s"},
      {.name = "copy-step", .activate = copy_step, .parameter_type = "s"},
  };
  g_action_map_add_action_entries(actions, entries, G_N_ELEMENTS(entries), self);
}

void tw_kernel_panel_join(TwKernelPanel *self, TwBenchRequest *request) {
  if (!self->kernel)
    return;
  g_autoptr(GError) obstacle = NULL;
  if (tw_bench_request_check_kernel(request, self->kernel, &obstacle))
    g_ptr_array_add(request->kernels, tw_kernel_file_ref(self->kernel));
  const char *note = obstacle ? obstacle->message : _("Runs again at every save");
  /* Once, for those who have hidden the sidebar. */
  if (obstacle && !g_str_equal(note, gtk_label_get_text(self->note)))
    tw_show_message(GTK_WIDGET(self), note);
  gtk_label_set_text(self->note, note);
}

static void dispose(GObject *object) {
  TwKernelPanel *self = TW_KERNEL_PANEL(object);
  g_clear_pointer(&self->loader, tw_job_slot_free);
  g_clear_pointer(&self->step, g_bytes_unref);
  forget(self);
  G_OBJECT_CLASS(tw_kernel_panel_parent_class)->dispose(object);
}

static void tw_kernel_panel_class_init(TwKernelPanelClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = dispose;
  for (const char *const *name = (const char *[]){"opened", "saved", "closed", NULL}; *name; name++)
    g_signal_new(*name, TW_TYPE_KERNEL_PANEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/twiddle/Twiddle/compare/tw-kernel-panel.ui");
  gtk_widget_class_bind_template_child(widget_class, TwKernelPanel, open_row);
  gtk_widget_class_bind_template_child(widget_class, TwKernelPanel, name);
  gtk_widget_class_bind_template_child(widget_class, TwKernelPanel, note);
}

static void tw_kernel_panel_init(TwKernelPanel *self) {
  static const TwJobClass loader = {.run = run_load,
                                    .free_request = load_free,
                                    .free_result = load_free,
                                    .deliver = on_loaded,
                                    .fail = on_failed};
  gtk_widget_init_template(GTK_WIDGET(self));
  self->loader = tw_job_slot_new(&loader, self);
}
