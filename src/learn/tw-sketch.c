#include "learn/tw-sketch.h"

#include "learn/tw-pen-chart.h"

#include <glib/gi18n.h>
#include <pango/pango.h>

void tw_sketch_free(gpointer data) {
  TwSketch *sketch = data;
  for (TwPanel *panel = sketch->panels; panel < sketch->panels + sketch->n_panels; panel++) {
    for (int i = 0; i < panel->n_series; i++)
      g_array_unref(panel->series[i].points);
    g_free(panel->levels);
    g_free(panel->pixels);
    g_free(panel->result);
  }
  g_free(sketch->summary);
  g_free(sketch);
}

TwPanel *tw_sketch_append_panel(TwSketch *sketch, const TwPanel *panel) {
  g_assert(sketch->n_panels < TW_SKETCH_MAX_PANELS);
  sketch->panels[sketch->n_panels] = *panel;
  return &sketch->panels[sketch->n_panels++];
}

TwSeries *tw_panel_append_series(TwPanel *panel, const TwSeries *series) {
  g_assert(panel->n_series < TW_PANEL_MAX_SERIES);
  TwSeries *added = &panel->series[panel->n_series++];
  *added = *series;
  added->points = g_array_new(FALSE, FALSE, sizeof(double complex));
  return added;
}

void tw_series_add(TwSeries *series, double x, double y) {
  double complex point = x + I * y;
  g_array_append_vals(series->points, &point, 1);
}

void tw_series_join(TwSeries *series, double complex from, double complex to) {
  g_array_append_vals(series->points, ((double complex[]){from, to}), 2);
}

TwAxis tw_axis_of_samples(int count) {
  return (TwAxis){.min = -0.7, .max = count - 0.3, .style = TW_TICKS_WHOLE, .title = _("Sample n")};
}

TwAxis tw_axis_of_bins(int count) {
  return (TwAxis){.min = -0.7, .max = count - 0.3, .style = TW_TICKS_WHOLE, .title = _("Bin k")};
}

typedef struct {
  TwRect formula;
  TwChart charts[TW_SKETCH_MAX_PANELS];
} Layout;

/* Charts with the same x axis must line up, whether or not their y axes have titles. */
static void align_charts(Layout *layout, const TwSketch *sketch) {
  double left = 0;
  for (int i = 0; i < sketch->n_panels; i++)
    if (!sketch->panels[i].plane_limit)
      left = MAX(left, layout->charts[i].area.x);
  for (int i = 0; i < sketch->n_panels; i++) {
    TwRect *area = &layout->charts[i].area;
    if (!sketch->panels[i].plane_limit && area->width > left - area->x)
      tw_rect_cut_left(area, left - area->x);
  }
}

/* The panels that have appeared share all the room. */
static Layout lay_out(const TwTheme *theme, TwRect bounds, const TwSketch *sketch, int idea) {
  Layout layout = {0};
  tw_rect_cut_summary(&bounds, theme);
  layout.formula = tw_rect_cut_top(&bounds, (sketch->formula ? 3 : 0.5) * theme->font_size);
  int n_rows = 0;
  for (int i = 0; i < sketch->n_panels; i++)
    if (!sketch->panels[i].plane_limit && tw_idea_is_reached(idea, sketch->panels[i].idea))
      n_rows += 1 + sketch->panels[i].is_tall;
  for (int i = 0; i < sketch->n_panels; i++)
    if (sketch->panels[i].plane_limit && tw_idea_is_reached(idea, sketch->panels[i].idea)) {
      TwRect side = tw_rect_cut_left(&bounds, (n_rows ? 0.42 : 1) * bounds.width);
      tw_rect_cut_left(&side, 0.6 * theme->font_size);
      tw_rect_cut_top(&side, MAX(side.height - side.width - 2 * theme->font_size, 0) / 2);
      layout.charts[i] = tw_chart_fit_plane(theme, side, sketch->panels[i].plane_limit);
    }
  double height = bounds.height / MAX(n_rows, 1);
  for (int i = 0; i < sketch->n_panels; i++) {
    const TwPanel *panel = &sketch->panels[i];
    if (!panel->plane_limit && tw_idea_is_reached(idea, panel->idea))
      layout.charts[i] = tw_chart_fit_with_heading(
          theme, tw_rect_cut_top(&bounds, (1 + panel->is_tall) * height), panel->x, panel->y);
  }
  align_charts(&layout, sketch);
  return layout;
}

static TwColor color_of(const TwPen *pen, const TwSeries *series) {
  return series->is_grey ? pen->theme->dim : pen->theme->hues[series->hue];
}

