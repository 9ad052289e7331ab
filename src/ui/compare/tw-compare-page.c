#include "ui/compare/tw-compare-page.h"

#include "bench/plots/tw-bench-picture.h"
#include "ui/compare/tw-bench-job.h"
#include "ui/compare/tw-compare-controls.h"
#include "ui/compare/tw-compare-plot.h"
#include "ui/compare/tw-kernel-panel.h"
#include "ui/compare/tw-questions.h"
#include "ui/compare/tw-recordings.h"
#include "ui/tw-page.h"
#include "ui/widgets/tw-file-dialog.h"
#include "ui/widgets/tw-messages.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#define HISTORY_LENGTH 32
#define FIRST_KERNEL_SIZE 1024
#define FIRST_KERNEL_BATCH 256

/* The picture shows the newest measurement of the work that the controls describe. */
struct _TwComparePage {
  TwDocumentBox parent;
  GSimpleActionGroup *actions;
  TwJobSlot *runner, *loader;
  gboolean awaits_devices;
  GPtrArray *history;    /* TwBenchReport, the newest first; a run in progress fills the first */
  GPtrArray *recordings; /* TwBenchReport, all of one other machine; may be NULL */
  gboolean follows_recording; /* once it is loaded, if it has not the chosen work */
  gboolean hides_own; /* results, which are of other audio than the recording that was asked for */
  const TwQuestion *question; /* until another choice is made */
  gboolean is_asking;
  guint refresh_idle;

  GMenuModel *export_menu;
  AdwFlap *flap;
  TwCompareControls *controls;
  TwKernelPanel *kernel_panel;
  TwComparePlot *plot;
  GtkStack *stack;
  AdwStatusPage *invitation;
  GtkWidget *offers, *banner, *match_button;
  GtkLabel *banner_text, *hint;
  GtkListBox *questions;
  GtkMenuButton *question_button;
  GtkBox *sweeps;
  GtkButton *run_button;
  GtkProgressBar *progress;
};

static GActionGroup *get_actions(TwPage *page) {
  return G_ACTION_GROUP(TW_COMPARE_PAGE(page)->actions);
}

static GMenuModel *get_export_menu(TwPage *page) {
  return TW_COMPARE_PAGE(page)->export_menu;
}

