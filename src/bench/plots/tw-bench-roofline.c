#include "bench/plots/tw-bench-roofline.h"

#include "bench/formats/tw-bench-table.h"
#include "bench/plots/tw-bench-lines.h"
#include "bench/tw-bound.h"
#include "plot/tw-chart.h"

#include <glib/gi18n.h>
#include <math.h>

#define CHART_HEIGHT 24.0

static gboolean has_place(const TwBenchResult *result) {
  return tw_bench_result_is_ranked(result) && result->limits.flops > 0 &&
         tw_bench_result_flops(result) > 0 && tw_bound_count_bytes(result) > 0;
}

static double intensity_of(const TwBenchResult *result) {
  return tw_bench_result_flops(result) / tw_bound_count_bytes(result);
}

static gboolean place(const TwBenchResult *result, gconstpointer chart, double *x, double *y) {
  if (!has_place(result))
    return FALSE;
  *x = tw_chart_x(chart, intensity_of(result));
  *y = tw_chart_y(chart, tw_bench_result_gflops(result, FALSE));
  return TRUE;
}

static const TwBenchResult *last_of(const TwBenchLine *line) {
  return line->results->pdata[line->results->len - 1];
}

static double ridge_of(const TwDeviceLimits *limits) {
  return limits->flops / limits->bandwidth;
}

/* FALSE if no result has a place. */
static gboolean fit_chart(TwBenchLayout *layout, const GArray *lines, TwChart *chart) {
  TwAxis x = {INFINITY, 0, TRUE, TW_TICKS_SI, _("Operations for each byte moved in memory")};
  TwAxis y = {INFINITY, 0, TRUE, TW_TICKS_SI, _("GFLOP/s without transfers")};
  for (guint i = 0; i < lines->len; i++) {
    const GPtrArray *results = g_array_index(lines, TwBenchLine, i).results;
    for (guint j = 0; j < results->len; j++) {
      const TwBenchResult *result = results->pdata[j];
      if (!has_place(result))
        continue;
      double rate = tw_bench_result_gflops(result, FALSE), ridge = ridge_of(&result->limits);
      x.min = fmin(x.min, fmin(intensity_of(result), ridge));
      x.max = fmax(x.max, fmax(intensity_of(result), ridge));
      y.min = fmin(y.min, rate);
      y.max = fmax(y.max, fmax(rate, 1e-9 * result->limits.flops));
    }
  }
  if (x.max == 0)
    return FALSE;
  x.min /= 3;
  x.max *= 6;
  y.min /= 3;
  y.max *= 3;
  *chart = tw_chart_fit(layout->theme,
                        tw_bench_take(layout, CHART_HEIGHT * layout->theme->font_size), x, y);
  return TRUE;
}

static double top_of(const TwChart *chart, const TwBenchLine *line) {
  return floor(tw_chart_y(chart, 1e-9 * last_of(line)->limits.flops)) + 0.5;
}

static gboolean is_crossed_by_a_roof(const TwChart *chart, const GArray *lines, TwRect label) {
  for (guint i = 0; i < lines->len; i++) {
    const TwBenchLine *line = &g_array_index(lines, TwBenchLine, i);
    if (last_of(line)->limits.flops > 0 && tw_rect_contains(label, label.x, top_of(chart, line)))
      return TRUE;
  }
  return FALSE;
}

/* `labels` holds the boxes of those drawn so far, which this one keeps clear of. */
static void draw_roof(const TwBenchLayout *layout, const TwChart *chart, const TwBenchLine *line,
                      const GArray *lines, GArray *labels) {
  const TwDeviceLimits *limits = &last_of(line)->limits;
  TwBenchLook look = tw_bench_line_get_look(line, layout->theme);
  double top = top_of(chart, line);
  double right = chart->area.x + chart->area.width;
  cairo_move_to(layout->cr, chart->area.x,
                tw_chart_y(chart, 1e-9 * limits->bandwidth * chart->x.min));
  cairo_line_to(layout->cr, tw_chart_x(chart, ridge_of(limits)), top);
  cairo_line_to(layout->cr, right, top);
  tw_bench_stroke_line(layout->cr, &look);

  const char *device = line->contender.device->label;
  g_autofree char *name = layout->view->reports->len > 1
                              ? tw_bench_report_qualify(line->report, device)
                              : g_strdup(device);
  g_autofree char *text = g_strdup_printf("%s: %.0f GB/s, %.0f GFLOP/s", name,
                                          1e-9 * limits->bandwidth, 1e-9 * limits->flops);
  TwTextStyle style = {.color = &look.color, .align_x = 1, .align_y = 1, .scale = TW_BENCH_SMALL};
  TwRect box = tw_text_measure(layout->cr, layout->theme, &style, right - 4, top - 2, text);
  if (is_crossed_by_a_roof(chart, lines, box))
    box.y = top + 2;
  for (guint i = 0; i < labels->len; i++)
    if (tw_rect_overlaps(box, g_array_index(labels, TwRect, i)))
      box.y = g_array_index(labels, TwRect, i).y + box.height + 3;
  g_array_append_val(labels, box);
  tw_text_draw(layout->cr, layout->theme, &style, right - 4, box.y + box.height, text);
}

