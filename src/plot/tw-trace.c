#include "plot/tw-trace.h"

#include <math.h>

#define LINE_WIDTH 1.3
#define DOT_SPACING 10.0 /* pixels between bins at which each gets its dot */

static void add_bin(GArray *points, const TwCurve *curve, int trace, gssize bin) {
  if (bin < 0 || (size_t)bin >= curve->spectrum->n_bins)
    return;
  TwTracePoint point = {bin * tw_origin_get_bin_width(&curve->spectrum->origin),
                        tw_curve_get(curve, trace, bin)};
  g_array_append_val(points, point);
}

GArray *tw_trace_sample(const TwChart *chart, const TwCurve *curve, int trace) {
  GArray *points = g_array_new(FALSE, FALSE, sizeof(TwTracePoint));
  double bin_width = tw_origin_get_bin_width(&curve->spectrum->origin), low = chart->x.min;
  gssize before = (gssize)ceil(low / bin_width) - 1;
  if (before > 0 || !chart->x.is_log) /* a log axis has no place for DC */
    add_bin(points, curve, trace, before);
  for (int column = 1; column <= chart->area.width; column++) {
    double high = tw_axis_from_fraction(&chart->x, column / chart->area.width);
    add_bin(points, curve, trace, tw_curve_find_highest(curve, trace, low, high));
    low = high;
  }
  add_bin(points, curve, trace, (gssize)ceil(low / bin_width));
  return points;
}

static gboolean share_column(const TwChart *chart, TwTracePoint a, TwTracePoint b) {
  return floor(tw_chart_x(chart, a.frequency)) == floor(tw_chart_x(chart, b.frequency));
}

GArray *tw_trace_subtract(const TwChart *chart, const GArray *minuend, const GArray *subtrahend) {
  GArray *points = g_array_new(FALSE, FALSE, sizeof(TwTracePoint));
  const TwTracePoint *other = (TwTracePoint *)subtrahend->data;
  for (guint i = 0, j = 1; i < minuend->len && j < subtrahend->len; i++) {
    TwTracePoint point = g_array_index(minuend, TwTracePoint, i);
    while (j + 1 < subtrahend->len && other[j].frequency < point.frequency)
      j++;
    double share =
        (point.frequency - other[j - 1].frequency) / (other[j].frequency - other[j - 1].frequency);
    if (share < 0 || share > 1)
      continue;
    /* Two traces can be highest at different bins of one column. A line to the next column would
     * then cut across a peak, and show a difference that is not there. */
    if (share < 1 && share_column(chart, point, other[j - 1]))
      share = 0;
    else if (share > 0 && share_column(chart, point, other[j]))
      share = 1;
    point.level -= other[j - 1].level + share * (other[j].level - other[j - 1].level);
    g_array_append_val(points, point);
  }
  return points;
}

double tw_trace_find_largest_difference(const GArray *minuend, const GArray *difference,
                                        double floor_level) {
  const TwTracePoint *own = (TwTracePoint *)minuend->data;
  double largest = 0;
  for (guint i = 0, j = 0; i < difference->len; i++) {
    TwTracePoint point = g_array_index(difference, TwTracePoint, i);
    while (own[j].frequency < point.frequency)
      j++;
    if (own[j].level - MAX(point.level, 0) > floor_level)
      largest = MAX(largest, fabs(point.level));
  }
  return largest;
}

static gboolean touches_next(const double *x, guint i) {
  return floor(x[i + 1]) - floor(x[i]) <= 1;
}

void tw_trace_draw(cairo_t *cr, const TwChart *chart, const GArray *points, TwColor color,
                   double alpha) {
  g_autofree double *x = g_new(double, points->len + 1);
  g_autofree double *y = g_new(double, points->len + 1);
  for (guint i = 0; i < points->len; i++) {
    x[i] = tw_chart_x(chart, g_array_index(points, TwTracePoint, i).frequency);
    y[i] = tw_chart_y(chart, g_array_index(points, TwTracePoint, i).level);
  }
  tw_chart_clip(cr, chart);
  tw_set_color(cr, color, alpha);

  /* Stroking a noisy line is slow, so points in neighbouring pixels get a filled column each, and
   * two columns meet halfway. In print those would show as steps. */
  gboolean is_print = tw_is_for_print(cr);
  for (guint i = 0; i < points->len && !is_print; i++) {
    double before = i > 0 && touches_next(x, i - 1) ? (y[i - 1] + y[i]) / 2 : y[i];
    double after = i + 1 < points->len && touches_next(x, i) ? (y[i] + y[i + 1]) / 2 : y[i];
    double top = MIN(y[i], MIN(before, after)), bottom = MAX(y[i], MAX(before, after));
    tw_chart_add_column(cr, i, floor(x[i]), top - LINE_WIDTH / 2, bottom + LINE_WIDTH / 2);
  }
  cairo_fill(cr);
  for (guint i = 1; i < points->len; i++)
    if (is_print || !touches_next(x, i - 1)) {
      cairo_move_to(cr, x[i - 1], y[i - 1]);
      cairo_line_to(cr, x[i], y[i]);
    }
  cairo_set_line_width(cr, LINE_WIDTH);
  cairo_set_line_cap(cr, is_print ? CAIRO_LINE_CAP_ROUND : CAIRO_LINE_CAP_SQUARE);
  cairo_stroke(cr);

  for (guint i = 0; i < points->len; i++)
    if (points->len == 1 || (i ? x[i] - x[i - 1] : x[1] - x[0]) >= DOT_SPACING) {
      cairo_arc(cr, x[i], y[i], 2.2, 0, 2 * G_PI);
      cairo_fill(cr);
    }
  cairo_restore(cr);
}
