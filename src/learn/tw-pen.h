#pragma once

#include "learn/tw-lesson-math.h"
#include "plot/tw-chart.h"

/* The marks that the lessons' figures are made of. A point is x + i·y, in pixels. Widths and radii
 * are in ems, so that a figure grows with its type. */

typedef struct {
  cairo_t *cr;
  const TwTheme *theme;
  double em;
} TwPen;

/* Where a drag began, and where it is now. */
typedef struct {
  double start_x, start_y, x, y;
  gboolean has_moved;
} TwPointer;

#define TW_THIN 0.08
#define TW_MEDIUM 0.14
#define TW_THICK 0.22

static inline TwPen tw_pen(cairo_t *cr, const TwTheme *theme) {
  return (TwPen){cr, theme, theme->font_size};
}

static inline double complex tw_chart_point(const TwChart *chart, double x, double y) {
  return tw_chart_x(chart, x) + I * tw_chart_y(chart, y);
}

/* Each takes a strip off a rectangle and returns it. */
TwRect tw_rect_cut_top(TwRect *rect, double height);
TwRect tw_rect_cut_bottom(TwRect *rect, double height);
TwRect tw_rect_cut_left(TwRect *rect, double width);
TwRect tw_rect_cut_right(TwRect *rect, double width);

/* An axis from −reach to reach, which is 1 for silence. */
TwAxis tw_axis_around_zero(double reach, TwTickStyle style);

/* Like tw_chart_fit(), with a line left above for tw_pen_heading(). */
TwChart tw_chart_fit_headed(const TwTheme *theme, TwRect bounds, TwAxis x, TwAxis y);

/* The largest square of the complex plane that fits under a heading. */
TwChart tw_chart_fit_plane(const TwTheme *theme, TwRect bounds, double reach);
double complex tw_chart_plane_point(const TwChart *plane, double complex z);

/* The x that a drag begun on the chart points at, drawn to whole numbers that are close. */
gboolean tw_chart_pick_x(const TwTheme *theme, const TwChart *chart, const TwPointer *pointer,
                         double *x);

/* The colour, `strength` of the way up from the background. */
TwColor tw_pen_fade(const TwPen *pen, TwColor color, double strength);

/* Strokes the current path. */
void tw_pen_stroke(const TwPen *pen, TwColor color, double width);

void tw_pen_line(const TwPen *pen, double complex from, double complex to, TwColor color,
                 double width);
void tw_pen_dashes(const TwPen *pen, double complex from, double complex to, TwColor color,
                   double width);
void tw_pen_arrow(const TwPen *pen, double complex from, double complex to, TwColor color,
                  double width);
void tw_pen_dot(const TwPen *pen, double complex centre, TwColor color, double radius);
void tw_pen_hollow_dot(const TwPen *pen, double complex centre, TwColor color, double radius);
void tw_pen_circle(const TwPen *pen, double complex centre, double pixels, TwColor color);
void tw_pen_fill(const TwPen *pen, TwRect rect, TwColor color);

/* A dashed line up a chart, labelled at the top unless `label` is NULL. */
void tw_pen_marker(const TwPen *pen, const TwChart *chart, double x, TwColor color,
                   const char *label);

/* The line at y = 0, and the chart's frame and labels. */
void tw_pen_frame(const TwPen *pen, const TwChart *chart);

/* Stems `spacing` apart on the x axis get a head as large as there is room for, or none. */
typedef struct {
  TwColor color;
  double spacing;
  gboolean is_hollow;
} TwStemStyle;

void tw_pen_stem(const TwPen *pen, const TwChart *chart, double x, double y, TwStemStyle style);

/* A curve is gathered from left to right, and then drawn. */
typedef struct {
  const TwChart *chart;
  GArray *points;
} TwPenCurve;

TwPenCurve tw_curve_begin(const TwChart *chart);
void tw_curve_add(TwPenCurve *curve, double x, double y);
void tw_curve_finish(TwPenCurve *curve, const TwPen *pen, TwColor color, double width);

/* `count` values, from x = first on in equal steps. */
void tw_pen_plot(const TwPen *pen, const TwChart *chart, const double *values, size_t count,
                 double first, double step, TwColor color, double width);
