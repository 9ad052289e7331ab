#include "ui/compare/tw-compare-plot.h"

#include "bench/plots/tw-bench-picture.h"
#include "ui/tw-page.h"
#include "ui/widgets/tw-export.h"
#include "ui/widgets/tw-figure-dialog.h"
#include "ui/widgets/tw-tall-canvas.h"

#include <glib/gi18n.h>

struct _TwComparePlot {
  GtkBox parent;
  TwBenchView *view;
  char *chosen_baseline; /* its label; the choice outlasts the results that it was made among */
  gboolean is_listing;
  TwTallCanvas *canvas;
  GtkSwitch *transfers;
  GtkDropDown *baseline, *metric;
};

G_DEFINE_FINAL_TYPE(TwComparePlot, tw_compare_plot, GTK_TYPE_BOX)

typedef struct {
  TwBenchView *view;
  TwFigure figure;
} Snapshot;

static char *label_baseline(const TwBenchReport *report, const TwBenchResult *result) {
  g_autofree char *who = tw_contender_describe(&result->contender);
  return report->is_recorded ? g_strdup_printf(_("%s, recorded"), who) : g_steal_pointer(&who);
}

/* Lists the results that may be the baseline, and puts the chosen one into the view. */
static void list_baselines(TwComparePlot *self, TwBenchView *view, gboolean relist) {
  g_autoptr(GtkStringList) labels = gtk_string_list_new(NULL);
  guint selected = 0, count = 0;
  const TwBenchResult *usual = view->baseline, *chosen = NULL, *first = NULL;
  for (guint r = 0; r < view->reports->len; r++) {
    const TwBenchReport *report = view->reports->pdata[r];
    for (guint i = 0; i < report->results->len; i++) {
      const TwBenchResult *result = tw_bench_report_at(report, i);
      if (!tw_bench_result_is_ranked(result))
        continue;
      char *label = label_baseline(report, result);
      first = first ?: result;
      if (g_strcmp0(label, self->chosen_baseline) == 0)
        chosen = result;
      if (result == (chosen ?: usual))
        selected = count;
      gtk_string_list_take(labels, label);
      count++;
    }
  }
  view->baseline = chosen ?: usual ?: first;
  if (relist) {
    self->is_listing = TRUE;
    gtk_drop_down_set_model(self->baseline, G_LIST_MODEL(labels));
    gtk_drop_down_set_selected(self->baseline, selected);
    self->is_listing = FALSE;
  }
}

static void show_reports(TwComparePlot *self, TwBenchReport *const *reports, guint n_reports,
                         gboolean are_new) {
  g_autoptr(TwBenchView) previous = g_steal_pointer(&self->view);
  for (guint i = 0; i < n_reports; i++)
    if (reports[i])
      tw_bench_view_add_report(self->view = self->view ?: tw_bench_view_new(), reports[i]);
  TwBenchView *view = self->view;
  tw_tall_canvas_set_plot(self->canvas, tw_bench_view_draw, tw_bench_view_measure, view);
  if (!view)
    return;

  gboolean is_sweep = ((TwBenchReport *)view->reports->pdata[0])->sweep != TW_SWEEP_NONE;
  view->with_transfers = gtk_switch_get_active(self->transfers);
  view->metric = gtk_drop_down_get_selected(self->metric);
  if (!is_sweep)
    list_baselines(self, view, are_new);
  gtk_widget_set_visible(GTK_WIDGET(self->baseline), !is_sweep);
  gtk_widget_set_visible(GTK_WIDGET(self->metric), is_sweep);
  g_autofree char *description = tw_bench_view_describe(view);
  tw_canvas_set_description(TW_CANVAS(self->canvas), description);
}

/* An export may still be drawing the view, so a change makes a new one. */
static void on_option_changed(TwComparePlot *self) {
  if (self->view)
    show_reports(self, (TwBenchReport **)self->view->reports->pdata, self->view->reports->len,
                 FALSE);
}

static void on_baseline_chosen(TwComparePlot *self) {
  GtkStringObject *item = self->is_listing ? NULL : gtk_drop_down_get_selected_item(self->baseline);
  if (item) {
    g_free(self->chosen_baseline);
    self->chosen_baseline = g_strdup(gtk_string_object_get_string(item));
    on_option_changed(self);
  }
}