static void page_init(TwPageInterface *iface) {
  iface->get_actions = get_actions;
  iface->get_export_menu = get_export_menu;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(TwComparePage, tw_compare_page, TW_TYPE_DOCUMENT_BOX,
                              G_IMPLEMENT_INTERFACE(TW_TYPE_PAGE, page_init))

static gboolean is_running(TwComparePage *self) {
  return self->awaits_devices || tw_job_slot_is_busy(self->runner);
}

static void show_invitation(TwComparePage *self, TwSweep sweep) {
  const char *const texts[TW_N_SWEEPS][2] = {
      {_("Race Algorithms and Devices"),
       _("Start from a question, or choose the work yourself. Every answer is checked.")},
      {_("Find Where the GPU Wins"),
       _("A GPU must earn back the time that data spends on its way. See how large N has to be.")},
      {_("Find How Much Work a GPU Needs"),
       _("One small transform leaves a GPU almost idle. See how many it takes to fill it.")},
  };
  gboolean runs = is_running(self);
  adw_status_page_set_title(self->invitation, runs ? _("Measuring…") : texts[sweep][0]);
  adw_status_page_set_description(
      self->invitation,
      runs ? _("The first run on a GPU takes longer, while its kernels are compiled.")
           : texts[sweep][1]);
  gtk_widget_set_visible(self->offers, !runs);
}

static void show_banner(TwComparePage *self, gboolean is_shown) {
  gtk_widget_set_visible(self->banner, self->recordings != NULL);
  if (!self->recordings)
    return;
  /* Translators: the name of a graphics card or processor. */
  g_autofree char *text =
      g_strdup_printf(is_shown ? _("Showing a recording made on %s.")
                               : _("The recording made on %s is of other work."),
                      tw_bench_report_get_machine_name(self->recordings->pdata[0]));
  gtk_label_set_text(self->banner_text, text);
  gtk_widget_set_visible(self->match_button, !is_shown);
}

static void show_hint(TwComparePage *self) {
  gtk_widget_set_visible(GTK_WIDGET(self->hint), self->question != NULL);
  if (!self->question)
    return;
  g_autofree char *markup =
      g_markup_printf_escaped("<b>%s</b> %s", _(self->question->title), _(self->question->hint));
  gtk_label_set_markup(self->hint, markup);
}

static void show_run_state(TwComparePage *self) {
  gboolean runs = is_running(self);
  GtkWidget *button = GTK_WIDGET(self->run_button);
  /* One button for both, so that it keeps the focus. */
  gtk_button_set_label(self->run_button, runs ? _("_Cancel") : _("_Run"));
  gtk_widget_remove_css_class(button, runs ? "suggested-action" : "raised");
  gtk_widget_add_css_class(button, runs ? "raised" : "suggested-action");
  gtk_widget_set_visible(GTK_WIDGET(self->progress), runs);
  tw_page_enable_action(TW_PAGE(self), "cancel", runs);
}

static void refresh(TwComparePage *self) {
  TwSweep sweep = tw_compare_controls_get_sweep(self->controls);
  g_autoptr(TwBenchReport) own = NULL;
  for (guint i = 0; i < self->history->len && !own && !self->hides_own; i++)
    own = tw_compare_controls_select(self->controls, self->history->pdata[i], NULL);
  g_autoptr(TwBenchReport) recorded = NULL;
  for (guint i = 0; self->recordings && i < self->recordings->len && !recorded; i++)
    recorded = tw_compare_controls_select(self->controls, self->recordings->pdata[i], own);

  gboolean has_plot = own || recorded;
  tw_compare_plot_show(self->plot, own, recorded);
  gtk_stack_set_visible_child(self->stack,
                              has_plot ? GTK_WIDGET(self->plot) : GTK_WIDGET(self->invitation));
  show_invitation(self, sweep);
  show_banner(self, recorded != NULL);
  show_hint(self);
  show_run_state(self);
  tw_page_enable_action(TW_PAGE(self), "export", has_plot);
  tw_page_enable_action(TW_PAGE(self), "export-table", has_plot);
  tw_page_enable_action(TW_PAGE(self), "export-picture", has_plot);
  tw_page_enable_action(TW_PAGE(self), "export-figure", has_plot);
}

static void on_controls_changed(TwComparePage *self) {
  if (self->is_asking)
    return;
  self->question = NULL;
  self->hides_own = FALSE;
  refresh(self);
}

static void refresh_when_idle(gpointer data) {
  TwComparePage *self = data;
  self->refresh_idle = 0;
  refresh(self);
}

static void on_update(gpointer owner, gpointer data, gboolean is_final) {
  TwComparePage *self = owner;
  TwBenchUpdate *update = data;
  if (update->begun) {
    g_ptr_array_insert(self->history, 0, g_steal_pointer(&update->begun));
    g_ptr_array_set_size(self->history, MIN(self->history->len, HISTORY_LENGTH));
  } else if (update->step) {
    gtk_progress_bar_set_text(self->progress, update->step);
    gtk_progress_bar_set_fraction(self->progress, update->fraction);
  } else if (update->measured) {
    TwBenchReport *report = self->history->pdata[0];
    g_ptr_array_add(report->results, g_steal_pointer(&update->measured));
    /* The results of one case come all at once. */
    if (!self->refresh_idle)
      self->refresh_idle = g_idle_add_once(refresh_when_idle, self);
  } else {
    refresh(self);
  }
  tw_bench_update_free(update);
}

static void on_failed(gpointer self, const GError *error) {
  tw_show_error(self, error);
  refresh(self);
}

/* Those of the H100, unless the user has opened another. */
static void offer_recordings(TwComparePage *self) {
  self->follows_recording = FALSE;
  if (!self->recordings || self->question->is_only_recorded)
    tw_job_slot_run(self->loader, NULL);
}

static void start(TwComparePage *self) {
  self->hides_own = FALSE;
  self->awaits_devices = !tw_compare_controls_ensure_ready(self->controls);
  gtk_progress_bar_set_text(self->progress, _("Getting ready…"));
  gtk_progress_bar_set_fraction(self->progress, 0);
  if (!self->awaits_devices) {
    g_autoptr(GError) error = NULL;
    TwBenchRequest *request = tw_compare_controls_build_request(self->controls, &error);
    TwKernelFile *kernel = tw_kernel_panel_get_kernel(self->kernel_panel);
    if (request && kernel && !tw_workload_has_frames(request->workload))
      g_ptr_array_add(request->kernels, tw_kernel_file_ref(kernel));
    if (self->question && self->question->needs_gpu && !tw_compare_controls_has_gpu(self->controls))
      offer_recordings(self);
    if (request)
      tw_job_slot_run(self->runner, request);
    else
      tw_show_error(GTK_WIDGET(self), error);
    if (adw_flap_get_folded(self->flap))
      adw_flap_set_reveal_flap(self->flap, !request);
  }
  refresh(self);
}

static void on_devices_ready(TwComparePage *self) {
  if (self->awaits_devices)
    start(self);
}

static void run(GSimpleAction *action, GVariant *parameter, gpointer self) {
  start(self);
}

static void cancel(GSimpleAction *action, GVariant *parameter, gpointer data) {
  TwComparePage *self = data;
  self->awaits_devices = FALSE;
  tw_job_slot_cancel(self->runner);
  refresh(self);
}

static void on_run_clicked(TwComparePage *self) {
  if (is_running(self))
    cancel(NULL, NULL, self);
  else
    start(self);
}

static void ask(TwComparePage *self, const TwQuestion *question) {
  cancel(NULL, NULL, self);
  self->is_asking = TRUE;
  tw_question_apply(question, G_ACTION_GROUP(self->actions));
  self->is_asking = FALSE;
  self->question = question;
  self->hides_own = FALSE;
  if (question->is_only_recorded)
    offer_recordings(self);
  else
    start(self);
  refresh(self);
}

static void choose_question(GSimpleAction *action, GVariant *id, gpointer self) {
  const TwQuestion *question = tw_question_find(g_variant_get_string(id, NULL));
  if (question)
    ask(self, question);
}

static void step_question(GSimpleAction *action, GVariant *step, gpointer data) {
  TwComparePage *self = data;
  gssize index = self->question ? self->question - tw_questions : -1;
  index += g_variant_get_int32(step) < 0 ? -1 : 1;
  if (index >= 0 && tw_questions[index].id)
    ask(self, &tw_questions[index]);
}

/* One transform would keep a single block busy, and the slow algorithms would delay each verdict.
 */
static void on_kernel_opened(TwComparePage *self) {
  if (self->question || tw_compare_controls_get_workload(self->controls) != TW_WORKLOAD_BATCH)
    tw_compare_controls_choose(
        self->controls, TW_SWEEP_NONE,
        &(TwBenchCase){TW_WORKLOAD_BATCH, FIRST_KERNEL_SIZE, FIRST_KERNEL_BATCH});
  for (const TwBenchMethod *method = tw_bench_methods; method->id; method++) {
    g_autofree char *name = g_strconcat("use-", method->id, NULL);
    g_action_group_change_action_state(
        G_ACTION_GROUP(self->actions), name,
        g_variant_new_boolean(method->algorithm == TW_ALGORITHM_TUNED));
  }
  start(self);
}

static void on_kernel_saved(TwComparePage *self) {
  if (tw_workload_has_frames(tw_compare_controls_get_workload(self->controls)))
    on_kernel_opened(self);
  else
    start(self);
}

/* What was measured of the kernel no longer tells of it. */
static void forget_kernel_results(TwComparePage *self) {
  tw_job_slot_cancel(self->runner);
  for (guint r = 0; r < self->history->len; r++) {
    TwBenchReport *report = self->history->pdata[r];
    for (guint i = report->results->len; i-- > 0;)
      if (tw_bench_report_at(report, i)->contender.method->is_kernel)
        g_ptr_array_remove_index(report->results, i);
  }
  refresh(self);
}

static void match_recording(GSimpleAction *action, GVariant *parameter, gpointer data) {
  TwComparePage *self = data;
  if (!self->recordings)
    return;
  TwSweep sweep = tw_compare_controls_get_sweep(self->controls);
  TwWorkload workload = tw_compare_controls_get_workload(self->controls);
  const TwBenchReport *nearest = tw_recordings_find_nearest(self->recordings, workload, sweep);
  /* Among several recordings the view can stay as it is. A single one is shown whole. */
  gboolean keeps_bars = sweep == TW_SWEEP_NONE && self->recordings->len > 1;
  tw_compare_controls_match(self->controls, nearest, keeps_bars ? sweep : nearest->sweep);
  self->hides_own = gtk_widget_get_visible(self->match_button);
  refresh(self);
}

static void on_loaded(gpointer owner, gpointer recordings, gboolean is_final) {
  TwComparePage *self = owner;
  g_clear_pointer(&self->recordings, g_ptr_array_unref);
  self->recordings = recordings;
  refresh(self);
  if (self->follows_recording && gtk_widget_get_visible(self->match_button))
    match_recording(NULL, NULL, self);
}

/* With NULL, those of the H100. */
static void load_path(GtkWidget *widget, const char *path) {
  TwComparePage *self = TW_COMPARE_PAGE(widget);
  self->follows_recording = TRUE;
  tw_job_slot_run(self->loader, path ? g_file_new_for_path(path) : NULL);
}

static void open_recording(GSimpleAction *action, GVariant *path, gpointer self) {
  load_path(self, g_variant_get_bytestring(path));
}

static void open_h100(GSimpleAction *action, GVariant *parameter, gpointer self) {
  load_path(self, NULL);
}

static void choose_recording(GSimpleAction *action, GVariant *parameter, gpointer self) {
  GtkFileFilter *filter = gtk_file_filter_new();
  gtk_file_filter_set_name(filter, _("Saved comparisons"));
  gtk_file_filter_add_suffix(filter, "json");
  tw_choose_file(self, _("Open a Saved Comparison"), filter, load_path);
}

static void close_recording(GSimpleAction *action, GVariant *parameter, gpointer self) {
  g_clear_pointer(&TW_COMPARE_PAGE(self)->recordings, g_ptr_array_unref);
  refresh(self);
}

static void export_results(GSimpleAction *action, GVariant *parameter, gpointer self) {
  tw_compare_plot_export(TW_COMPARE_PAGE(self)->plot, tw_bench_extensions);
}

static void export_table(GSimpleAction *action, GVariant *parameter, gpointer self) {
  tw_compare_plot_export(TW_COMPARE_PAGE(self)->plot, (const char *[]){".csv", NULL});
}

static void export_picture(GSimpleAction *action, GVariant *parameter, gpointer self) {
  tw_compare_plot_export(TW_COMPARE_PAGE(self)->plot, tw_picture_extensions);
}

static void export_figure(GSimpleAction *action, GVariant *parameter, gpointer self) {
  tw_compare_plot_export_figure(TW_COMPARE_PAGE(self)->plot);
}

/* Escape cancels a run first. */
static void stop_presenting(GSimpleAction *action, GVariant *parameter, gpointer self) {
  if (is_running(self))
    cancel(NULL, NULL, self);
  else
    gtk_widget_activate_action(self, "win.present", NULL);
}

static void unref_file(gpointer file) {
  g_clear_object(&file);
}

static void dispose(GObject *object) {
  TwComparePage *self = TW_COMPARE_PAGE(object);
  if (self->runner)
    g_signal_handlers_disconnect_by_data(self->controls, self);
  g_clear_pointer(&self->runner, tw_job_slot_free);
  g_clear_pointer(&self->loader, tw_job_slot_free);
  g_clear_handle_id(&self->refresh_idle, g_source_remove);
  g_clear_pointer(&self->history, g_ptr_array_unref);
  g_clear_pointer(&self->recordings, g_ptr_array_unref);
  g_clear_object(&self->actions);
  G_OBJECT_CLASS(tw_compare_page_parent_class)->dispose(object);
}

static void tw_compare_page_class_init(TwComparePageClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = dispose;
  g_type_ensure(TW_TYPE_COMPARE_CONTROLS);
  g_type_ensure(TW_TYPE_COMPARE_PLOT);
  g_type_ensure(TW_TYPE_KERNEL_PANEL);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/twiddle/Twiddle/compare/tw-compare-page.ui");
  gtk_widget_class_bind_template_child(widget_class, TwComparePage, export_menu);
  gtk_widget_class_bind_template_child(widget_class, TwComparePage, flap);
  gtk_widget_class_bind_template_child(widget_class, TwComparePage, controls);
  gtk_widget_class_bind_template_child(widget_class, TwComparePage, plot);
  gtk_widget_class_bind_template_child(widget_class, TwComparePage, stack);
  gtk_widget_class_bind_template_child(widget_class, TwComparePage, invitation);
  gtk_widget_class_bind_template_child(widget_class, TwComparePage, offers);
  gtk_widget_class_bind_template_child(widget_class, TwComparePage, banner);
  gtk_widget_class_bind_template_child(widget_class, TwComparePage, match_button);
  gtk_widget_class_bind_template_child(widget_class, TwComparePage, banner_text);
  gtk_widget_class_bind_template_child(widget_class, TwComparePage, sweeps);
  gtk_widget_class_bind_template_child(widget_class, TwComparePage, run_button);
  gtk_widget_class_bind_template_child(widget_class, TwComparePage, progress);
  gtk_widget_class_bind_template_child(widget_class, TwComparePage, kernel_panel);
  gtk_widget_class_bind_template_child(widget_class, TwComparePage, hint);
  gtk_widget_class_bind_template_child(widget_class, TwComparePage, questions);
  gtk_widget_class_bind_template_child(widget_class, TwComparePage, question_button);
  gtk_widget_class_bind_template_callback(widget_class, on_controls_changed);
  gtk_widget_class_bind_template_callback(widget_class, on_kernel_opened);
  gtk_widget_class_bind_template_callback(widget_class, on_kernel_saved);
  gtk_widget_class_bind_template_callback(widget_class, forget_kernel_results);
  gtk_widget_class_bind_template_callback(widget_class, start);
  gtk_widget_class_bind_template_callback(widget_class, on_devices_ready);
  gtk_widget_class_bind_template_callback(widget_class, on_run_clicked);
}

static void add_actions(TwComparePage *self) {
  static const GActionEntry entries[] = {
      {.name = "run", .activate = run},
      {.name = "cancel", .activate = cancel},
      {.name = "question", .activate = choose_question, .parameter_type = "s"},
      {.name = "step-question", .activate = step_question, .parameter_type = "i"},
      {.name = "stop-presenting", .activate = stop_presenting},
      {.name = "choose-recording", .activate = choose_recording},
      {.name = "open-recording", .activate = open_recording, .parameter_type = "ay"},
      {.name = "open-h100", .activate = open_h100},
      {.name = "match-recording", .activate = match_recording},
      {.name = "close-recording", .activate = close_recording},
      {.name = "export", .activate = export_results},
      {.name = "export-table", .activate = export_table},
      {.name = "export-picture", .activate = export_picture},
      {.name = "export-figure", .activate = export_figure},
  };
  self->actions = g_simple_action_group_new();
  GActionMap *map = G_ACTION_MAP(self->actions);
  g_action_map_add_action_entries(map, entries, G_N_ELEMENTS(entries), self);
  tw_add_property_action(map, "sidebar", self->flap, "reveal-flap");
  tw_compare_controls_add_actions(self->controls, map);
  tw_compare_plot_add_actions(self->plot, map);
  tw_kernel_panel_add_actions(self->kernel_panel, map);
  tw_page_enable_action(TW_PAGE(self), "stop-presenting", FALSE);
  tw_page_enable_action(TW_PAGE(self), "step-question", FALSE);
}

static void tw_compare_page_init(TwComparePage *self) {
  static const TwJobClass runner = {
      .run = tw_bench_job_run,
      .free_request = (GDestroyNotify)tw_bench_request_free,
      .free_result = tw_bench_update_free,
      .deliver = on_update,
      .fail = on_failed,
      .is_timing = TRUE,
  };
  static const TwJobClass loader = {
      .run = tw_recordings_load,
      .free_request = unref_file,
      .free_result = (GDestroyNotify)g_ptr_array_unref,
      .deliver = on_loaded,
      .fail = on_failed,
  };
  gtk_widget_init_template(GTK_WIDGET(self));
  self->runner = tw_job_slot_new(&runner, self);
  self->loader = tw_job_slot_new(&loader, self);
  self->history = g_ptr_array_new_with_free_func((GDestroyNotify)tw_bench_report_unref);
  add_actions(self);
  g_autoptr(GMenuModel) questions = tw_questions_new_menu();
  gtk_menu_button_set_menu_model(self->question_button, questions);
  tw_questions_fill_list(self->questions);
  for (const TwName *sweep = tw_sweep_names; sweep->name; sweep++) {
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", _(sweep->label), "ellipsize",
                                    PANGO_ELLIPSIZE_END, NULL);
    gtk_box_append(self->sweeps, g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", label, "action-name",
                                              "compare.sweep", "action-target",
                                              g_variant_new_string(sweep->name), NULL));
  }
}

