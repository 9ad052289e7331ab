#include "plot/tw-harmonic-ruler.h"

#include <math.h>

#define CLOSEST_LINES 4.0 /* pixels */
#define DASH 3.0

static double get_place(const TwChart *chart, gboolean is_upright, double frequency) {
  return is_upright ? tw_chart_y(chart, frequency) : tw_chart_x(chart, frequency);
}

/* Dashes of both the dark and the light colour show on any picture. */
static void draw_line(cairo_t *cr, const TwTheme *theme, TwRect area, gboolean is_upright,
                      double place) {
  double middle = floor(place) + 0.5;
  cairo_move_to(cr, is_upright ? area.x : middle, is_upright ? middle : area.y);
  cairo_rel_line_to(cr, is_upright ? area.width : 0, is_upright ? 0 : area.height);
  cairo_set_line_width(cr, 1);
  cairo_set_dash(cr, (double[]){DASH}, 1, DASH);
  tw_set_color(cr, theme->background, 0.6);
  cairo_stroke_preserve(cr);
  cairo_set_dash(cr, (double[]){DASH}, 1, 0);
  tw_set_color(cr, theme->foreground, 0.6);
  cairo_stroke(cr);
}

void tw_harmonic_ruler_draw(cairo_t *cr, const TwTheme *theme, const TwChart *chart,
                            gboolean is_upright, double fundamental) {
  const TwAxis *axis = is_upright ? &chart->y : &chart->x;
  if (!(fundamental > 0) || axis->min / fundamental > G_MAXINT / 2)
    return;
  TwTextStyle style = {.align_x = is_upright ? 1 : 0.5,
                       .align_y = is_upright ? 0.5 : 1,
                       .scale = 0.8,
                       .has_halo = TRUE};
  TwRect area = chart->area;
  double label_room = (is_upright ? 1.2 : 1.7) * theme->font_size, labelled = INFINITY;
  tw_chart_clip(cr, chart);
  for (int order = (int)MAX(1, ceil(axis->min / fundamental)); order * fundamental <= axis->max;
       order++) {
    double place = get_place(chart, is_upright, order * fundamental);
    draw_line(cr, theme, area, is_upright, place);
    double to_end = fabs(get_place(chart, is_upright, axis->max) - place);
    if (fabs(place - labelled) >= label_room && to_end >= label_room / 2) {
      g_autofree char *label = g_strdup_printf("%d", order);
      tw_text_draw(cr, theme, &style, is_upright ? area.x + area.width - 2 : place,
                   is_upright ? place : area.y + area.height, label);
      labelled = place;
    }
    if (fabs(get_place(chart, is_upright, (order + 1) * fundamental) - place) < CLOSEST_LINES)
      break;
  }
  cairo_restore(cr);
}
