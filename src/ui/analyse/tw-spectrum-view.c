#include "ui/analyse/tw-spectrum-view.h"

#include "plot/tw-caption.h"

#include <glib/gi18n.h>
#include <math.h>

#define SNAP_PIXELS 3.0
#define NARROWEST_DB 0.1
#define HIGHEST_DB 60.0

typedef struct {
  double frequency; /* NAN if there is no cursor */
  int trace;
} Cursor;

struct _TwSpectrumView {
  TwPlotView parent;
  TwAnalyser *analyser;
  TwDocument *document;
  Cursor placed, hovering;
};

G_DEFINE_FINAL_TYPE(TwSpectrumView, tw_spectrum_view, TW_TYPE_PLOT_VIEW)

static const Cursor no_cursor = {NAN, 0};

static const TwCurve *get_levels(TwSpectrumView *self) {
  const TwFindings *findings = tw_analyser_get_findings(self->analyser);
  return findings ? findings->curve : NULL;
}

static double get_bin_width(TwSpectrumView *self) {
  return tw_origin_get_bin_width(&get_levels(self)->spectrum->origin);
}

static size_t find_nearest_bin(TwSpectrumView *self, double frequency) {
  return (size_t)CLAMP(round(frequency / get_bin_width(self)), 0,
                       get_levels(self)->spectrum->n_bins - 1);
}

static Cursor get_cursor(TwSpectrumView *self) {
  return isnan(self->hovering.frequency) ? self->placed : self->hovering;
}

TwSpectrumPlot tw_spectrum_view_get_plot(TwSpectrumView *self) {
  const TwFindings *findings = tw_analyser_get_findings(self->analyser);
  return (TwSpectrumPlot){.layers = {{.curve = findings->curve}},
                          .n_layers = 1,
                          .reference = findings->reference,
                          .peaks = findings->peaks,
                          .view = tw_document_get_settings(self->document)->view};
}

void tw_spectrum_view_get_bin(TwSpectrumView *self, int *trace, size_t *bin) {
  const TwFindings *findings = tw_analyser_get_findings(self->analyser);
  Cursor cursor = get_cursor(self);
  if (!isnan(cursor.frequency)) {
    *trace = MIN(cursor.trace, findings->curve->spectrum->origin.n_traces - 1);
    *bin = find_nearest_bin(self, cursor.frequency);
  } else {
    *trace = findings->peaks->len ? g_array_index(findings->peaks, TwPeak, 0).trace : 0;
    *bin = tw_curve_find_highest(findings->curve, *trace, 0, INFINITY);
  }
}

static gboolean get_chart(TwPlotView *view, double y, TwChart *chart) {
  TwSpectrumView *self = TW_SPECTRUM_VIEW(view);
  if (!get_levels(self))
    return FALSE;
  TwSpectrumPlot plot = tw_spectrum_view_get_plot(self);
  TwTheme theme = tw_canvas_get_theme(TW_CANVAS(self));
  *chart = tw_spectrum_plot_get_chart(&plot, &theme, tw_canvas_get_bounds(TW_CANVAS(self)));
  return TRUE;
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
  if (axis == GTK_ORIENTATION_HORIZONTAL) {
    TwSpectrumPlot plot = tw_spectrum_view_get_plot(self);
    tw_plot_view_move_frequency(self->document, chart->x, tw_spectrum_plot_get_sample_rate(&plot),
                                zoom, anchor, shift);
  } else {
    TwAxis level = chart->y;
    tw_axis_move(
        &level, zoom, anchor, shift,
        (TwAxisLimits){TW_SILENCE_DB, CLAMP(level.max, HIGHEST_DB, -TW_SILENCE_DB), NARROWEST_DB});
    set_levels(self, level.min, level.max);
  }
}

static void reset(TwPlotView *view) {
  tw_plot_view_reset_frequency(TW_SPECTRUM_VIEW(view)->document);
  set_levels(TW_SPECTRUM_VIEW(view), NAN, NAN);
}

static char *describe_cursor(TwSpectrumView *self) {
  if (!get_levels(self) || isnan(get_cursor(self).frequency))
    return g_strdup("");
  int trace = 0;
  size_t bin = 0;
  tw_spectrum_view_get_bin(self, &trace, &bin);
  TwSpectrumPlot plot = tw_spectrum_view_get_plot(self);
  double frequency = bin * get_bin_width(self),
         level = tw_curve_get(plot.layers[0].curve, trace, bin);
  g_autofree char *point =
      tw_caption_point(frequency, get_bin_width(self) / 100, level, &plot.layers[0].curve->scaling);
  double other =
      plot.reference
          ? tw_curve_interpolate(plot.reference,
                                 tw_curve_match_trace(plot.reference, plot.layers[0].curve, trace),
                                 frequency)
          : NAN;
  g_autofree char *difference =
      isnan(other) ? NULL : tw_text_format(" · Δ %+.2f dB", level - other);
  g_autofree char *number = g_strdup_printf(_("Bin %zu"), bin);
  return g_strconcat(number, " · ", point, difference, NULL);
}

