#include "learn/tw-pen-chart.h"

#include <glib/gi18n.h>

/* Cairo's time for a stroke grows with the vertical distance that it covers. A curve that covers
 * more than this is a blur anyway, so it is filled as one column for each pixel instead. */
#define MAX_STROKED_VERTICAL_PIXELS 12000
#define SHORTEST_SEGMENT 2.0
#define SEGMENTS_PER_PIECE 16

void tw_pen_marker(const TwPen *pen, const TwChart *chart, double x, TwColor color,
                   const char *label) {
  if (x < chart->x.min || x > chart->x.max)
    return;
  double complex top = tw_chart_point(chart, x, chart->y.max);
  tw_pen_dashes(pen, top, top + I * chart->area.height, color, TW_THIN);
  gboolean reads_left = tw_axis_to_fraction(&chart->x, x) > 0.8;
  TwTextStyle style = {.color = &color, .align_x = reads_left, .scale = 0.9, .has_halo = TRUE};
  if (label)
    tw_text_draw(pen->cr, pen->theme, &style, creal(top) + (reads_left ? -0.4 : 0.4) * pen->em,
                 cimag(top) + 0.15 * pen->em, label);
}

static gboolean is_signed(const TwChart *chart) {
  return chart->y.min == -chart->y.max;
}

/* Three labels, which fit however low the chart is: zero, and a round number on either side. An
 * axis that ends at a whole number, such as 180, shows that. */
static void draw_signed_labels(const TwPen *pen, const TwChart *chart) {
  double decade = pow(10, floor(log10(chart->y.max))), leading = chart->y.max / decade;
  double rounded = decade * (leading >= 5 ? 5 : leading >= 2 ? 2 : 1);
  double value = chart->y.max == round(chart->y.max) ? chart->y.max : rounded;
  gboolean has_room = tw_chart_y(chart, 0) - tw_chart_y(chart, value) > 0.95 * pen->em;
  for (int sign = -1; sign <= 1; sign++)
    if (sign || has_room)
      tw_pen_label(pen, tw_chart_point(chart, chart->x.min, sign * value) - 0.4 * pen->em, 1,
                   pen->theme->dim, "%g", sign * value);
}

void tw_pen_frame(const TwPen *pen, const TwChart *chart) {
  TwChart rest = *chart;
  if (is_signed(chart)) {
    tw_pen_line(pen, tw_chart_point(chart, chart->x.min, 0), tw_chart_point(chart, chart->x.max, 0),
                tw_pen_fade(pen, pen->theme->dim, 0.45), 0);
    if (chart->y.style != TW_TICKS_NONE)
      draw_signed_labels(pen, chart);
    rest.y.style = TW_TICKS_NONE;
  }
  tw_chart_draw_axes(pen->cr, pen->theme, &rest);
}

void tw_pen_name_plane_axes(const TwPen *pen, const TwChart *plane) {
  double complex right = tw_chart_point(plane, plane->x.max, 0),
                 top = tw_chart_point(plane, 0, plane->y.max);
  /* Translators: the axis of real parts. */
  tw_pen_label(pen, right + 0.9 * I * pen->em, 1, pen->theme->hues[TW_COSINE_HUE], "%s", _("Re"));
  /* Translators: the axis of imaginary parts. */
  tw_pen_label(pen, top + (0.6 + 0.6 * I) * pen->em, 0, pen->theme->hues[TW_SINE_HUE], "%s",
               _("Im"));
}

void tw_pen_stem(const TwPen *pen, const TwChart *chart, double x, double y, TwStemStyle style) {
  double room = style.spacing * chart->area.width / (chart->x.max - chart->x.min) / pen->em;
  double complex foot = tw_chart_point(chart, x, is_signed(chart) ? 0 : chart->y.min);
  double complex head = tw_chart_point(chart, x, CLAMP(y, chart->y.min, chart->y.max));
  tw_pen_line(pen, foot, head, style.color, CLAMP(room / 5, TW_THIN, TW_MEDIUM));
  double radius = MIN(0.36 * room, 0.32);
  if (room > 0.4 && style.is_hollow)
    tw_pen_hollow_dot(pen, head, style.color, radius);
  else if (room > 0.4)
    tw_pen_dot(pen, head, style.color, radius);
}

TwPenCurve tw_curve_begin(const TwChart *chart) {
  return (TwPenCurve){chart, g_array_new(FALSE, FALSE, sizeof(double complex))};
}

void tw_curve_add(TwPenCurve *curve, double x, double y) {
  const TwChart *chart = curve->chart;
  double complex point = tw_chart_point(chart, x, CLAMP(y, chart->y.min, chart->y.max));
  GArray *points = curve->points;
  /* Drop the last point if it is too close to the one before it to be seen. */
  const double complex *end =
      points->len > 1 ? &g_array_index(points, double complex, points->len) : NULL;
  if (end && tw_squared_magnitude(end[-1] - end[-2]) < SHORTEST_SEGMENT * SHORTEST_SEGMENT)
    g_array_set_size(points, points->len - 1);
  g_array_append_vals(points, &point, 1);
}

static void fill_columns(const TwPen *pen, const double complex *points, size_t count,
                         TwColor color, double width) {
  double thickness = MAX(1, round(width * pen->em));
  double column = floor(creal(points[0])), low = cimag(points[0]), high = low;
  for (size_t i = 1; i < count; i++) {
    double complex from = points[i - 1], to = points[i];
    while (column + 1 <= creal(to)) {
      double exit = cimag(from) + cimag(to - from) * (column + 1 - creal(from)) / creal(to - from);
      double top = MIN(low, exit) - thickness / 2, bottom = MAX(high, exit) + thickness / 2;
      cairo_rectangle(pen->cr, column++, round(top), 1, round(bottom) - round(top));
      low = high = exit;
    }
    low = MIN(low, cimag(to));
    high = MAX(high, cimag(to));
  }
  tw_set_color(pen->cr, color, 1);
  cairo_fill(pen->cr);
}

/* In short pieces, which Cairo strokes twice as fast as one long path. They overlap by a segment.
 */
static void stroke_points(const TwPen *pen, const double complex *points, size_t count,
                          TwColor color, double width) {
  cairo_set_line_join(pen->cr, CAIRO_LINE_JOIN_BEVEL);
  for (size_t first = 0; first + 1 < count; first += SEGMENTS_PER_PIECE) {
    for (size_t i = first; i < MIN(first + SEGMENTS_PER_PIECE + 2, count); i++)
      cairo_line_to(pen->cr, creal(points[i]), cimag(points[i]));
    tw_pen_stroke(pen, color, width);
  }
}

void tw_curve_finish(TwPenCurve *curve, const TwPen *pen, TwColor color, double width) {
  g_autoptr(GArray) array = g_steal_pointer(&curve->points);
  const double complex *points = (gpointer)array->data;
  double vertical_pixels = 0;
  for (size_t i = 1; i < array->len; i++)
    vertical_pixels += fabs(cimag(points[i] - points[i - 1]));
  if (vertical_pixels > MAX_STROKED_VERTICAL_PIXELS)
    fill_columns(pen, points, array->len, color, width);
  else
    stroke_points(pen, points, array->len, color, width);
}

void tw_pen_plot(const TwPen *pen, const TwChart *chart, const double *values, size_t count,
                 double first, double step, TwColor color, double width) {
  TwPenCurve curve = tw_curve_begin(chart);
  for (size_t i = 0; i < count; i++)
    tw_curve_add(&curve, first + i * step, values[i]);
  tw_curve_finish(&curve, pen, color, width);
}
