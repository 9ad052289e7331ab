#include "ui/analyse/tw-spectrum-view.h"

#include "document/live/tw-analyser-live.h"
#include "plot/tw-harmonic-ruler.h"
#include "ui/analyse/tw-layer-legend.h"
#include "ui/analyse/tw-spectrum-cursor.h"

#include <glib/gi18n.h>
#include <math.h>

#define NARROWEST_DB 0.1
#define HEIGHT_OF_TWO_CHARTS 190 /* pixels, at least */
#define HIGHEST_DB 60.0          /* above full scale */

struct _TwSpectrumView {
  TwPlotView parent;
  TwAnalyser *analyser;
  TwDocument *document;
  TwSpectrumCursor marked, placed, hovering;
  double min_difference, max_difference;
  TwLevelRange seen; /* live, so that the axis does not jump with every picture */
};

G_STATIC_ASSERT(TW_MAX_LAYERS <= TW_MAX_SPECTRUM_LAYERS);

G_DEFINE_FINAL_TYPE(TwSpectrumView, tw_spectrum_view, TW_TYPE_PLOT_VIEW)

static gboolean has_plot(TwSpectrumView *self) {
  return tw_analyser_get_findings(self->analyser) != NULL;
}

TwSpectrumPlot tw_spectrum_view_get_plot(TwSpectrumView *self) {
  const TwFindings *findings = tw_analyser_get_findings(self->analyser);
  const TwFindings *measured =
      tw_analyser_get_wanted(self->analyser) & TW_RESULT_DISTORTION
          ? tw_analyser_get_measurement(self->analyser, TW_RESULT_DISTORTION, NULL)
          : NULL;
  TwSpectrumPlot plot = {.shows_difference = tw_document_get_shows_difference(self->document),
                         .reference = findings->reference,
                         .held = findings->held,
                         .peaks = tw_analyser_get_visible_peaks(self->analyser),
                         .distortion = measured ? measured->distortion : NULL,
                         .view = tw_document_get_settings(self->document)->view,
                         .min_difference = self->min_difference,
                         .max_difference = self->max_difference};
  TwLayerResult layers[TW_MAX_LAYERS];
  plot.n_layers = tw_analyser_list_layers(self->analyser, TW_RESULT_CURVE, layers);
  for (int i = 0; i < plot.n_layers; i++)
    plot.layers[i] = (TwSpectrumLayer){.curve = layers[i].findings->curve,
                                       .gain_db = layers[i].gain_db,
                                       .is_hidden = layers[i].is_hidden};
  return plot;
}

/* With the legend's buttons, which have no place in an export. */
static TwSpectrumPlot get_screen_plot(TwSpectrumView *self) {
  TwSpectrumPlot plot = tw_spectrum_view_get_plot(self);
  plot.offers_matching = TRUE;
  plot.seen = &self->seen;
  return plot;
}

static TwChart get_levels_chart(TwSpectrumView *self, const TwSpectrumPlot *plot) {
  TwTheme theme = tw_canvas_get_theme(TW_CANVAS(self));
  return tw_spectrum_plot_get_chart(plot, &theme, tw_canvas_get_bounds(TW_CANVAS(self)));
}

static gboolean get_chart(TwPlotView *view, double y, TwChart *chart) {
  TwSpectrumView *self = TW_SPECTRUM_VIEW(view);
  if (!has_plot(self))
    return FALSE;
  TwSpectrumPlot plot = get_screen_plot(self);
  TwTheme theme = tw_canvas_get_theme(TW_CANVAS(self));
  *chart = get_levels_chart(self, &plot);
  if (y > chart->area.y + chart->area.height + theme.font_size / 2)
    tw_spectrum_plot_get_difference_chart(&plot, &theme, tw_canvas_get_bounds(TW_CANVAS(self)),
                                          chart);
  return TRUE;
}

static TwSpectrumCursor get_cursor(TwSpectrumView *self) {
  return self->hovering.is_set ? self->hovering : self->placed;
}

