#include "plot/tw-skyline.h"

#include "plot/tw-trace.h"

#include <math.h>

#define CLEARANCE 3.0 /* pixels: a label's halo, and half a curve's width */

struct TwSkyline {
  TwRect area;
  GArray *labels; /* of TwRect */
  int n_columns;
  double tops[]; /* of the curves in each column of pixels */
};

TwSkyline *tw_skyline_new(TwRect area) {
  int n_columns = (int)ceil(area.width);
  TwSkyline *skyline = g_malloc(sizeof *skyline + n_columns * sizeof(double));
  skyline->area = area;
  skyline->labels = g_array_new(FALSE, FALSE, sizeof(TwRect));
  skyline->n_columns = n_columns;
  for (int column = 0; column < n_columns; column++)
    skyline->tops[column] = area.y + area.height;
  return skyline;
}

void tw_skyline_free(TwSkyline *skyline) {
  g_array_unref(skyline->labels);
  g_free(skyline);
}

/* x counts from the area's left edge. */
static void add_line(TwSkyline *skyline, double x0, double y0, double x1, double y1) {
  for (int column = (int)MAX(x0, 0); column <= x1 && column < skyline->n_columns; column++) {
    double lowest_share = x1 > x0 ? MAX(column - x0, 0) / (x1 - x0) : 0;
    double highest_share = x1 > x0 ? MIN((column + 1 - x0) / (x1 - x0), 1) : 1;
    double top = y0 + (y1 - y0) * (y1 < y0 ? highest_share : lowest_share);
    skyline->tops[column] = MIN(skyline->tops[column], top);
  }
}

void tw_skyline_add_trace(TwSkyline *skyline, const TwChart *chart, const GArray *points) {
  double last_x = 0, last_y = 0;
  for (guint i = 0; i < points->len; i++) {
    TwTracePoint point = g_array_index(points, TwTracePoint, i);
    double x = tw_chart_x(chart, point.frequency) - skyline->area.x;
    double y = tw_chart_y(chart, point.level);
    add_line(skyline, i ? last_x : x, i ? last_y : y, x, y);
    last_x = x;
    last_y = y;
  }
}

static gboolean is_free(const TwSkyline *skyline, TwRect box) {
  TwRect area = skyline->area;
  TwRect room = {box.x - CLEARANCE, box.y, box.width + 2 * CLEARANCE, box.height + CLEARANCE};
  if (room.x < area.x || room.x + room.width > area.x + area.width || room.y < area.y)
    return FALSE;
  for (int column = (int)(room.x - area.x); column < room.x + room.width - area.x; column++)
    if (skyline->tops[column] < room.y + room.height)
      return FALSE;
  for (guint i = 0; i < skyline->labels->len; i++)
    if (tw_rect_overlaps(room, g_array_index(skyline->labels, TwRect, i)))
      return FALSE;
  return TRUE;
}

gboolean tw_skyline_draw_label(TwSkyline *skyline, cairo_t *cr, const TwTheme *theme, double x,
                               double y, const char *text) {
  TwTextStyle style = {.scale = 0.85, .has_halo = TRUE};
  TwRect size = tw_text_measure(cr, theme, &style, 0, 0, text);
  double em = theme->font_size, above = y - 0.4 * em - size.height;
  double level = MAX(y - size.height / 2, skyline->area.y);
  const struct {
    double x, y;
  } places[] = {
      {x - size.width / 2, above},
      {x - 0.1 * em, above},
      {x + 0.1 * em - size.width, above},
      {x + 0.6 * em, level},
      {x - 0.6 * em - size.width, level},
      {x + 1.2 * em, level},
      {x - size.width / 2, above - 0.5 * em},
      {x - size.width / 2, above - 1.3 * em},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
    TwRect box = {round(places[i].x), round(places[i].y), size.width, size.height};
    if (is_free(skyline, box)) {
      tw_text_draw(cr, theme, &style, box.x, box.y, text);
      if (box.y < round(above)) { /* a raised label gets a stalk */
        tw_set_color(cr, theme->dim, 0.6);
        cairo_rectangle(cr, floor(x), box.y + box.height, 1, round(above) - box.y);
        cairo_fill(cr);
      }
      box.x -= CLEARANCE;
      box.width += 2 * CLEARANCE;
      g_array_append_val(skyline->labels, box);
      return TRUE;
    }
  }
  return FALSE;
}
