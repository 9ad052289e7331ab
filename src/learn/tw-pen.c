#include "learn/tw-pen.h"

#include "learn/tw-phrase.h"

/* Cairo's time for a stroke grows with the distance that it climbs and falls. Past this many
 * pixels, a curve is a blur anyway, and is filled as a column for each pixel. */
#define LONGEST_STROKED_CLIMB 12000
#define SHORTEST_SEGMENT 2.0
#define SEGMENTS_PER_PIECE 16

TwRect tw_rect_cut_top(TwRect *rect, double height) {
  TwRect strip = {rect->x, rect->y, rect->width, height};
  rect->y += height;
  rect->height -= height;
  return strip;
}

TwRect tw_rect_cut_bottom(TwRect *rect, double height) {
  rect->height -= height;
  return (TwRect){rect->x, rect->y + rect->height, rect->width, height};
}

TwRect tw_rect_cut_left(TwRect *rect, double width) {
  TwRect strip = {rect->x, rect->y, width, rect->height};
  rect->x += width;
  rect->width -= width;
  return strip;
}

TwRect tw_rect_cut_right(TwRect *rect, double width) {
  rect->width -= width;
  return (TwRect){rect->x + rect->width, rect->y, width, rect->height};
}

TwAxis tw_axis_around_zero(double reach, TwTickStyle style) {
  return (TwAxis){reach > 0 ? -reach : -1, reach > 0 ? reach : 1, .style = style};
}

TwChart tw_chart_fit_headed(const TwTheme *theme, TwRect bounds, TwAxis x, TwAxis y) {
  tw_rect_cut_top(&bounds, (TW_LINE_HEIGHT - 0.2) * theme->font_size);
  return tw_chart_fit(theme, bounds, x, y);
}

TwChart tw_chart_fit_plane(const TwTheme *theme, TwRect bounds, double reach) {
  TwAxis axis = tw_axis_around_zero(reach, TW_TICKS_NONE);
  TwChart plane = tw_chart_fit_headed(theme, bounds, axis, axis);
  double side = MIN(plane.area.width, plane.area.height);
  plane.area.x += round((plane.area.width - side) / 2);
  plane.area.width = plane.area.height = side;
  return plane;
}

double complex tw_chart_plane_point(const TwChart *plane, double complex z) {
  return tw_chart_point(plane, creal(z), cimag(z));
}

gboolean tw_chart_pick_x(const TwTheme *theme, const TwChart *chart, const TwPointer *pointer,
                         double *x) {
  if (!tw_rect_contains(chart->area, pointer->start_x, pointer->start_y))
    return FALSE;
  *x = CLAMP(tw_chart_value_at_x(chart, pointer->x), chart->x.min, chart->x.max);
  if (fabs(tw_chart_x(chart, round(*x)) - pointer->x) < 0.25 * theme->font_size)
    *x = round(*x);
  return TRUE;
}

TwColor tw_pen_fade(const TwPen *pen, TwColor color, double strength) {
  return tw_color_mix(pen->theme->background, color, strength);
}

void tw_pen_stroke(const TwPen *pen, TwColor color, double width) {
  tw_set_color(pen->cr, color, 1);
  cairo_set_line_width(pen->cr, MAX(1, width * pen->em));
  cairo_stroke(pen->cr);
}

void tw_pen_line(const TwPen *pen, double complex from, double complex to, TwColor color,
                 double width) {
  double pixels = MAX(1, round(width * pen->em));
  double left = MIN(creal(from), creal(to)), top = MIN(cimag(from), cimag(to));
  if (creal(from) == creal(to))
    tw_pen_fill(pen, (TwRect){left - pixels / 2, top, pixels, cabs(to - from)}, color);
  else if (cimag(from) == cimag(to))
    tw_pen_fill(pen, (TwRect){left, top - pixels / 2, cabs(to - from), pixels}, color);
  else {
    cairo_move_to(pen->cr, creal(from), cimag(from));
    cairo_line_to(pen->cr, creal(to), cimag(to));
    tw_pen_stroke(pen, color, width);
  }
}

void tw_pen_dashes(const TwPen *pen, double complex from, double complex to, TwColor color,
                   double width) {
  double length = cabs(to - from), dash = 0.4 * pen->em;
  for (int i = 0; 2 * i * dash < length; i++)
    tw_pen_line(pen, from + (to - from) * 2 * i * dash / length,
                from + (to - from) * MIN(1, (2 * i + 1.2) * dash / length), color, width);
}