static gboolean on_query_tooltip(TwComparePlot *self, int x, int y, gboolean by_keyboard,
                                 GtkTooltip *tooltip) {
  TwCanvas *canvas = TW_CANVAS(self->canvas);
  TwTheme theme = tw_canvas_get_theme(canvas);
  const TwBenchResult *result =
      self->view ? tw_bench_view_pick(self->view, &theme, tw_canvas_get_bounds(canvas), x, y)
                 : NULL;
  g_autofree char *text = result ? tw_bench_result_explain(result) : NULL;
  gtk_tooltip_set_text(tooltip, text);
  return result != NULL;
}

static void dispose(GObject *object) {
  TwComparePlot *self = TW_COMPARE_PLOT(object);
  self->is_listing = TRUE;
  g_clear_pointer(&self->view, tw_bench_view_unref);
  g_clear_pointer(&self->chosen_baseline, g_free);
  G_OBJECT_CLASS(tw_compare_plot_parent_class)->dispose(object);
}

static void tw_compare_plot_class_init(TwComparePlotClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = dispose;
  g_type_ensure(TW_TYPE_TALL_CANVAS);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/twiddle/Twiddle/compare/tw-compare-plot.ui");
  gtk_widget_class_bind_template_child(widget_class, TwComparePlot, canvas);
  gtk_widget_class_bind_template_child(widget_class, TwComparePlot, transfers);
  gtk_widget_class_bind_template_child(widget_class, TwComparePlot, baseline);
  gtk_widget_class_bind_template_child(widget_class, TwComparePlot, metric);
  gtk_widget_class_bind_template_callback(widget_class, on_option_changed);
  gtk_widget_class_bind_template_callback(widget_class, on_baseline_chosen);
  gtk_widget_class_bind_template_callback(widget_class, on_query_tooltip);
}

static void tw_compare_plot_init(TwComparePlot *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  g_autoptr(GtkStringList) metrics = gtk_string_list_new(NULL);
  for (TwMetric metric = 0; metric < TW_N_METRICS; metric++)
    gtk_string_list_append(metrics, _(tw_metric_names[metric].label));
  gtk_drop_down_set_model(self->metric, G_LIST_MODEL(metrics));
}

void tw_compare_plot_add_actions(TwComparePlot *self, GActionMap *actions) {
  tw_add_property_action(actions, "transfers", self->transfers, "active");
  tw_add_property_action(actions, "metric", self->metric, "selected");
  tw_add_property_action(actions, "baseline", self->baseline, "selected");
}

void tw_compare_plot_show(TwComparePlot *self, TwBenchReport *own, TwBenchReport *recorded) {
  show_reports(self, (TwBenchReport *[]){own, recorded}, 2, TRUE);
}

TwBenchView *tw_compare_plot_get_view(TwComparePlot *self) {
  return self->view;
}

static GBytes *render(const char *path, gpointer data, GError **error) {
  Snapshot *snapshot = data;
  return tw_bench_view_export(snapshot->view, &snapshot->figure, path, error);
}

static void snapshot_free(gpointer snapshot) {
  tw_bench_view_unref(((Snapshot *)snapshot)->view);
  g_free(snapshot);
}

void tw_compare_plot_export(TwComparePlot *self, const char *const *extensions) {
  Snapshot snapshot = {tw_bench_view_ref(self->view), tw_bench_view_get_figure(self->view)};
  snapshot.figure.is_dark = adw_style_manager_get_dark(adw_style_manager_get_default());
  /* Translators: the suggested name of an exported file. */
  tw_export(GTK_WIDGET(self), &(TwExport){.name = _("comparison"),
                                          .extensions = extensions,
                                          .render = render,
                                          .data = g_memdup2(&snapshot, sizeof snapshot),
                                          .free_data = snapshot_free});
}

static GBytes *render_figure(const TwFigure *figure, const char *path, gboolean is_preview,
                             gpointer view, GError **error) {
  return tw_bench_view_export(view, figure, path, error);
}

void tw_compare_plot_export_figure(TwComparePlot *self) {
  TwFigure usual = tw_bench_view_get_figure(self->view);
  tw_figure_dialog_show(GTK_WIDGET(self),
                        &(TwFigureSubject){.name = _("comparison"),
                                           .width = usual.width,
                                           .height = usual.height,
                                           .render = render_figure,
                                           .data = tw_bench_view_ref(self->view),
                                           .free_data = (GDestroyNotify)tw_bench_view_unref});
}