static void draw_mark(const TwPen *pen, const TwChart *chart, const TwSeries *series, size_t index,
                      TwColor color) {
  double complex value = tw_series_get(series, index), point = tw_chart_plane_point(chart, value);
  double complex before = tw_chart_plane_point(chart, tw_series_get(series, index - index % 2));
  double bar = 0.8 * (tw_chart_x(chart, 1) - tw_chart_x(chart, 0));
  if (series->mark == TW_MARK_STEMS)
    tw_pen_stem(pen, chart, creal(value) + series->nudge, cimag(value),
                (TwStemStyle){.color = color,
                              .spacing = series->spacing ?: 1,
                              .is_hollow = series->is_hollow});
  else if (series->mark == TW_MARK_DOTS && series->is_hollow)
    tw_pen_hollow_dot(pen, point, color, 0.45);
  else if (series->mark == TW_MARK_DOTS)
    tw_pen_dot(pen, point, color, 0.3);
  else if (series->mark == TW_MARK_BARS)
    tw_pen_fill(
        pen,
        (TwRect){creal(point) - bar / 2, cimag(point), bar, tw_chart_y(chart, 0) - cimag(point)},
        color);
  else if (series->mark == TW_MARK_BANDS)
    tw_pen_fill(pen,
                (TwRect){creal(point) - bar / 2, chart->area.y + 1, bar, chart->area.height - 2},
                tw_pen_fade(pen, color, 0.22));
  else if (series->mark == TW_MARK_MARKER)
    tw_pen_marker(pen, chart, creal(value), color, NULL);
  else if (series->mark == TW_MARK_ARROWS && index % 2)
    tw_pen_arrow(pen, before, point, color, TW_THICK);
  else if (series->mark == TW_MARK_LINES && index % 2)
    tw_pen_line(pen, before, point, color, series->is_faint ? TW_THIN : TW_THICK);
}

static void draw_series(const TwPen *pen, const TwChart *chart, const TwSeries *series) {
  TwColor color = tw_pen_fade(pen, color_of(pen, series), series->is_faint ? 0.55 : 1);
  TwPenCurve curve = tw_curve_begin(chart);
  for (size_t i = 0; i < series->points->len; i++)
    if (series->mark == TW_MARK_CURVE)
      tw_curve_add(&curve, creal(tw_series_get(series, i)), cimag(tw_series_get(series, i)));
    else
      draw_mark(pen, chart, series, i, color);
  tw_curve_finish(&curve, pen, color, series->is_faint ? TW_THIN : TW_MEDIUM);
}

static void draw_image(cairo_t *cr, TwRect area, const TwPanel *panel) {
  if (area.width < 1 || area.height < 1)
    return;
  cairo_surface_t *image = cairo_image_surface_create_for_data(
      (guchar *)panel->pixels, CAIRO_FORMAT_RGB24, panel->columns, panel->rows,
      panel->columns * (int)sizeof *panel->pixels);
  cairo_save(cr);
  cairo_translate(cr, area.x, area.y);
  cairo_scale(cr, area.width / panel->columns, area.height / panel->rows);
  cairo_set_source_surface(cr, image, 0, 0);
  cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_NEAREST);
  cairo_paint(cr);
  cairo_restore(cr);
  cairo_surface_destroy(image);
}

static void draw_plane(const TwPen *pen, const TwChart *plane, gboolean names_axes) {
  double limit = plane->x.max;
  TwColor line = tw_pen_fade(pen, pen->theme->dim, 0.5);
  double complex right = tw_chart_point(plane, limit, 0), top = tw_chart_point(plane, 0, limit);
  tw_pen_circle(pen, tw_chart_plane_point(plane, 0), plane->area.width / 2 / TW_PLANE_MARGIN, line);
  tw_pen_arrow(pen, tw_chart_point(plane, -limit, 0), right, line, TW_THIN);
  tw_pen_arrow(pen, tw_chart_point(plane, 0, -limit), top, line, TW_THIN);
  if (names_axes)
    tw_pen_name_plane_axes(pen, plane);
}

static void draw_panel(const TwPen *pen, const TwChart *chart, const TwPanel *panel,
                       const TwSceneContext *context) {
  int idea = context->idea;
  if (panel->pixels)
    draw_image(pen->cr, chart->area, panel);
  if (panel->plane_limit)
    draw_plane(pen, chart, tw_idea_is_reached(idea, panel->names_idea));
  else
    tw_pen_frame(pen, chart);
  TwTextPart legend[TW_PANEL_MAX_SERIES + 2] = {0}, *part = legend;
  for (const TwSeries *series = panel->series; series < panel->series + panel->n_series; series++) {
    if (!tw_idea_is_reached(idea, series->idea))
      continue;
    draw_series(pen, chart, series);
    if (series->label)
      *part++ = (TwTextPart){.color = color_of(pen, series), .markup = _(series->label)};
  }
  if (!context->hides_answers || panel->result_is_given)
    *part = (TwTextPart){.color = pen->theme->foreground, .markup = panel->result};
  tw_pen_heading(pen, chart, legend);
}

