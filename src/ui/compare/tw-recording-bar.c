#include "ui/compare/tw-recording-bar.h"

#include "bench/formats/tw-bench-file.h"
#include "document/tw-job.h"
#include "ui/compare/tw-resource-folder.h"
#include "ui/widgets/tw-file-dialog.h"
#include "ui/widgets/tw-messages.h"

#include <glib/gi18n.h>

#define H100_FOLDER "/org/twiddle/Twiddle/compare/h100/"

struct _TwRecordingBar {
  GtkBox parent;
  TwCompareControls *controls;
  TwJobSlot *loader;
  GPtrArray *recordings; /* TwBenchReport; may be NULL */
  gboolean is_offered;   /* by a question; for one that a person opens, the controls follow */
  gboolean has_chosen_work;
  GSimpleAction *close_action;
  GtkLabel *text;
  GtkWidget *match_button;
};

G_DEFINE_FINAL_TYPE(TwRecordingBar, tw_recording_bar, GTK_TYPE_BOX)

static gboolean add(GPtrArray *recordings, GFile *file, TwJob *job, GError **error) {
  TwBenchReport *report = tw_bench_report_load(file, tw_job_get_cancellable(job), error);
  if (report)
    g_ptr_array_add(recordings, report);
  return report != NULL;
}

/* The report in a GFile, or with NULL those of the H100. */
static gpointer load(TwJob *job, gpointer file, GError **error) {
  g_autoptr(GPtrArray) recordings =
      g_ptr_array_new_with_free_func((GDestroyNotify)tw_bench_report_unref);
  if (file)
    return add(recordings, file, job, error) ? g_steal_pointer(&recordings) : NULL;
  g_auto(GStrv) names = tw_resource_folder_list(H100_FOLDER);
  for (char **name = names; *name; name++) {
    g_autofree char *uri = g_strconcat("resource://" H100_FOLDER, *name, NULL);
    g_autoptr(GFile) shipped = g_file_new_for_uri(uri);
    if (!add(recordings, shipped, job, error))
      return NULL;
  }
  return g_steal_pointer(&recordings);
}

static TwBenchReport *find_nearest(const GPtrArray *recordings, TwWorkload workload,
                                   TwSweep sweep) {
  TwBenchReport *nearest = NULL;
  int best = -1;
  for (guint i = 0; i < recordings->len; i++) {
    TwBenchReport *report = recordings->pdata[i];
    int score = 4 * (report->workload == workload) + 2 * (report->sweep == sweep) +
                !tw_bench_report_has_awkward_sizes(report);
    if (score > best) {
      best = score;
      nearest = report;
    }
  }
  return nearest;
}

static void match_recording(GSimpleAction *action, GVariant *parameter, gpointer data) {
  TwRecordingBar *self = data;
  if (!self->recordings)
    return;
  TwSweep sweep = tw_compare_controls_get_sweep(self->controls);
  const TwBenchReport *nearest =
      find_nearest(self->recordings, tw_compare_controls_get_workload(self->controls), sweep);
  /* Among several recordings the view can stay as it is. A single one is shown whole. */
  gboolean keeps_bars = sweep == TW_SWEEP_NONE && self->recordings->len > 1;
  tw_compare_controls_match(self->controls, nearest, keeps_bars ? sweep : nearest->sweep);
  if (!self->has_chosen_work)
    g_signal_emit_by_name(self, "crowded-out");
}

static void set_recordings(TwRecordingBar *self, GPtrArray *recordings) {
  g_clear_pointer(&self->recordings, g_ptr_array_unref);
  self->recordings = recordings;
  g_simple_action_set_enabled(self->close_action, recordings != NULL);
  g_signal_emit_by_name(self, "changed");
}

static void on_loaded(gpointer owner, gpointer recordings, gboolean is_final) {
  TwRecordingBar *self = owner;
  set_recordings(self, recordings);
  if (!self->is_offered && !self->has_chosen_work)
    match_recording(NULL, NULL, self);
}

static void on_failed(gpointer self, const GError *error) {
  tw_show_error(self, error);
}

static void open_path(GtkWidget *widget, const char *path) {
  TwRecordingBar *self = TW_RECORDING_BAR(widget);
  self->is_offered = FALSE;
  tw_job_slot_run(self->loader, path ? g_file_new_for_path(path) : NULL);
}

