#include "bench/plots/tw-bench-marks.h"

#include <math.h>

#define LEGEND_LINE 1.5
#define MARK_RADIUS 0.26
#define SAMPLE_WIDTH 2.0   /* of a line in the legend */
#define POLYGON_SCALE 1.25 /* so that it looks as large as a circle */

/* Joins corners that lie `step` apart among `n_corners` round a circle. */
static void trace_polygon(cairo_t *cr, double x, double y, double radius, int n_corners, int step) {
  double angle = 2 * G_PI * step / n_corners;
  for (int i = 0; i < n_corners; i++)
    cairo_line_to(cr, x + radius * sin(i * angle), y - radius * cos(i * angle));
}

void tw_bench_draw_mark(const TwBenchLayout *layout, const TwBenchLook *look, double x, double y) {
  if (!look->method)
    return;
  cairo_t *cr = layout->cr;
  double radius = MARK_RADIUS * layout->theme->font_size + (look->is_peer ? 1.8 : 0);
  switch (look->method->mark) {
  case TW_MARK_CIRCLE:
    cairo_arc(cr, x, y, radius, 0, 2 * G_PI);
    break;
  case TW_MARK_TRIANGLE:
    trace_polygon(cr, x, y, POLYGON_SCALE * radius, 3, 1);
    break;
  case TW_MARK_DIAMOND:
    trace_polygon(cr, x, y, POLYGON_SCALE * radius, 4, 1);
    break;
  case TW_MARK_STAR:
    trace_polygon(cr, x, y, POLYGON_SCALE * radius, 5, 2);
    break;
  case TW_MARK_SQUARE:
    cairo_rectangle(cr, x - radius, y - radius, 2 * radius, 2 * radius);
    break;
  }
  cairo_close_path(cr);
  tw_set_color(cr, look->is_recorded ? layout->theme->background : look->color, 1);
  cairo_fill_preserve(cr);
  tw_set_color(cr, look->color, 1);
  cairo_set_line_width(cr, 1.2);
  cairo_stroke(cr);
}

void tw_bench_stroke_line(cairo_t *cr, const TwBenchLook *look) {
  cairo_save(cr);
  cairo_set_dash(cr, (double[]){5, 3}, look->is_recorded ? 2 : 0, 0);
  cairo_set_line_width(cr, 1.7);
  tw_set_color(cr, look->color, 1);
  cairo_stroke(cr);
  cairo_restore(cr);
}

TwRect tw_bench_add_to_legend(TwBenchLayout *layout, TwRect *line, TwBenchLook look,
                              const char *label) {
  double em = layout->theme->font_size, sample = (look.has_line ? SAMPLE_WIDTH : 0.8) * em;
  TwTextStyle style = {.align_y = 0.5, .scale = TW_BENCH_SMALL, .max_width = layout->space.width};
  double width =
      sample + 0.4 * em + tw_text_measure(layout->cr, layout->theme, &style, 0, 0, label).width;
  if (width > line->width)
    *line = tw_bench_take(layout, LEGEND_LINE * em);
  double y = line->y + line->height / 2;
  TwRect entry = {line->x, line->y, width, line->height};
  if (look.is_off) {
    look.color = tw_color_mix(layout->theme->background, look.color, 0.3);
    style.color = &layout->theme->dim;
  }
  if (look.has_line) {
    cairo_move_to(layout->cr, line->x, y);
    cairo_rel_line_to(layout->cr, sample, 0);
    tw_bench_stroke_line(layout->cr, &look);
  }
  tw_bench_draw_mark(layout, &look, line->x + sample / 2, y);
  TwRect text =
      tw_text_draw(layout->cr, layout->theme, &style, line->x + sample + 0.4 * em, y, label);
  if (look.is_off) {
    tw_set_color(layout->cr, layout->theme->dim, 1);
    cairo_rectangle(layout->cr, text.x, round(y), text.width, 1);
    cairo_fill(layout->cr);
  }
  line->x += width + 1.2 * em;
  line->width -= width + 1.2 * em;
  return entry;
}
