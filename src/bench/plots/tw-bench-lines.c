#include "bench/plots/tw-bench-lines.h"

#include <math.h>

#define PICK_DISTANCE 1.2

static int compare_positions(gconstpointer a, gconstpointer b, gpointer report) {
  size_t first = tw_bench_report_position(report, &(*(TwBenchResult *const *)a)->work);
  size_t second = tw_bench_report_position(report, &(*(TwBenchResult *const *)b)->work);
  return (first > second) - (first < second);
}

static TwBenchLine *line_for(GArray *lines, const TwBenchReport *report,
                             const TwContender *contender) {
  for (guint i = 0; i < lines->len; i++) {
    TwBenchLine *line = &g_array_index(lines, TwBenchLine, i);
    if (line->report == report && tw_contender_equal(&line->contender, contender))
      return line;
  }
  guint index = contender->device->is_peer ? 0 : lines->len;
  g_array_insert_vals(lines, index, &(TwBenchLine){report, *contender, g_ptr_array_new()}, 1);
  return &g_array_index(lines, TwBenchLine, index);
}

static void line_clear(gpointer line) {
  g_ptr_array_unref(((TwBenchLine *)line)->results);
}

GArray *tw_bench_lines_gather(const TwBenchView *view) {
  GArray *lines = g_array_new(FALSE, FALSE, sizeof(TwBenchLine));
  g_autoptr(GArray) keys = tw_bench_view_list_keys(view);
  g_array_set_clear_func(lines, line_clear);
  for (guint r = 0; r < view->reports->len; r++) {
    const TwBenchReport *report = view->reports->pdata[r];
    for (guint i = 0; i < report->results->len; i++) {
      TwBenchResult *result = tw_bench_report_at(report, i);
      if (!result->skipped && tw_bench_keys_show(keys, report, &result->contender))
        g_ptr_array_add(line_for(lines, report, &result->contender)->results, result);
    }
  }
  for (guint i = 0; i < lines->len; i++) {
    TwBenchLine *line = &g_array_index(lines, TwBenchLine, i);
    g_ptr_array_sort_with_data(line->results, compare_positions, (gpointer)line->report);
  }
  return lines;
}

TwBenchLook tw_bench_line_get_look(const TwBenchLine *line, const TwTheme *theme) {
  return (TwBenchLook){.color = tw_bench_device_color(theme, line->contender.device),
                       .method = line->contender.method,
                       .has_line = TRUE,
                       .is_peer = line->contender.device->is_peer,
                       .is_recorded = line->report->is_recorded};
}

void tw_bench_lines_draw_legend(TwBenchLayout *layout) {
  g_autoptr(GArray) keys = tw_bench_view_list_keys(layout->view);
  TwRect row = {0};
  for (guint i = 0; i < keys->len; i++) {
    const TwBenchKey *key = &g_array_index(keys, TwBenchKey, i);
    TwBenchLook look = {.color = key->device ? tw_bench_device_color(layout->theme, key->device)
                                             : layout->theme->dim,
                        .method = key->method,
                        .has_line = key->device != NULL,
                        .is_recorded = key->is_recorded,
                        .is_off = !key->is_shown};
    /* Several methods get a row of their own. */
    if (i > 0 && i + 1 < keys->len && key->method && key[-1].device)
      row.width = 0;
    if ((key->is_shown || layout->view->is_interactive) &&
        tw_rect_contains(tw_bench_add_to_legend(layout, &row, look, key->label), layout->pointer_x,
                         layout->pointer_y))
      layout->picked_key = g_intern_string(key->id);
  }
}

typedef struct {
  TwBenchLayout *layout;
  TwRect area;
  TwBenchPlaceFunc place;
  gconstpointer plot;
  double nearest; /* pixels from the pointer to the picked result */
  GArray *names;  /* the TwRect of each kernel's name so far */
} Painter;

static void draw_point(Painter *painter, const TwBenchLook *look, const TwBenchResult *result,
                       double x, double y) {
  TwBenchLayout *layout = painter->layout;
  TwTextStyle cross = {.color = &layout->theme->hues[TW_HUE_RED],
                       .align_x = 0.5,
                       .align_y = 0.5,
                       .scale = 1.6,
                       .is_bold = TRUE};
  if (result->is_wrong)
    tw_text_draw(layout->cr, layout->theme, &cross, x, y, "×");
  else
    tw_bench_draw_mark(layout, look, x, y);
  double distance = hypot(x - layout->pointer_x, y - layout->pointer_y);
  if (distance < painter->nearest) {
    painter->nearest = distance;
    layout->picked = result;
  }
}

static gboolean covers_a_name(const Painter *painter, TwRect box) {
  for (guint i = 0; i < painter->names->len; i++)
    if (tw_rect_overlaps(box, g_array_index(painter->names, TwRect, i)))
      return TRUE;
  return FALSE;
}

/* Kernels share one mark, so each has its name beside its last point, on a side that has room.
 * Where neither has, the pointer tells the name. */
static void name_kernel(const Painter *painter, const TwBenchLook *look, double x, double y) {
  const TwBenchLayout *layout = painter->layout;
  for (int hangs_left = 0; hangs_left < 2; hangs_left++) {
    TwTextStyle style = {.color = &look->color,
                         .align_x = hangs_left,
                         .align_y = 0.5,
                         .scale = 0.78,
                         .has_halo = TRUE};
    double at = x + (hangs_left ? -0.6 : 0.6) * layout->theme->font_size;
    TwRect box = tw_text_measure(layout->cr, layout->theme, &style, at, y, look->method->label);
    if (box.x < painter->area.x || box.x + box.width > painter->area.x + painter->area.width)
      continue;
    /* A line of text is higher than its letters. */
    box = (TwRect){box.x, y - box.height / 3, box.width, box.height * 2 / 3};
    if (!covers_a_name(painter, box)) {
      g_array_append_val(painter->names, box);
      tw_text_draw(layout->cr, layout->theme, &style, at, y, look->method->label);
      return;
    }
  }
}

static void draw_line(Painter *painter, const TwBenchLine *line) {
  cairo_t *cr = painter->layout->cr;
  TwBenchLook look = tw_bench_line_get_look(line, painter->layout->theme);
  double x = NAN, y = NAN;
  for (guint i = 0; i < line->results->len; i++) {
    const TwBenchResult *result = line->results->pdata[i];
    if (result->is_wrong)
      cairo_new_sub_path(cr);
    else if (painter->place(result, painter->plot, &x, &y))
      cairo_line_to(cr, x, y);
  }
  tw_bench_stroke_line(cr, &look);
  if (look.method->is_kernel && !isnan(x))
    name_kernel(painter, &look, x, y);
  for (guint i = 0; i < line->results->len; i++)
    if (painter->place(line->results->pdata[i], painter->plot, &x, &y))
      draw_point(painter, &look, line->results->pdata[i], x, y);
}

void tw_bench_lines_draw(TwBenchLayout *layout, const GArray *lines, TwRect area,
                         TwBenchPlaceFunc place, gconstpointer plot) {
  g_autoptr(GArray) names = g_array_new(FALSE, FALSE, sizeof(TwRect));
  Painter painter = {layout, area, place, plot, PICK_DISTANCE * layout->theme->font_size, names};
  for (guint i = 0; i < lines->len; i++)
    draw_line(&painter, &g_array_index(lines, TwBenchLine, i));
}
