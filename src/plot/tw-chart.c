#include "plot/tw-chart.h"

#include <math.h>

/* Lengths in multiples of the font size. */
#define LABEL_WIDTH 3.6
#define LINE_HEIGHT 1.4
#define X_LABEL_SPACING 5.5
#define Y_LABEL_SPACING 1.9
#define LABEL_SCALE 0.9

#define FARTHEST_PIXEL 30000.0
#define COLUMNS_PER_FILL 32

TwChart tw_chart_fit(const TwTheme *theme, TwRect bounds, TwAxis x, TwAxis y) {
  double em = theme->font_size;
  double left = em * ((y.style != TW_TICKS_NONE ? LABEL_WIDTH : 0.5) + (y.title ? LINE_HEIGHT : 0));
  double bottom =
      em * (0.4 + (x.style != TW_TICKS_NONE ? LINE_HEIGHT : 0) + (x.title ? LINE_HEIGHT : 0));
  double top = em * 0.6, right = em * 1.4;
  return (TwChart){{round(bounds.x + left), round(bounds.y + top),
                    MAX(1, round(bounds.width - left - right)),
                    MAX(1, round(bounds.height - top - bottom))},
                   x,
                   y};
}

double tw_chart_x(const TwChart *chart, double value) {
  double offset = chart->area.width * tw_axis_to_fraction(&chart->x, value);
  return chart->area.x + CLAMP(offset, -FARTHEST_PIXEL, FARTHEST_PIXEL);
}

double tw_chart_y(const TwChart *chart, double value) {
  double offset = chart->area.height * (1 - tw_axis_to_fraction(&chart->y, value));
  return chart->area.y + CLAMP(offset, -FARTHEST_PIXEL, FARTHEST_PIXEL);
}

double tw_chart_value_at_x(const TwChart *chart, double x) {
  return tw_axis_from_fraction(&chart->x, (x - chart->area.x) / chart->area.width);
}

double tw_chart_value_at_y(const TwChart *chart, double y) {
  return tw_axis_from_fraction(&chart->y, 1 - (y - chart->area.y) / chart->area.height);
}

static int get_x_ticks(const TwTheme *theme, const TwChart *chart, TwTick *ticks) {
  return tw_axis_get_ticks(&chart->x, chart->area.width / (X_LABEL_SPACING * theme->font_size),
                           ticks);
}

static int get_y_ticks(const TwTheme *theme, const TwChart *chart, TwTick *ticks) {
  return tw_axis_get_ticks(&chart->y, chart->area.height / (Y_LABEL_SPACING * theme->font_size),
                           ticks);
}

void tw_chart_draw_grid(cairo_t *cr, const TwTheme *theme, const TwChart *chart) {
  TwRect area = chart->area;
  TwTick ticks[TW_MAX_TICKS];
  for (int i = 0, count = get_x_ticks(theme, chart, ticks); i < count; i++) {
    tw_set_color(cr, theme->grid, *ticks[i].label ? 1 : 0.5);
    cairo_rectangle(cr, floor(tw_chart_x(chart, ticks[i].value)), area.y, 1, area.height);
    cairo_fill(cr);
  }
  for (int i = 0, count = get_y_ticks(theme, chart, ticks); i < count; i++) {
    tw_set_color(cr, theme->grid, *ticks[i].label ? 1 : 0.5);
    cairo_rectangle(cr, area.x, floor(tw_chart_y(chart, ticks[i].value)), area.width, 1);
    cairo_fill(cr);
  }
}

static void draw_x_labels(cairo_t *cr, const TwTheme *theme, const TwChart *chart) {
  double em = theme->font_size, bottom = chart->area.y + chart->area.height;
  TwTextStyle style = {.color = &theme->dim, .align_x = 0.5, .scale = LABEL_SCALE};
  TwTick ticks[TW_MAX_TICKS];
  for (int i = 0, count = get_x_ticks(theme, chart, ticks); i < count; i++)
    if (*ticks[i].label) {
      double x = tw_chart_x(chart, ticks[i].value);
      tw_set_color(cr, theme->dim, 0.6);
      cairo_rectangle(cr, floor(x), bottom, 1, round(0.3 * em));
      cairo_fill(cr);
      tw_text_draw(cr, theme, &style, x, bottom + 0.3 * em, ticks[i].label);
    }
  style.max_width = chart->area.width;
  if (chart->x.title)
    tw_text_draw(cr, theme, &style, chart->area.x + chart->area.width / 2,
                 bottom + em * (0.2 + (chart->x.style != TW_TICKS_NONE ? LINE_HEIGHT : 0)),
                 chart->x.title);
}

static void draw_y_labels(cairo_t *cr, const TwTheme *theme, const TwChart *chart) {
  double em = theme->font_size, left = chart->area.x;
  /* The end labels keep clear of those of a chart stacked on this one. */
  double top = chart->area.y + 0.2 * em, bottom = chart->area.y + chart->area.height - 0.2 * em;
  TwTextStyle style = {.color = &theme->dim, .align_x = 1, .align_y = 0.5, .scale = LABEL_SCALE};
  TwTick ticks[TW_MAX_TICKS];
  for (int i = 0, count = get_y_ticks(theme, chart, ticks); i < count; i++)
    if (*ticks[i].label)
      tw_text_draw(cr, theme, &style, left - 0.4 * em,
                   CLAMP(tw_chart_y(chart, ticks[i].value), top, bottom), ticks[i].label);
}

void tw_chart_draw_y_title(cairo_t *cr, const TwTheme *theme, const TwChart *chart) {
  double em = theme->font_size, label_width = chart->y.style != TW_TICKS_NONE ? LABEL_WIDTH : 0.5;
  TwTextStyle style = {.color = &theme->dim,
                       .align_x = 0.5,
                       .align_y = 1,
                       .scale = LABEL_SCALE,
                       .max_width = chart->area.height + em,
                       .is_upright = TRUE};
  if (chart->y.title)
    tw_text_draw(cr, theme, &style, chart->area.x - em * label_width,
                 chart->area.y + chart->area.height / 2, chart->y.title);
}

void tw_chart_draw_axes(cairo_t *cr, const TwTheme *theme, const TwChart *chart) {
  TwRect area = chart->area;
  tw_set_color(cr, theme->dim, 0.45);
  cairo_set_line_width(cr, 1);
  cairo_rectangle(cr, area.x - 0.5, area.y - 0.5, area.width + 1, area.height + 1);
  cairo_stroke(cr);
  draw_x_labels(cr, theme, chart);
  draw_y_labels(cr, theme, chart);
  tw_chart_draw_y_title(cr, theme, chart);
}

void tw_chart_clip(cairo_t *cr, const TwChart *chart) {
  cairo_save(cr);
  tw_rect_trace(cr, chart->area);
  cairo_clip(cr);
}

void tw_chart_add_column(cairo_t *cr, guint n, double x, double top, double bottom) {
  /* The time of one fill grows with the square of its rectangles. */
  if (n % COLUMNS_PER_FILL == 0)
    cairo_fill(cr);
  cairo_rectangle(cr, x, top, 1, bottom - top);
}
