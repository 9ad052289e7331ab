#include "ui/analyse/tw-measurement-view.h"

#include "plot/tw-bands-plot.h"
#include "plot/tw-response-plot.h"
#include "ui/analyse/tw-layer-legend.h"

#include <math.h>

#define NARROWEST_DB 1.0
#define CURSOR_STEP_PIXELS 4.0

struct _TwMeasurementView {
  TwPlotView parent;
  TwAnalyser *analyser;
  TwDocument *document;
  TwResults which;
  TwBandsLayer layers[TW_MAX_LAYERS];
  double x, y; /* of the cursor, in pixels; NAN if there is none */
};

G_DEFINE_FINAL_TYPE(TwMeasurementView, tw_measurement_view, TW_TYPE_PLOT_VIEW)

/* All that drawing and pointing need. Of the two plots, one at most has something to show. */
typedef struct {
  TwBandsPlot bands;
  TwResponsePlot response;
  TwTheme theme;
  TwRect bounds;
} Scene;

static gboolean get_scene(TwMeasurementView *self, Scene *scene) {
  const TwFindings *findings = tw_analyser_get_measurement(self->analyser, self->which, NULL);
  TwView view = tw_document_get_settings(self->document)->view;
  *scene = (Scene){.bands = {.layers = self->layers, .view = view},
                   .response = {.response = findings ? findings->response : NULL, .view = view},
                   .theme = tw_canvas_get_theme(TW_CANVAS(self)),
                   .bounds = tw_canvas_get_bounds(TW_CANVAS(self))};
  TwLayerResult layers[TW_MAX_LAYERS];
  if (self->which == TW_RESULT_BANDS)
    scene->bands.n_layers = tw_analyser_list_layers(self->analyser, TW_RESULT_BANDS, layers);
  for (int i = 0; i < scene->bands.n_layers; i++)
    self->layers[i] = (TwBandsLayer){.bands = layers[i].findings->bands,
                                     .gain_db = layers[i].gain_db,
                                     .is_hidden = layers[i].is_hidden};
  return findings != NULL;
}

static TwChart get_main_chart(const Scene *scene) {
  return scene->response.response
             ? tw_response_plot_get_chart(&scene->response, &scene->theme, scene->bounds,
                                          TW_RESPONSE_GAIN)
             : tw_bands_plot_get_chart(&scene->bands, &scene->theme, scene->bounds);
}

static gboolean get_chart(TwPlotView *view, double y, TwChart *chart) {
  Scene scene;
  if (!get_scene(TW_MEASUREMENT_VIEW(view), &scene))
    return FALSE;
  *chart = get_main_chart(&scene);
  return TRUE;
}

static gboolean find_band(TwMeasurementView *self, const Scene *scene, TwBandsHit *hit) {
  return scene->bands.n_layers > 0 && !isnan(self->x) &&
         tw_bands_plot_find(&scene->bands, &scene->theme, scene->bounds, self->x, self->y, hit);
}

static gboolean is_on_response(TwMeasurementView *self, const Scene *scene) {
  if (!scene->response.response)
    return FALSE;
  TwRect area = get_main_chart(scene).area;
  return tw_rect_contains(area, self->x, area.y);
}

static char *describe_cursor(TwMeasurementView *self) {
  Scene scene;
  TwBandsHit hit;
  get_scene(self, &scene);
  if (find_band(self, &scene, &hit))
    return tw_bands_plot_describe_hit(&scene.bands, &hit);
  if (!is_on_response(self, &scene))
    return g_strdup("");
  TwChart chart = get_main_chart(&scene);
  return tw_response_plot_describe_point(&scene.response, tw_chart_value_at_x(&chart, self->x));
}