/* What that cursor is measured from. */
static TwSpectrumCursor get_origin(TwSpectrumView *self) {
  return self->marked.is_set ? self->marked : self->placed;
}

static TwSpectrumCursor get_cursor_or_highest(TwSpectrumView *self, const TwSpectrumPlot *plot) {
  TwChart chart = get_levels_chart(self, plot);
  return get_cursor(self).is_set ? get_cursor(self) : tw_spectrum_cursor_find_highest(plot, &chart);
}

void tw_spectrum_view_get_bin(TwSpectrumView *self, int *trace, size_t *bin) {
  TwSpectrumPlot plot = get_screen_plot(self);
  tw_spectrum_cursor_get_bin(get_cursor_or_highest(self, &plot), &plot, trace, bin);
}

static void set_levels(TwSpectrumView *self, double low, double high) {
  TwView view = tw_document_get_settings(self->document)->view;
  view.min_level = round(low * 100) / 100;
  view.max_level = round(high * 100) / 100;
  tw_document_set_view(self->document, &view);
}

static void move(TwPlotView *view, const TwChart *chart, GtkOrientation axis, double zoom,
                 double anchor, double shift) {
  TwSpectrumView *self = TW_SPECTRUM_VIEW(view);
  TwSpectrumPlot plot = get_screen_plot(self);
  if (axis == GTK_ORIENTATION_HORIZONTAL) {
    tw_plot_view_move_frequency(self->document, chart->x, tw_spectrum_plot_get_sample_rate(&plot),
                                zoom, anchor, shift);
  } else if (chart->area.y > get_levels_chart(self, &plot).area.y) {
    TwAxis difference = chart->y;
    tw_axis_move(&difference, zoom, anchor, shift,
                 (TwAxisLimits){TW_SILENCE_DB, -TW_SILENCE_DB, NARROWEST_DB});
    self->min_difference = difference.min;
    self->max_difference = difference.max;
    gtk_widget_queue_draw(GTK_WIDGET(self));
  } else {
    TwAxis level = chart->y;
    double highest = MAX(level.max, HIGHEST_DB + plot.layers[0].curve->scaling.calibration_db);
    tw_axis_move(&level, zoom, anchor, shift,
                 (TwAxisLimits){TW_SILENCE_DB, MIN(highest, -TW_SILENCE_DB), NARROWEST_DB});
    set_levels(self, level.min, level.max);
  }
}

static void reset(TwPlotView *view) {
  TW_SPECTRUM_VIEW(view)->min_difference = TW_SPECTRUM_VIEW(view)->max_difference = 0;
  tw_plot_view_reset_frequency(TW_SPECTRUM_VIEW(view)->document);
  set_levels(TW_SPECTRUM_VIEW(view), NAN, NAN);
}