void tw_sketch_draw(cairo_t *cr, const TwTheme *theme, TwRect bounds,
                    const TwSceneContext *context) {
  const TwSketch *sketch = context->model;
  TwPen pen = tw_pen(cr, theme);
  Layout layout = lay_out(theme, bounds, sketch, context->idea);
  if (sketch->formula && tw_idea_is_reached(context->idea, sketch->formula_idea))
    tw_pen_write(&pen, layout.formula, 0.5, 1.5,
                 TW_TEXT_PARTS({theme->foreground, sketch->formula}));
  for (int i = 0; i < sketch->n_panels; i++)
    if (tw_idea_is_reached(context->idea, sketch->panels[i].idea))
      draw_panel(&pen, &layout.charts[i], &sketch->panels[i], context);
  tw_scene_draw_summary(cr, theme, bounds, context, tw_sketch_describe);
}

/* A series is named by its panel's number and its label. A marker, or one with no label, is only a
 * guide. */
static void tabulate_series(const TwSeries *series, int number, TwTable *table) {
  g_autofree char *label = NULL;
  if (!series->label || series->mark == TW_MARK_MARKER ||
      !pango_parse_markup(series->label, -1, 0, NULL, &label, NULL, NULL))
    return;
  gboolean has_dot = g_str_has_prefix(label, "● ") || g_str_has_prefix(label, "○ ");
  g_autofree char *name = g_strdup_printf("%d: %s", number, label + (has_dot ? strlen("● ") : 0));
  for (size_t n = 0; n < series->points->len; n++)
    tw_scene_add_point(table, name, creal(tw_series_get(series, n)),
                       cimag(tw_series_get(series, n)));
}

/* Each row of the picture is a series, named by its frequency. */
static void tabulate_levels(const TwPanel *panel, int number, TwTable *table) {
  for (int row = 0; row < panel->rows; row++) {
    char hertz[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(hertz, sizeof hertz, "%.9g",
                    tw_rounded(tw_axis_from_fraction(&panel->y, (row + 0.5) / panel->rows), 6));
    g_autofree char *name = g_strdup_printf("%d: dBFS at %s Hz", number, hertz);
    for (int column = 0; column < panel->columns; column++)
      tw_scene_add_point(table, name,
                         tw_axis_from_fraction(&panel->x, (column + 0.5) / panel->columns),
                         panel->levels[column * panel->rows + row]);
  }
}

void tw_sketch_tabulate(const TwSceneContext *context, TwTable *table) {
  const TwSketch *sketch = context->model;
  for (int i = 0; i < sketch->n_panels; i++) {
    for (int j = 0; j < sketch->panels[i].n_series; j++)
      tabulate_series(&sketch->panels[i].series[j], i + 1, table);
    tabulate_levels(&sketch->panels[i], i + 1, table);
  }
}

char *tw_sketch_describe(const TwSceneContext *context) {
  return g_strdup(((const TwSketch *)context->model)->summary);
}

gboolean tw_sketch_handle_pointer(const TwSceneContext *context, const TwTheme *theme,
                                  TwRect bounds, const TwPointer *pointer) {
  const TwSketch *sketch = context->model;
  Layout layout = lay_out(theme, bounds, sketch, context->idea);
  for (int i = 0; i < sketch->n_panels; i++) {
    const TwPanel *panel = &sketch->panels[i];
    const TwChart *chart = &layout.charts[i];
    double value = 0;
    if (!panel->dragged || !tw_idea_is_reached(context->idea, panel->idea) ||
        !tw_chart_pick_x(theme, chart, pointer, &value))
      continue;
    TwControl control = tw_control_adapt(panel->dragged, context);
    if (panel->plane_limit) {
      double complex z =
          tw_chart_value_at_x(chart, pointer->x) + I * tw_chart_value_at_y(chart, pointer->y);
      double turn = control.max - control.min;
      value = carg(z) / (2 * G_PI) * turn;
      value += value < control.min ? turn : 0;
      if (panel->stretched)
        tw_control_set(panel->stretched, context->state,
                       tw_rounded(cabs(z), panel->stretched->digits));
    }
    tw_control_set(&control, context->state, tw_rounded(value, control.digits));
    return TRUE;
  }
  return FALSE;
}
