#include "plot/tw-lobes-plot.h"

#include "analysis/tw-origin.h"
#include "plot/tw-chart.h"

#include <glib/gi18n.h>
#include <math.h>

#define SHAPE_SHARE 0.32

enum {
  SHAPE_POINTS = 96
};

/* Strokes the current path and tints what lies between it and `base`. */
static void finish_curve(cairo_t *cr, const TwTheme *theme, const TwChart *chart, double base) {
  tw_set_color(cr, theme->hues[TW_HUE_BLUE], 1);
  cairo_set_line_width(cr, 1.3);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_BEVEL);
  cairo_stroke_preserve(cr);
  cairo_line_to(cr, chart->area.x + chart->area.width, tw_chart_y(chart, base));
  cairo_line_to(cr, chart->area.x, tw_chart_y(chart, base));
  tw_set_color(cr, theme->hues[TW_HUE_BLUE], 0.15);
  cairo_fill(cr);
  cairo_restore(cr);
  tw_chart_draw_axes(cr, theme, chart);
}

static void draw_shape(cairo_t *cr, const TwTheme *theme, TwRect area, const TwLobes *lobes) {
  double coefficients[SHAPE_POINTS];
  tw_window_fill_double(&lobes->window, SHAPE_POINTS, coefficients);
  TwChart chart = {area,
                   {.min = 0, .max = SHAPE_POINTS - 1, .style = TW_TICKS_NONE, .title = _("Shape")},
                   {.min = -0.1, .max = 1.1, .style = TW_TICKS_NONE}};
  tw_chart_clip(cr, &chart);
  for (int n = 0; n < SHAPE_POINTS; n++)
    cairo_line_to(cr, tw_chart_x(&chart, n), tw_chart_y(&chart, coefficients[n]));
  finish_curve(cr, theme, &chart, 0);
}

static void draw_lobes(cairo_t *cr, const TwTheme *theme, TwRect area, const TwLobes *lobes) {
  /* The axes hold still over everyday betas, so that a drag shows the trade being made. */
  double n_bins = MIN(MAX(12, 1.5 * lobes->first_null_bins), lobes->length / 2.0);
  double floor_db = lobes->sidelobe_db > -140 ? -160 : TW_SILENCE_DB;
  TwChart chart = {area,
                   {.min = 0, .max = n_bins, .style = TW_TICKS_WHOLE},
                   {.min = floor_db, .max = 0, .style = TW_TICKS_PLAIN}};
  tw_chart_draw_grid(cr, theme, &chart);
  tw_chart_clip(cr, &chart);
  for (size_t step = 0; step < lobes->n_steps && step <= n_bins * TW_LOBES_STEPS_PER_BIN; step++)
    cairo_line_to(cr, tw_chart_x(&chart, (double)step / TW_LOBES_STEPS_PER_BIN),
                  tw_chart_y(&chart, tw_power_to_db(pow(lobes->gains[step], 2))));
  finish_curve(cr, theme, &chart, floor_db);
  TwTextStyle style = {.color = &theme->dim, .align_x = 1, .scale = 0.8};
  /* Translators: in the corner of a small plot: decibels against distance in bins. */
  tw_text_draw(cr, theme, &style, area.x + area.width - 3, area.y + 1, _("dB by bin"));
}

void tw_lobes_plot_draw(cairo_t *cr, const TwTheme *theme, TwRect bounds, gpointer lobes) {
  double em = theme->font_size, top = round(bounds.y + 0.6 * em),
         height = round(bounds.height - 2.2 * em);
  double shape_width = round(SHAPE_SHARE * bounds.width),
         left = round(bounds.x + shape_width + 3.4 * em);
  draw_shape(cr, theme, (TwRect){bounds.x + 1, top, shape_width, height}, lobes);
  draw_lobes(cr, theme,
             (TwRect){left, top, round(bounds.x + bounds.width - left - 0.6 * em), height}, lobes);
}
