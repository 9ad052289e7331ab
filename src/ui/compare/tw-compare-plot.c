#include "ui/compare/tw-compare-plot.h"

#include "bench/plots/tw-bench-keys.h"
#include "bench/plots/tw-bench-picture.h"
#include "ui/compare/tw-source-dialog.h"
#include "ui/tw-page.h"
#include "ui/widgets/tw-export.h"
#include "ui/widgets/tw-figure-dialog.h"
#include "ui/widgets/tw-tall-canvas.h"

#include <glib/gi18n.h>

struct _TwComparePlot {
  GtkBox parent;
  TwBenchView *view;
  char *chosen_baseline; /* its label; the choice outlasts the results that it was made among */
  char *lines;           /* the ids of the keys that are toggled, a line each */
  gboolean is_listing;
  GActionMap *actions;
  TwTallCanvas *canvas;
  GtkSwitch *transfers;
  GtkToggleButton *roofline;
  GtkMenuButton *lines_button;
  GtkDropDown *baseline, *metric;
};

G_DEFINE_FINAL_TYPE(TwComparePlot, tw_compare_plot, GTK_TYPE_BOX)

#define PRESENTING_SCALE 1.35

enum {
  PROP_LINES = 1
};

typedef struct {
  TwBenchView *view;
  TwFigure figure;
} Snapshot;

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
      g_autofree char *who = tw_contender_describe(&result->contender);
      char *label = tw_bench_report_qualify(report, who);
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
  view->shows_roofline = gtk_toggle_button_get_active(self->roofline);
  view->is_interactive = TRUE;
  view->toggled = g_strsplit(self->lines ?: "", "\n", -1);
  if (!is_sweep)
    list_baselines(self, view, are_new);
  gtk_widget_set_visible(GTK_WIDGET(self->baseline), !is_sweep && !view->shows_roofline);
  gtk_widget_set_visible(GTK_WIDGET(self->metric), is_sweep && !view->shows_roofline);
  gtk_widget_set_visible(GTK_WIDGET(self->lines_button), is_sweep || view->shows_roofline);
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

static void toggle_line(TwComparePlot *self, const char *id) {
  g_auto(GStrv) ids = g_strsplit(self->lines ?: "", "\n", -1);
  g_autoptr(GString) lines = g_string_new(NULL);
  for (char **other = ids; *other; other++)
    if (**other && !g_str_equal(*other, id))
      g_string_append_printf(lines, "%s\n", *other);
  if (!g_strv_contains((const char *const *)ids, id))
    g_string_append(lines, id);
  g_object_set(self, "lines", lines->str, NULL);
}

static void on_line_toggled(TwComparePlot *self, GtkWidget *check) {
  toggle_line(self, gtk_widget_get_name(check));
}

/* The legend again, for the keyboard. */
static void list_lines(GtkMenuButton *button, gpointer data) {
  TwComparePlot *self = data;
  g_autoptr(GArray) keys = tw_bench_view_list_keys(self->view);
  GtkBox *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
  for (guint i = 0; i < keys->len; i++) {
    const TwBenchKey *key = &g_array_index(keys, TwBenchKey, i);
    GtkWidget *check = g_object_new(GTK_TYPE_CHECK_BUTTON, "label", key->label, "name", key->id,
                                    "active", key->is_shown, NULL);
    g_signal_connect_swapped(check, "toggled", G_CALLBACK(on_line_toggled), self);
    gtk_box_append(box, check);
  }
  gtk_popover_set_child(gtk_menu_button_get_popover(button), GTK_WIDGET(box));
}

/* A click toggles an entry of the legend, and a double click shows a result's kernel. */
static void on_pressed(TwComparePlot *self, int n_presses, double x, double y) {
  if (!self->view)
    return;
  TwTheme theme = tw_canvas_get_theme(TW_CANVAS(self->canvas));
  TwRect bounds = tw_canvas_get_bounds(TW_CANVAS(self->canvas));
  const char *key = tw_bench_view_pick_key(self->view, &theme, bounds, x, y);
  const TwBenchResult *result = tw_bench_view_pick(self->view, &theme, bounds, x, y);
  if (key) {
    toggle_line(self, key);
  } else if (result && n_presses == 2) {
    const TwContender *who = &result->contender;
    const char *name = who->method->is_kernel ? who->method->label : who->method->source;
    g_autoptr(GBytes) step = tw_ladder_dup_step(name);
    if (who->method->is_kernel ? step != NULL
                               : !who->device->is_peer && !g_str_equal(who->device->id, "cpu"))
      tw_source_dialog_show(GTK_WIDGET(self), name);
  }
}

static gboolean on_query_tooltip(TwComparePlot *self, int x, int y, gboolean by_keyboard,
                                 GtkTooltip *tooltip) {
  TwCanvas *canvas = TW_CANVAS(self->canvas);
  TwTheme theme = tw_canvas_get_theme(canvas);
  const TwBenchResult *result =
      self->view ? tw_bench_view_pick(self->view, &theme, tw_canvas_get_bounds(canvas), x, y)
                 : NULL;
  g_autofree char *text =
      result ? tw_bench_result_explain(result, self->view->with_transfers) : NULL;
  gtk_tooltip_set_text(tooltip, text);
  return result != NULL;
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  g_value_set_string(value, TW_COMPARE_PLOT(object)->lines ?: "");
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec) {
  TwComparePlot *self = TW_COMPARE_PLOT(object);
  g_free(self->lines);
  self->lines = g_value_dup_string(value);
  on_option_changed(self);
}