static void refresh(TwSpectrumView *self) {
  g_autofree char *readout = NULL;
  if (has_plot(self) && get_cursor(self).is_set) {
    TwSpectrumPlot plot = get_screen_plot(self);
    readout = tw_spectrum_cursor_describe(get_cursor(self), get_origin(self), &plot);
  }
  tw_plot_view_set_readout(TW_PLOT_VIEW(self), readout ?: "");
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static TwSpectrumCursor pick(TwSpectrumView *self, double x, double y) {
  TwChart chart;
  if (!get_chart(TW_PLOT_VIEW(self), y, &chart))
    return (TwSpectrumCursor){0};
  TwSpectrumPlot plot = get_screen_plot(self);
  double top = get_levels_chart(self, &plot).area.y;
  return y >= top && tw_rect_contains(chart.area, x, chart.area.y)
             ? tw_spectrum_cursor_pick(&plot, &chart, chart.area.y > top, x, y)
             : (TwSpectrumCursor){0};
}

static TwLegendHit find_in_legend(TwSpectrumView *self, double x, double y) {
  if (!has_plot(self))
    return (TwLegendHit){.layer = -1};
  TwSpectrumPlot plot = get_screen_plot(self);
  TwTheme theme = tw_canvas_get_theme(TW_CANVAS(self));
  g_auto(TwLegend) legend =
      tw_spectrum_plot_dup_legend(&plot, &theme, tw_canvas_get_bounds(TW_CANVAS(self)));
  return tw_legend_find(&legend, x, y);
}

static gboolean on_query_tooltip(TwSpectrumView *self, int x, int y, gboolean is_keyboard,
                                 GtkTooltip *tooltip) {
  return tw_layer_legend_explain(self->analyser, TW_RESULT_CURVE, find_in_legend(self, x, y),
                                 tooltip);
}

static void hover(TwPlotView *view, double x, double y) {
  TW_SPECTRUM_VIEW(view)->hovering = pick(TW_SPECTRUM_VIEW(view), x, y);
  refresh(TW_SPECTRUM_VIEW(view));
}

static void click(TwPlotView *view, double x, double y, int n_presses) {
  TwSpectrumView *self = TW_SPECTRUM_VIEW(view);
  if (tw_layer_legend_click(self->analyser, TW_RESULT_CURVE, find_in_legend(self, x, y)))
    return;
  self->marked = tw_plot_view_is_shift_click(view) ? get_origin(self) : (TwSpectrumCursor){0};
  self->placed = pick(self, x, y);
  refresh(self);
  if (n_presses == 2 && self->placed.is_set)
    gtk_widget_activate_action(GTK_WIDGET(self), "analyse.explain-bin", NULL);
}

/* The context menu acts on the place where it was opened. */
static void on_secondary_press(TwSpectrumView *self, int n_presses, double x, double y) {
  self->placed = pick(self, x, y);
  refresh(self);
}

static void place_by_key(TwSpectrumView *self, TwSpectrumCursor cursor) {
  self->placed = cursor;
  self->hovering.is_set = FALSE;
  tw_plot_view_forget_pointer(TW_PLOT_VIEW(self));
  refresh(self);
}

static void step_cursor(TwPlotView *view, int direction) {
  TwSpectrumView *self = TW_SPECTRUM_VIEW(view);
  TwSpectrumPlot plot = get_screen_plot(self);
  place_by_key(self, tw_spectrum_cursor_step(get_cursor_or_highest(self, &plot), &plot,
                                             get_cursor(self).is_set ? direction : 0));
}

static gboolean on_jump_key(GtkWidget *widget, GVariant *direction, gpointer unused) {
  TwSpectrumView *self = TW_SPECTRUM_VIEW(widget);
  if (!has_plot(self))
    return TRUE;
  TwSpectrumPlot plot = get_screen_plot(self);
  place_by_key(
      self, tw_spectrum_cursor_jump(get_cursor_or_highest(self, &plot), &plot,
                                    get_cursor(self).is_set ? g_variant_get_int32(direction) : 0));
  return TRUE;
}

void tw_spectrum_view_mark_cursor(TwSpectrumView *self) {
  if (!has_plot(self))
    return;
  TwSpectrumPlot plot = get_screen_plot(self);
  self->marked = get_cursor_or_highest(self, &plot);
  place_by_key(self, self->marked);
  gtk_widget_grab_focus(GTK_WIDGET(self));
}

void tw_spectrum_view_clear_cursors(TwSpectrumView *self) {
  self->marked.is_set = FALSE;
  place_by_key(self, self->marked);
}

static void draw(cairo_t *cr, const TwTheme *theme, TwRect bounds, gpointer data) {
  TwSpectrumView *self = data;
  if (!has_plot(self))
    return;
  TwSpectrumPlot plot = get_screen_plot(self);
  tw_spectrum_plot_draw(cr, theme, bounds, &plot);
  TwSpectrumCursor cursor = get_cursor(self);
  if (!cursor.is_set)
    return;
  TwChart chart = get_levels_chart(self, &plot);
  if (tw_plot_view_has_harmonic_ruler(data))
    tw_harmonic_ruler_draw(cr, theme, &chart, FALSE,
                           tw_spectrum_cursor_get_frequency(cursor, &plot));
  tw_spectrum_cursor_draw(cr, theme, &chart, cursor, get_origin(self), &plot);
}

static void on_picture_changed(TwSpectrumView *self) {
  TwSpectrumPlot plot = has_plot(self) ? get_screen_plot(self) : (TwSpectrumPlot){0};
  gboolean has_difference = tw_spectrum_plot_has_difference(&plot);
  gtk_widget_set_size_request(GTK_WIDGET(self), -1, has_difference ? HEIGHT_OF_TWO_CHARTS : -1);
  tw_plot_view_repeat_hover(TW_PLOT_VIEW(self));
  refresh(self);
}

static void on_settings_changed(TwSpectrumView *self) {
  self->seen = TW_NO_LEVELS;
  if (!tw_analyser_is_rolling(self->analyser))
    on_picture_changed(self);
}

static void on_peaks_changed(TwSpectrumView *self) {
  const TwFindings *findings = tw_analyser_get_findings(self->analyser);
  if (tw_document_is_live(self->document)) {
    tw_level_range_add_curve(&self->seen, findings->curve, 0);
    tw_level_range_add_curve(&self->seen, findings->held ?: findings->curve, 0);
  }
  TwSpectrumPlot plot = get_screen_plot(self);
  const TwScaling *scaling = &plot.layers[0].curve->scaling;
  const TwPeak *peak = (TwPeak *)plot.peaks->data;
  g_autofree char *level =
      plot.peaks->len ? tw_text_format("%.1f", tw_peak_get_level(peak, scaling)) : NULL;
  g_autofree char *description =
      level ? g_strdup_printf(_("The strongest peak is %s %s at %.1f hertz."), level,
                              tw_scaling_get_rms_unit(scaling), peak->frequency)
            : g_strdup(_("There are no peaks."));
  tw_canvas_set_description(TW_CANVAS(self), description);
  on_picture_changed(self);
}

static void tw_spectrum_view_class_init(TwSpectrumViewClass *klass) {
  TwPlotViewClass *view_class = TW_PLOT_VIEW_CLASS(klass);
  view_class->get_chart = get_chart;
  view_class->move = move;
  view_class->reset = reset;
  view_class->hover = hover;
  view_class->click = click;
  view_class->step_cursor = step_cursor;
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  GdkModifierType both = GDK_CONTROL_MASK | GDK_SHIFT_MASK;
  gtk_widget_class_add_binding(widget_class, GDK_KEY_Left, both, on_jump_key, "i", -1);
  gtk_widget_class_add_binding(widget_class, GDK_KEY_Right, both, on_jump_key, "i", 1);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Return, 0, "analyse.explain-bin", NULL);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_m, 0, "analyse.mark-cursor", NULL);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Delete, 0, "analyse.clear-cursors",
                                      NULL);
}

static void tw_spectrum_view_init(TwSpectrumView *self) {
  tw_canvas_set_draw_func(TW_CANVAS(self), draw, self);
  gtk_widget_set_has_tooltip(GTK_WIDGET(self), TRUE);
  g_signal_connect(self, "query-tooltip", G_CALLBACK(on_query_tooltip), NULL);
  GtkGesture *secondary = gtk_gesture_click_new();
  gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(secondary), GDK_BUTTON_SECONDARY);
  g_signal_connect_swapped(secondary, "pressed", G_CALLBACK(on_secondary_press), self);
  gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(secondary));
}

void tw_spectrum_view_set_analyser(TwSpectrumView *self, TwAnalyser *analyser) {
  self->analyser = analyser;
  self->document = tw_analyser_get_document(analyser);
  self->seen = TW_NO_LEVELS;
  g_signal_connect_object(self->document, "settings-changed", G_CALLBACK(on_settings_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(analyser, "peaks-changed", G_CALLBACK(on_peaks_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(analyser, "measurement-changed", G_CALLBACK(on_picture_changed), self,
                          G_CONNECT_SWAPPED);
}
