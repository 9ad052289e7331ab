#include "ui/compare/tw-compare-page.h"

#include "ui/compare/tw-bench-history.h"
#include "ui/compare/tw-compare-controls.h"
#include "ui/compare/tw-compare-plot.h"
#include "ui/compare/tw-invitation.h"
#include "ui/compare/tw-kernel-panel.h"
#include "ui/compare/tw-questions.h"
#include "ui/compare/tw-recording-bar.h"
#include "ui/tw-page.h"
#include "ui/widgets/tw-messages.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#define FIRST_KERNEL_SIZE 1024
#define FIRST_KERNEL_BATCH 256

/* The picture shows the newest measurement of the work that the controls describe. */
struct _TwComparePage {
  TwDocumentBox parent;
  GSimpleActionGroup *actions;
  TwBenchHistory *history;
  gboolean awaits_devices;
  gboolean hides_own; /* results, which are of other audio than the recording that was asked for */
  const TwQuestion *question; /* until another choice is made */
  gboolean is_asking;

  GMenuModel *export_menu;
  AdwFlap *flap;
  TwCompareControls *controls;
  TwKernelPanel *kernel_panel;
  TwComparePlot *plot;
  GtkStack *stack;
  TwInvitation *invitation;
  TwRecordingBar *recording_bar;
  GtkLabel *hint;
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
  return self->awaits_devices || tw_bench_history_is_running(self->history);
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
  const char *labels[] = {_("_Run"), _("_Cancel")};
  gtk_button_set_label(self->run_button, labels[runs]);
  /* One width too, or its neighbours would slip from under the pointer when a run ends. */
  gtk_label_set_width_chars(GTK_LABEL(gtk_button_get_child(self->run_button)),
                            (int)MAX(g_utf8_strlen(labels[0], -1), g_utf8_strlen(labels[1], -1)));
  gtk_widget_remove_css_class(button, runs ? "suggested-action" : "raised");
  gtk_widget_add_css_class(button, runs ? "raised" : "suggested-action");
  gtk_widget_set_visible(GTK_WIDGET(self->progress), runs);
  tw_page_enable_action(TW_PAGE(self), "cancel", runs);
}

static void refresh(TwComparePage *self) {
  TwSweep sweep = tw_compare_controls_get_sweep(self->controls);
  const GPtrArray *reports = tw_bench_history_get_reports(self->history);
  g_autoptr(TwBenchReport) own =
      self->hides_own ? NULL : tw_compare_controls_select(self->controls, reports, NULL);
  g_autoptr(TwBenchReport) recorded =
      tw_recording_bar_select(self->recording_bar, own, self->question != NULL);
  gboolean has_plot = own || recorded;
  tw_compare_plot_show(self->plot, own, recorded);
  gtk_stack_set_visible_child(self->stack,
                              has_plot ? GTK_WIDGET(self->plot) : GTK_WIDGET(self->invitation));
  tw_invitation_show(self->invitation, sweep, is_running(self));
  show_hint(self);
  show_run_state(self);
}

static void on_controls_changed(TwComparePage *self) {
  if (self->is_asking)
    return;
  self->question = NULL;
  self->hides_own = FALSE;
  refresh(self);
}

static void hide_own_results(TwComparePage *self) {
  self->hides_own = TRUE;
  refresh(self);
}

static void on_measured(gpointer self) {
  refresh(self);
}

static void show_progress(gpointer self, double fraction, const char *step) {
  gtk_progress_bar_set_text(TW_COMPARE_PAGE(self)->progress, step);
  gtk_progress_bar_set_fraction(TW_COMPARE_PAGE(self)->progress, fraction);
}

static void on_failed(gpointer self, const GError *error) {
  tw_show_error(self, error);
  refresh(self);
}

