#include "learn/tw-figure-layout.h"

TwRect tw_rect_cut_top(TwRect *rect, double height) {
  TwRect band = {rect->x, rect->y, rect->width, height};
  rect->y += height;
  rect->height -= height;
  return band;
}

TwRect tw_rect_cut_bottom(TwRect *rect, double height) {
  rect->height -= height;
  return (TwRect){rect->x, rect->y + rect->height, rect->width, height};
}

TwRect tw_rect_cut_left(TwRect *rect, double width) {
  TwRect band = {rect->x, rect->y, width, rect->height};
  rect->x += width;
  rect->width -= width;
  return band;
}

TwRect tw_rect_cut_right(TwRect *rect, double width) {
  rect->width -= width;
  return (TwRect){rect->x + rect->width, rect->y, width, rect->height};
}

TwAxis tw_axis_around_zero(double limit, TwTickStyle style) {
  return (TwAxis){.min = limit > 0 ? -limit : -1, .max = limit > 0 ? limit : 1, .style = style};
}

TwChart tw_chart_fit_with_heading(const TwTheme *theme, TwRect bounds, TwAxis x, TwAxis y) {
  tw_rect_cut_top(&bounds, (TW_LINE_HEIGHT - 0.2) * theme->font_size);
  return tw_chart_fit(theme, bounds, x, y);
}

TwChart tw_chart_fit_plane(const TwTheme *theme, TwRect bounds, double limit) {
  TwAxis axis = tw_axis_around_zero(limit, TW_TICKS_NONE);
  TwChart plane = tw_chart_fit_with_heading(theme, bounds, axis, axis);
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