static void dispose(GObject *object) {
  TwComparePlot *self = TW_COMPARE_PLOT(object);
  self->is_listing = TRUE;
  g_clear_pointer(&self->view, tw_bench_view_unref);
  g_clear_pointer(&self->chosen_baseline, g_free);
  g_clear_pointer(&self->lines, g_free);
  G_OBJECT_CLASS(tw_compare_plot_parent_class)->dispose(object);
}

static void tw_compare_plot_class_init(TwComparePlotClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = dispose;
  G_OBJECT_CLASS(klass)->get_property = get_property;
  G_OBJECT_CLASS(klass)->set_property = set_property;
  g_object_class_install_property(G_OBJECT_CLASS(klass), PROP_LINES,
                                  g_param_spec_string("lines", NULL, NULL, "", G_PARAM_READWRITE));
  g_type_ensure(TW_TYPE_TALL_CANVAS);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/twiddle/Twiddle/compare/tw-compare-plot.ui");
  gtk_widget_class_bind_template_child(widget_class, TwComparePlot, canvas);
  gtk_widget_class_bind_template_child(widget_class, TwComparePlot, transfers);
  gtk_widget_class_bind_template_child(widget_class, TwComparePlot, baseline);
  gtk_widget_class_bind_template_child(widget_class, TwComparePlot, metric);
  gtk_widget_class_bind_template_child(widget_class, TwComparePlot, roofline);
  gtk_widget_class_bind_template_child(widget_class, TwComparePlot, lines_button);
  gtk_widget_class_bind_template_callback(widget_class, on_pressed);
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
  gtk_menu_button_set_create_popup_func(self->lines_button, list_lines, self, NULL);
}

static GBytes *render(const char *path, gpointer data, GError **error) {
  Snapshot *snapshot = data;
  return tw_bench_view_export(snapshot->view, &snapshot->figure, path, error);
}

static void snapshot_free(gpointer snapshot) {
  tw_bench_view_unref(((Snapshot *)snapshot)->view);
  g_free(snapshot);
}

static void save(TwComparePlot *self, const char *const *extensions) {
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

static void export_results(GSimpleAction *action, GVariant *parameter, gpointer self) {
  save(self, tw_bench_extensions);
}

static void export_table(GSimpleAction *action, GVariant *parameter, gpointer self) {
  save(self, (const char *[]){".csv", NULL});
}

static void export_picture(GSimpleAction *action, GVariant *parameter, gpointer self) {
  save(self, tw_picture_extensions);
}

static void export_figure(GSimpleAction *action, GVariant *parameter, gpointer data) {
  TwComparePlot *self = data;
  TwFigure usual = tw_bench_view_get_figure(self->view);
  tw_figure_dialog_show(GTK_WIDGET(self),
                        &(TwFigureSubject){.name = _("comparison"),
                                           .width = usual.width,
                                           .height = usual.height,
                                           .render = render_figure,
                                           .data = tw_bench_view_ref(self->view),
                                           .free_data = (GDestroyNotify)tw_bench_view_unref});
}

static const GActionEntry exports[] = {
    {.name = "export", .activate = export_results},
    {.name = "export-table", .activate = export_table},
    {.name = "export-picture", .activate = export_picture},
    {.name = "export-figure", .activate = export_figure},
};

void tw_compare_plot_add_actions(TwComparePlot *self, GActionMap *actions) {
  self->actions = actions;
  g_action_map_add_action_entries(actions, exports, G_N_ELEMENTS(exports), self);
  tw_add_property_action(actions, "transfers", self->transfers, "active");
  tw_add_property_action(actions, "metric", self->metric, "selected");
  tw_add_property_action(actions, "baseline", self->baseline, "selected");
  tw_add_property_action(actions, "roofline", self->roofline, "active");
  tw_add_property_action(actions, "lines", self, "lines");
}

void tw_compare_plot_set_presenting(TwComparePlot *self, gboolean is_presenting) {
  tw_canvas_set_text_scale(TW_CANVAS(self->canvas), is_presenting ? PRESENTING_SCALE : 1);
  gtk_widget_queue_resize(GTK_WIDGET(self->canvas));
}

void tw_compare_plot_show(TwComparePlot *self, TwBenchReport *own, TwBenchReport *recorded) {
  show_reports(self, (TwBenchReport *[]){own, recorded}, 2, TRUE);
  for (size_t i = 0; i < G_N_ELEMENTS(exports); i++)
    g_simple_action_set_enabled(
        G_SIMPLE_ACTION(g_action_map_lookup_action(self->actions, exports[i].name)),
        self->view != NULL);
}

TwBenchView *tw_compare_plot_get_view(TwComparePlot *self) {
  return self->view;
}