static void open_recording(GSimpleAction *action, GVariant *path, gpointer self) {
  open_path(self, g_variant_get_bytestring(path));
}

static void open_h100(GSimpleAction *action, GVariant *parameter, gpointer self) {
  open_path(self, NULL);
}

static void choose_recording(GSimpleAction *action, GVariant *parameter, gpointer self) {
  GtkFileFilter *filter = gtk_file_filter_new();
  gtk_file_filter_set_name(filter, _("Saved comparisons"));
  gtk_file_filter_add_suffix(filter, "json");
  tw_choose_file(self, _("Open a Saved Comparison"), filter, open_path);
}

static void close_recording(GSimpleAction *action, GVariant *parameter, gpointer self) {
  set_recordings(self, NULL);
}

void tw_recording_bar_add_actions(TwRecordingBar *self, GActionMap *actions,
                                  TwCompareControls *controls) {
  static const GActionEntry entries[] = {
      {.name = "choose-recording", .activate = choose_recording},
      {.name = "open-recording", .activate = open_recording, .parameter_type = "ay"},
      {.name = "open-h100", .activate = open_h100},
      {.name = "match-recording", .activate = match_recording},
      {.name = "close-recording", .activate = close_recording},
  };
  g_action_map_add_action_entries(actions, entries, G_N_ELEMENTS(entries), self);
  self->controls = controls;
  self->close_action = G_SIMPLE_ACTION(g_action_map_lookup_action(actions, "close-recording"));
  g_simple_action_set_enabled(self->close_action, FALSE);
}

void tw_recording_bar_offer_h100(TwRecordingBar *self, gboolean replaces) {
  if (self->recordings && !replaces)
    return;
  self->is_offered = TRUE;
  tw_job_slot_run(self->loader, NULL);
}

void tw_recording_bar_withdraw_offer(TwRecordingBar *self) {
  if (!self->is_offered)
    return;
  tw_job_slot_cancel(self->loader);
  set_recordings(self, NULL);
}

TwBenchReport *tw_recording_bar_select(TwRecordingBar *self, const TwBenchReport *own,
                                       gboolean is_expected) {
  TwBenchReport *part =
      self->recordings ? tw_compare_controls_select(self->controls, self->recordings, own) : NULL;
  self->has_chosen_work = part != NULL;
  gtk_widget_set_visible(GTK_WIDGET(self), self->recordings && !(part && is_expected));
  gtk_widget_set_visible(self->match_button, !part);
  if (self->recordings) {
    /* Translators: the name of a graphics card or processor. */
    g_autofree char *text =
        g_strdup_printf(part ? _("Showing a recording made on %s.")
                             : _("The recording made on %s is of other work."),
                        tw_bench_report_get_machine_name(self->recordings->pdata[0]));
    gtk_label_set_text(self->text, text);
  }
  return part;
}

static void unref_file(gpointer file) {
  g_clear_object(&file);
}

static void dispose(GObject *object) {
  TwRecordingBar *self = TW_RECORDING_BAR(object);
  g_clear_pointer(&self->loader, tw_job_slot_free);
  g_clear_pointer(&self->recordings, g_ptr_array_unref);
  G_OBJECT_CLASS(tw_recording_bar_parent_class)->dispose(object);
}

static void tw_recording_bar_class_init(TwRecordingBarClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = dispose;
  for (const char *const *name = (const char *[]){"changed", "crowded-out", NULL}; *name; name++)
    g_signal_new(*name, TW_TYPE_RECORDING_BAR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/twiddle/Twiddle/compare/tw-recording-bar.ui");
  gtk_widget_class_bind_template_child(widget_class, TwRecordingBar, text);
  gtk_widget_class_bind_template_child(widget_class, TwRecordingBar, match_button);
}

static void tw_recording_bar_init(TwRecordingBar *self) {
  static const TwJobClass loader = {
      .run = load,
      .free_request = unref_file,
      .free_result = (GDestroyNotify)g_ptr_array_unref,
      .deliver = on_loaded,
      .fail = on_failed,
  };
  gtk_widget_init_template(GTK_WIDGET(self));
  self->loader = tw_job_slot_new(&loader, self);
}