static void refresh(TwMeasurementView *self) {
  if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
    return;
  g_autofree char *readout = describe_cursor(self);
  tw_plot_view_set_readout(TW_PLOT_VIEW(self), readout);
  tw_canvas_set_description(TW_CANVAS(self), readout);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void hover(TwPlotView *view, double x, double y) {
  TwMeasurementView *self = TW_MEASUREMENT_VIEW(view);
  self->x = x;
  self->y = y;
  refresh(self);
}

static TwLegendHit find_in_legend(TwMeasurementView *self, double x, double y) {
  Scene scene;
  TwLegendHit hit = {.layer = -1};
  if (get_scene(self, &scene) && scene.bands.n_layers > 0)
    hit.layer = tw_bands_plot_find_in_legend(&scene.bands, &scene.theme, scene.bounds, x, y).layer;
  return hit; /* a tag here is a total, and no button of its own */
}

static gboolean on_query_tooltip(TwMeasurementView *self, int x, int y, gboolean is_keyboard,
                                 GtkTooltip *tooltip) {
  return tw_layer_legend_explain(self->analyser, self->which, find_in_legend(self, x, y), tooltip);
}

static void click(TwPlotView *view, double x, double y, int n_presses) {
  TwMeasurementView *self = TW_MEASUREMENT_VIEW(view);
  if (!tw_layer_legend_click(self->analyser, self->which, find_in_legend(self, x, y)))
    hover(view, x, y);
}

static void step_cursor(TwPlotView *view, int direction) {
  TwMeasurementView *self = TW_MEASUREMENT_VIEW(view);
  Scene scene;
  TwBandsHit hit;
  get_scene(self, &scene);
  TwRect area = get_main_chart(&scene).area;
  double x = isnan(self->x) ? area.x + area.width / 2 : self->x + direction * CURSOR_STEP_PIXELS;
  if (find_band(self, &scene, &hit))
    x = hit.column.x + (0.5 + direction) * hit.column.width;
  hover(view, CLAMP(x, area.x, area.x + area.width), isnan(self->y) ? area.y : self->y);
}

static void move(TwPlotView *view, const TwChart *chart, GtkOrientation orientation, double zoom,
                 double anchor, double shift) {
  TwMeasurementView *self = TW_MEASUREMENT_VIEW(view);
  Scene scene;
  get_scene(self, &scene);
  TwView moved = scene.bands.view;
  if (orientation == GTK_ORIENTATION_HORIZONTAL) {
    TwAxis axis = chart->x;
    TwAxisLimits limits = scene.response.response ? tw_response_plot_get_limits(&scene.response)
                                                  : tw_bands_plot_get_limits(&scene.bands);
    tw_axis_move(&axis, zoom, anchor, shift, limits);
    moved.min_frequency = axis.min > limits.min ? axis.min : 0;
    moved.max_frequency = axis.max < limits.max ? axis.max : 0;
  } else if (self->which == TW_RESULT_BANDS) {
    TwAxis axis = chart->y;
    tw_axis_move(&axis, zoom, anchor, shift,
                 (TwAxisLimits){TW_SILENCE_DB, -TW_SILENCE_DB, NARROWEST_DB});
    moved.min_level = round(axis.min * 100) / 100;
    moved.max_level = round(axis.max * 100) / 100;
  }
  tw_document_set_view(self->document, &moved);
}

static void reset(TwPlotView *view) {
  TwDocument *document = TW_MEASUREMENT_VIEW(view)->document;
  TwView whole = tw_document_get_settings(document)->view;
  whole.min_frequency = whole.max_frequency = 0;
  whole.min_level = whole.max_level = NAN;
  tw_document_set_view(document, &whole);
}

static void draw(cairo_t *cr, const TwTheme *theme, TwRect bounds, gpointer data) {
  TwMeasurementView *self = data;
  Scene scene;
  TwBandsHit hit;
  if (!get_scene(self, &scene))
    return;
  if (scene.response.response)
    tw_response_plot_draw(cr, theme, bounds, &scene.response);
  else
    tw_bands_plot_draw(cr, theme, bounds, &scene.bands);

  if (find_band(self, &scene, &hit)) {
    tw_rect_trace(cr, hit.column);
    tw_set_color(cr, theme->foreground, 0.1);
  } else if (is_on_response(self, &scene)) {
    for (TwResponsePanel panel = 0; panel < TW_N_RESPONSE_PANELS; panel++) {
      TwRect area = tw_response_plot_get_chart(&scene.response, theme, bounds, panel).area;
      cairo_rectangle(cr, floor(self->x), area.y, 1, area.height);
    }
    tw_set_color(cr, theme->foreground, 0.45);
  }
  cairo_fill(cr);
}

static void update_wanted(TwMeasurementView *self) {
  TwResults others = tw_analyser_get_wanted(self->analyser) & ~self->which;
  self->x = self->y = NAN;
  tw_analyser_set_wanted(self->analyser,
                         others | (gtk_widget_get_mapped(GTK_WIDGET(self)) ? self->which : 0));
}

static void tw_measurement_view_class_init(TwMeasurementViewClass *klass) {
  TwPlotViewClass *view_class = TW_PLOT_VIEW_CLASS(klass);
  view_class->get_chart = get_chart;
  view_class->move = move;
  view_class->reset = reset;
  view_class->hover = hover;
  view_class->click = click;
  view_class->step_cursor = step_cursor;
}

static void tw_measurement_view_init(TwMeasurementView *self) {
  self->x = self->y = NAN;
  tw_canvas_set_draw_func(TW_CANVAS(self), draw, self);
  gtk_widget_set_has_tooltip(GTK_WIDGET(self), TRUE);
  g_signal_connect(self, "query-tooltip", G_CALLBACK(on_query_tooltip), NULL);
}

void tw_measurement_view_set_analyser(TwMeasurementView *self, TwAnalyser *analyser,
                                      TwResults which) {
  self->analyser = analyser;
  self->document = tw_analyser_get_document(analyser);
  self->which = which;
  g_signal_connect_after(self, "map", G_CALLBACK(update_wanted), NULL);
  g_signal_connect_after(self, "unmap", G_CALLBACK(update_wanted), NULL);
  g_signal_connect_object(analyser, "measurement-changed", G_CALLBACK(refresh), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(self->document, "settings-changed", G_CALLBACK(refresh), self,
                          G_CONNECT_SWAPPED);
}