static void start(TwComparePage *self) {
  self->hides_own = FALSE;
  self->awaits_devices = !tw_compare_controls_ensure_ready(self->controls);
  show_progress(self, 0, _("Getting ready…"));
  if (!self->awaits_devices) {
    g_autoptr(GError) error = NULL;
    TwBenchRequest *request = tw_compare_controls_build_request(self->controls, &error);
    if (self->question && self->question->needs_gpu && !tw_compare_controls_has_gpu(self->controls))
      tw_recording_bar_offer_h100(self->recording_bar, FALSE);
    if (request) {
      tw_kernel_panel_join(self->kernel_panel, request);
      tw_bench_history_run(self->history, request);
    } else {
      tw_show_error(GTK_WIDGET(self), error);
    }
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
  tw_bench_history_cancel(self->history);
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
  tw_recording_bar_withdraw_offer(self->recording_bar);
  self->is_asking = TRUE;
  tw_question_apply(question, G_ACTION_GROUP(self->actions));
  self->is_asking = FALSE;
  self->question = question;
  self->hides_own = FALSE;
  if (question->is_only_recorded)
    tw_recording_bar_offer_h100(self->recording_bar, TRUE);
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
  tw_recording_bar_withdraw_offer(self->recording_bar);
  if (self->question || tw_compare_controls_get_workload(self->controls) != TW_WORKLOAD_BATCH)
    tw_compare_controls_choose(
        self->controls, TW_SWEEP_NONE,
        &(TwBenchCase){TW_WORKLOAD_BATCH, FIRST_KERNEL_SIZE, FIRST_KERNEL_BATCH});
  tw_compare_controls_use_method(self->controls, tw_bench_method_for_algorithm(TW_ALGORITHM_TUNED));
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
  tw_bench_history_forget_kernels(self->history);
  refresh(self);
}

/* Escape cancels a run first. */
static void stop_presenting(GSimpleAction *action, GVariant *parameter, gpointer self) {
  if (is_running(self))
    cancel(NULL, NULL, self);
  else
    gtk_widget_activate_action(self, "win.present", NULL);
}

static void dispose(GObject *object) {
  TwComparePage *self = TW_COMPARE_PAGE(object);
  if (self->history) {
    g_signal_handlers_disconnect_by_data(self->controls, self);
    g_signal_handlers_disconnect_by_data(self->recording_bar, self);
  }
  g_clear_pointer(&self->history, tw_bench_history_free);
  g_clear_object(&self->actions);
  G_OBJECT_CLASS(tw_compare_page_parent_class)->dispose(object);
}

static void tw_compare_page_class_init(TwComparePageClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = dispose;
  g_type_ensure(TW_TYPE_COMPARE_CONTROLS);
  g_type_ensure(TW_TYPE_COMPARE_PLOT);
  g_type_ensure(TW_TYPE_INVITATION);
  g_type_ensure(TW_TYPE_KERNEL_PANEL);
  g_type_ensure(TW_TYPE_RECORDING_BAR);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/twiddle/Twiddle/compare/tw-compare-page.ui");
  gtk_widget_class_bind_template_child(widget_class, TwComparePage, export_menu);
  gtk_widget_class_bind_template_child(widget_class, TwComparePage, flap);
  gtk_widget_class_bind_template_child(widget_class, TwComparePage, controls);
  gtk_widget_class_bind_template_child(widget_class, TwComparePage, plot);
  gtk_widget_class_bind_template_child(widget_class, TwComparePage, stack);
  gtk_widget_class_bind_template_child(widget_class, TwComparePage, invitation);
  gtk_widget_class_bind_template_child(widget_class, TwComparePage, recording_bar);
  gtk_widget_class_bind_template_child(widget_class, TwComparePage, sweeps);
  gtk_widget_class_bind_template_child(widget_class, TwComparePage, run_button);
  gtk_widget_class_bind_template_child(widget_class, TwComparePage, progress);
  gtk_widget_class_bind_template_child(widget_class, TwComparePage, kernel_panel);
  gtk_widget_class_bind_template_child(widget_class, TwComparePage, hint);
  gtk_widget_class_bind_template_child(widget_class, TwComparePage, question_button);
  gtk_widget_class_bind_template_callback(widget_class, on_controls_changed);
  gtk_widget_class_bind_template_callback(widget_class, on_kernel_opened);
  gtk_widget_class_bind_template_callback(widget_class, on_kernel_saved);
  gtk_widget_class_bind_template_callback(widget_class, forget_kernel_results);
  gtk_widget_class_bind_template_callback(widget_class, start);
  gtk_widget_class_bind_template_callback(widget_class, refresh);
  gtk_widget_class_bind_template_callback(widget_class, hide_own_results);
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
  };
  self->actions = g_simple_action_group_new();
  GActionMap *map = G_ACTION_MAP(self->actions);
  g_action_map_add_action_entries(map, entries, G_N_ELEMENTS(entries), self);
  tw_add_property_action(map, "sidebar", self->flap, "reveal-flap");
  tw_compare_controls_add_actions(self->controls, map);
  tw_compare_plot_add_actions(self->plot, map);
  tw_kernel_panel_add_actions(self->kernel_panel, map);
  tw_recording_bar_add_actions(self->recording_bar, map, self->controls);
  tw_page_enable_action(TW_PAGE(self), "stop-presenting", FALSE);
  tw_page_enable_action(TW_PAGE(self), "step-question", FALSE);
}

static void tw_compare_page_init(TwComparePage *self) {
  static const TwBenchHistoryListener listener = {
      .changed = on_measured, .progress = show_progress, .failed = on_failed};
  gtk_widget_init_template(GTK_WIDGET(self));
  self->history = tw_bench_history_new(&listener, self);
  add_actions(self);
  g_autoptr(GMenuModel) questions = tw_questions_new_menu();
  gtk_menu_button_set_menu_model(self->question_button, questions);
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
  tw_compare_controls_use_method(self->controls, NULL);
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
