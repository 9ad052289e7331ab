#pragma once

#include "learn/tw-lesson-math.h"
#include "plot/tw-chart.h"

/* Divides a figure into charts, and maps between their values and pixels. A point is the complex
 * number x + i·y, in pixels. An em is the theme's font size. */

#define TW_LINE_HEIGHT 1.6 /* ems */

/* Where a drag began, and where it is now. */
typedef struct {
  double start_x, start_y, x, y;
  gboolean has_moved;
} TwPointer;

static inline double complex tw_chart_point(const TwChart *chart, double x, double y) {
  return tw_chart_x(chart, x) + I * tw_chart_y(chart, y);
}

/* Each shrinks a rectangle at one side, and returns the piece that it cut off. */
TwRect tw_rect_cut_top(TwRect *rect, double height);
TwRect tw_rect_cut_bottom(TwRect *rect, double height);
TwRect tw_rect_cut_left(TwRect *rect, double width);
TwRect tw_rect_cut_right(TwRect *rect, double width);

/* An axis from −limit to limit, or from −1 to 1 if the limit is 0. */
TwAxis tw_axis_around_zero(double limit, TwTickStyle style);

/* Like tw_chart_fit(), with a line left above for tw_pen_heading(). */
TwChart tw_chart_fit_with_heading(const TwTheme *theme, TwRect bounds, TwAxis x, TwAxis y);

/* The largest square of the complex plane that fits under a heading. */
TwChart tw_chart_fit_plane(const TwTheme *theme, TwRect bounds, double limit);
double complex tw_chart_plane_point(const TwChart *plane, double complex z);

/* The x value under the pointer, snapped to a nearby whole number. Returns FALSE if the drag began
 * outside the chart. */
gboolean tw_chart_pick_x(const TwTheme *theme, const TwChart *chart, const TwPointer *pointer,
                         double *x);