static void refresh(TwSpectrumView *self) {
  g_autofree char *readout = describe_cursor(self);
  tw_plot_view_set_readout(TW_PLOT_VIEW(self), readout);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

/* The highest bin within a few pixels, on the trace that passes nearest. */
static Cursor pick(TwSpectrumView *self, double x, double y) {
  Cursor cursor = no_cursor;
  TwChart chart;
  if (!get_chart(TW_PLOT_VIEW(self), y, &chart) || !tw_rect_contains(chart.area, x, chart.area.y))
    return cursor;
  const TwCurve *curve = get_levels(self);
  double least_distance = INFINITY;
  for (int trace = 0; trace < curve->spectrum->origin.n_traces; trace++) {
    gssize highest =
        tw_curve_find_highest(curve, trace, tw_chart_value_at_x(&chart, x - SNAP_PIXELS),
                              tw_chart_value_at_x(&chart, x + SNAP_PIXELS));
    size_t bin =
        highest >= 0 ? (size_t)highest : find_nearest_bin(self, tw_chart_value_at_x(&chart, x));
    double distance = fabs(tw_chart_y(&chart, tw_curve_get(curve, trace, bin)) - y);
    if (distance < least_distance) {
      least_distance = distance;
      cursor = (Cursor){bin * get_bin_width(self), trace};
    }
  }
  return cursor;
}

static void hover(TwPlotView *view, double x, double y) {
  TW_SPECTRUM_VIEW(view)->hovering = pick(TW_SPECTRUM_VIEW(view), x, y);
  refresh(TW_SPECTRUM_VIEW(view));
}

static void click(TwPlotView *view, double x, double y, int n_presses) {
  TwSpectrumView *self = TW_SPECTRUM_VIEW(view);
  self->placed = pick(self, x, y);
  refresh(self);
  if (n_presses == 2 && !isnan(self->placed.frequency))
    gtk_widget_activate_action(GTK_WIDGET(self), "analyse.explain-bin", NULL);
}

static void step_cursor(TwPlotView *view, int direction) {
  TwSpectrumView *self = TW_SPECTRUM_VIEW(view);
  int trace = 0;
  size_t bin = 0;
  tw_spectrum_view_get_bin(self, &trace, &bin);
  double step = isnan(get_cursor(self).frequency) ? 0 : direction;
  self->placed = (Cursor){(bin + step) * get_bin_width(self), trace};
  self->hovering = no_cursor;
  refresh(self);
}

static void draw(cairo_t *cr, const TwTheme *theme, TwRect bounds, gpointer data) {
  TwSpectrumView *self = data;
  TwChart chart;
  if (!get_chart(data, NAN, &chart))
    return;
  TwSpectrumPlot plot = tw_spectrum_view_get_plot(self);
  tw_spectrum_plot_draw(cr, theme, bounds, &plot);
  if (isnan(get_cursor(self).frequency))
    return;

  int trace = 0;
  size_t bin = 0;
  tw_spectrum_view_get_bin(self, &trace, &bin);
  double x = tw_chart_x(&chart, bin * get_bin_width(self)),
         y = tw_chart_y(&chart, tw_curve_get(plot.layers[0].curve, trace, bin));
  tw_chart_clip(cr, &chart);
  tw_set_color(cr, theme->foreground, 0.45);
  cairo_rectangle(cr, floor(x), chart.area.y, 1, chart.area.height);
  cairo_fill(cr);
  tw_set_color(cr, tw_theme_hue(theme, trace), 1);
  cairo_set_line_width(cr, 2);
  cairo_arc(cr, x, y, 0.35 * theme->font_size, 0, 2 * G_PI);
  cairo_stroke(cr);
  cairo_restore(cr);
}

static void on_spectrum_changed(TwSpectrumView *self) {
  const GArray *peaks = tw_analyser_get_findings(self->analyser)->peaks;
  const TwPeak *peak = (TwPeak *)peaks->data;
  g_autofree char *description =
      peaks->len ? tw_text_format(_("The strongest peak is %.1f dBFS at %.1f hertz."), peak->level,
                                  peak->frequency)
                 : g_strdup(_("There are no peaks."));
  tw_canvas_set_description(TW_CANVAS(self), description);
  refresh(self);
}

static void tw_spectrum_view_class_init(TwSpectrumViewClass *klass) {
  TwPlotViewClass *view_class = TW_PLOT_VIEW_CLASS(klass);
  view_class->get_chart = get_chart;
  view_class->move = move;
  view_class->reset = reset;
  view_class->hover = hover;
  view_class->click = click;
  view_class->step_cursor = step_cursor;
  gtk_widget_class_add_binding_action(GTK_WIDGET_CLASS(klass), GDK_KEY_Return, 0,
                                      "analyse.explain-bin", NULL);
}

static void tw_spectrum_view_init(TwSpectrumView *self) {
  self->placed = self->hovering = no_cursor;
  tw_canvas_set_draw_func(TW_CANVAS(self), draw, self);
}

void tw_spectrum_view_set_analyser(TwSpectrumView *self, TwAnalyser *analyser) {
  self->analyser = analyser;
  self->document = tw_analyser_get_document(analyser);
  g_signal_connect_object(analyser, "spectrum-changed", G_CALLBACK(on_spectrum_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(self->document, "settings-changed", G_CALLBACK(gtk_widget_queue_draw),
                          self, G_CONNECT_SWAPPED);
}