static gboolean share_a_roof(const TwBenchLine *a, const TwBenchLine *b) {
  return a->report == b->report && last_of(a)->limits.flops == last_of(b)->limits.flops &&
         last_of(a)->limits.bandwidth == last_of(b)->limits.bandwidth;
}

/* A peer's roof is that of our own backend on its hardware, whose line comes later. */
static void draw_roofs(const TwBenchLayout *layout, const TwChart *chart, const GArray *lines) {
  g_autoptr(GArray) labels = g_array_new(FALSE, FALSE, sizeof(TwRect));
  for (guint i = 0; i < lines->len; i++) {
    const TwBenchLine *line = &g_array_index(lines, TwBenchLine, i);
    guint later = i + 1;
    while (later < lines->len && !share_a_roof(line, &g_array_index(lines, TwBenchLine, later)))
      later++;
    if (later == lines->len && last_of(line)->limits.flops > 0)
      draw_roof(layout, chart, line, lines, labels);
  }
}

static void write_bound(TwBenchLayout *layout, const TwBenchLine *line) {
  const TwBenchResult *result = last_of(line);
  g_autofree char *sentence = tw_bound_explain(result, layout->view->with_transfers);
  if (!sentence)
    return;
  g_autofree char *name = tw_contender_describe(&line->contender);
  g_autofree char *who = tw_bench_report_qualify(line->report, name);
  g_autofree char *work = tw_bench_describe_case(&result->work);
  g_autofree char *title =
      line->report->sweep == TW_SWEEP_NONE ? g_strdup(who) : g_strdup_printf("%s · %s", who, work);
  g_autofree char *counts = tw_bound_describe_counts(result);
  TwColor color = line->contender.device->is_peer
                      ? layout->theme->foreground
                      : tw_bench_device_color(layout->theme, line->contender.device);
  TwRect row = layout->space;
  tw_bench_take(layout, 0.5 * layout->theme->font_size);
  tw_bench_write(layout, (TwTextStyle){.color = &color, .is_bold = TRUE}, title);
  tw_bench_write(layout, (TwTextStyle){0}, sentence);
  if (*counts)
    tw_bench_write_note(layout, counts);
  row.height = layout->space.y - row.y;
  if (tw_rect_contains(row, layout->pointer_x, layout->pointer_y))
    layout->picked = result;
}

void tw_bench_draw_roofline(TwBenchLayout *layout) {
  g_autoptr(GArray) lines = tw_bench_lines_gather(layout->view);
  TwChart chart;
  tw_bench_lines_draw_legend(layout);
  if (fit_chart(layout, lines, &chart)) {
    tw_chart_draw_grid(layout->cr, layout->theme, &chart);
    tw_chart_clip(layout->cr, &chart);
    draw_roofs(layout, &chart, lines);
    tw_bench_lines_draw(layout, lines, chart.area, place, &chart);
    cairo_restore(layout->cr);
    tw_chart_draw_axes(layout->cr, layout->theme, &chart);
    tw_bench_write_note(
        layout,
        _("Each roof is measured: its slope by a plain copy, its top by multiply-adds. Under "
          "the slope, fewer passes over memory help; under the top, fewer operations. A "
          "point above its roof had its data in a cache."));
  } else if (lines->len) {
    tw_bench_write(layout, (TwTextStyle){0},
                   _("These results came without their devices’ limits, so there is no roofline. "
                     "Run the comparison again to measure them."));
  }
  for (int is_peer = 0; is_peer < 2; is_peer++)
    for (guint i = 0; i < lines->len; i++)
      if (g_array_index(lines, TwBenchLine, i).contender.device->is_peer == is_peer)
        write_bound(layout, &g_array_index(lines, TwBenchLine, i));
  tw_bench_take(layout, layout->theme->font_size);
}