void tw_pen_arrow(const TwPen *pen, double complex from, double complex to, TwColor color,
                  double width) {
  double length = cabs(to - from);
  if (length < 1)
    return;
  double complex head = (to - from) / length * MIN((0.35 + 2 * width) * pen->em, length / 2);
  tw_pen_line(pen, from, to - 0.8 * head, color, width);
  cairo_move_to(pen->cr, creal(to), cimag(to));
  for (int side = -1; side <= 1; side += 2) {
    double complex barb = to - head * (1 + 0.45 * I * side);
    cairo_line_to(pen->cr, creal(barb), cimag(barb));
  }
  cairo_fill(pen->cr);
}

void tw_pen_dot(const TwPen *pen, double complex centre, TwColor color, double radius) {
  tw_set_color(pen->cr, color, 1);
  cairo_arc(pen->cr, creal(centre), cimag(centre), radius * pen->em, 0, 2 * G_PI);
  cairo_fill(pen->cr);
}

void tw_pen_hollow_dot(const TwPen *pen, double complex centre, TwColor color, double radius) {
  tw_pen_dot(pen, centre, color, radius);
  tw_pen_dot(pen, centre, pen->theme->background, radius - MIN(TW_MEDIUM, radius / 2));
}

void tw_pen_circle(const TwPen *pen, double complex centre, double pixels, TwColor color) {
  cairo_arc(pen->cr, creal(centre), cimag(centre), pixels, 0, 2 * G_PI);
  tw_pen_stroke(pen, color, TW_THIN);
}

/* On whole pixels, which is both sharp and quick. */
void tw_pen_fill(const TwPen *pen, TwRect rect, TwColor color) {
  double left = round(rect.x), top = round(rect.y);
  tw_set_color(pen->cr, color, 1);
  cairo_rectangle(pen->cr, left, top, round(rect.x + rect.width) - left,
                  round(rect.y + rect.height) - top);
  cairo_fill(pen->cr);
}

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

/* Three labels, which fit however low the chart is: zero, and a round number on either side. */
static void draw_signed_labels(const TwPen *pen, const TwChart *chart) {
  double decade = pow(10, floor(log10(chart->y.max))), leading = chart->y.max / decade;
  double value = decade * (leading >= 5 ? 5 : leading >= 2 ? 2 : 1);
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

void tw_pen_stem(const TwPen *pen, const TwChart *chart, double x, double y, TwStemStyle style) {
  double room = style.spacing * chart->area.width / (chart->x.max - chart->x.min) / pen->em;
  double complex foot = tw_chart_point(chart, x, is_signed(chart) ? 0 : chart->y.min);
  double complex head = tw_chart_point(chart, x, CLAMP(y, chart->y.min, chart->y.max));
  tw_pen_line(pen, foot, head, style.color, CLAMP(room / 5, TW_THIN, TW_MEDIUM));
  if (room > 0.4)
    (style.is_hollow ? tw_pen_hollow_dot : tw_pen_dot)(pen, head, style.color,
                                                       MIN(0.36 * room, 0.32));
}

TwPenCurve tw_curve_begin(const TwChart *chart) {
  return (TwPenCurve){chart, g_array_new(FALSE, FALSE, sizeof(double complex))};
}

void tw_curve_add(TwPenCurve *curve, double x, double y) {
  const TwChart *chart = curve->chart;
  double complex point = tw_chart_point(chart, x, CLAMP(y, chart->y.min, chart->y.max));
  GArray *points = curve->points;
  /* The last point is provisional until it is far enough from the one before. */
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
  double climb = 0;
  for (size_t i = 1; i < array->len; i++)
    climb += fabs(cimag(points[i] - points[i - 1]));
  (climb > LONGEST_STROKED_CLIMB ? fill_columns : stroke_points)(pen, points, array->len, color,
                                                                 width);
}

void tw_pen_plot(const TwPen *pen, const TwChart *chart, const double *values, size_t count,
                 double first, double step, TwColor color, double width) {
  TwPenCurve curve = tw_curve_begin(chart);
  for (size_t i = 0; i < count; i++)
    tw_curve_add(&curve, first + i * step, values[i]);
  tw_curve_finish(&curve, pen, color, width);
}