GtkWidget *tw_compare_page_new(TwDocument *document) {
  return g_object_new(TW_TYPE_COMPARE_PAGE, "document", document, NULL);
}

void tw_compare_page_race(TwComparePage *self, size_t size) {
  tw_compare_controls_choose(self->controls, TW_SWEEP_NONE,
                             &(TwBenchCase){TW_WORKLOAD_TRANSFORM, size, 1});
  tw_compare_controls_use_all_algorithms(self->controls);
  start(self);
}

void tw_compare_page_set_presenting(TwComparePage *self, gboolean is_presenting) {
  if (is_presenting)
    gtk_widget_add_css_class(GTK_WIDGET(self), "presenting");
  else
    gtk_widget_remove_css_class(GTK_WIDGET(self), "presenting");
  adw_flap_set_locked(self->flap, is_presenting);
  adw_flap_set_reveal_flap(self->flap, !is_presenting && !adw_flap_get_folded(self->flap));
  tw_compare_plot_set_presenting(self->plot, is_presenting);
  tw_page_enable_action(TW_PAGE(self), "stop-presenting", is_presenting);
  tw_page_enable_action(TW_PAGE(self), "step-question", is_presenting);
  /* The focus may have been in the sidebar or the header bar, which are gone. */
  if (is_presenting && gtk_widget_get_child_visible(GTK_WIDGET(self)))
    gtk_widget_grab_focus(GTK_WIDGET(self->question_button));
}

TwBenchView *tw_compare_page_get_view(TwComparePage *self) {
  return tw_compare_plot_get_view(self->plot);
}
