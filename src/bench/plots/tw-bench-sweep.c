#include "bench/plots/tw-bench-sweep.h"

#include "bench/plots/tw-bench-lines.h"
#include "bench/tw-crossover.h"
#include "plot/tw-chart.h"

#include <glib/gi18n.h>
#include <math.h>

#define LEAST_CHART_HEIGHT 18.0
#define GUIDE_STEPS 48
#define LABEL_PADDING 8  /* pixels, which clear a line's marks too */
#define GUIDE_OFFSET 2.5 /* a factor that keeps a guide clear of the line that it follows */

typedef struct {
  TwBenchLayout *layout;
  TwSweep kind;
  GArray *lines; /* TwBenchLine */
  TwChart chart;
} Sweep;

static double value_of(const Sweep *sweep, const TwBenchResult *result) {
  const TwBenchView *view = sweep->layout->view;
  if (view->metric == TW_METRIC_ERROR)
    return result->error;
  if (view->metric == TW_METRIC_GFLOPS)
    return tw_bench_device_transforms(result->contender.device)
               ? tw_bench_result_gflops(result, view->with_transfers)
               : NAN;
  return tw_bench_result_time(result, view->with_transfers) /
         (sweep->kind == TW_SWEEP_SIZE ? result->work.batch : 1);
}

static double position_of(const Sweep *sweep, const TwBenchResult *result) {
  return tw_bench_report_position(sweep->layout->view->reports->pdata[0], &result->work);
}

static TwBenchLine *line_at(const Sweep *sweep, guint index) {
  return &g_array_index(sweep->lines, TwBenchLine, index);
}

/* Leaves only the results with a value to plot. */
static void trim_lines(Sweep *sweep) {
  for (guint i = sweep->lines->len; i-- > 0;) {
    GPtrArray *results = line_at(sweep, i)->results;
    for (guint j = results->len; j-- > 0;)
      if (!isnormal(value_of(sweep, results->pdata[j])))
        g_ptr_array_remove_index(results, j);
    if (results->len == 0)
      g_array_remove_index(sweep->lines, i);
  }
}

static gboolean is_per_transform(const Sweep *sweep) {
  const TwBenchView *view = sweep->layout->view;
  const TwBenchReport *first = view->reports->pdata[0];
  return view->metric == TW_METRIC_TIME && sweep->kind == TW_SWEEP_SIZE &&
         first->workload != TW_WORKLOAD_TRANSFORM;
}

static const char *value_title(const Sweep *sweep) {
  const TwBenchView *view = sweep->layout->view;
  if (view->metric == TW_METRIC_ERROR)
    return _("Error against double precision");
  if (view->metric == TW_METRIC_GFLOPS)
    return view->with_transfers ? _("GFLOP/s with transfers") : _("GFLOP/s without transfers");
  if (is_per_transform(sweep))
    return view->with_transfers ? _("Time per transform, with transfers")
                                : _("Time per transform, without transfers");
  return view->with_transfers ? _("Time with transfers") : _("Time without transfers");
}

static void fit_chart(Sweep *sweep) {
  TwBenchLayout *layout = sweep->layout;
  TwAxis x = {INFINITY, 1, TRUE, TW_TICKS_BINARY,
              sweep->kind == TW_SWEEP_SIZE ? _("Size N") : _("Transforms in one call")};
  TwAxis y = {INFINITY, 0, TRUE,
              layout->view->metric == TW_METRIC_TIME ? TW_TICKS_DURATION : TW_TICKS_SI,
              value_title(sweep)};
  for (guint i = 0; i < sweep->lines->len; i++)
    for (guint j = 0; j < line_at(sweep, i)->results->len; j++) {
      const TwBenchResult *result = line_at(sweep, i)->results->pdata[j];
      x.min = MIN(x.min, position_of(sweep, result));
      x.max = MAX(x.max, position_of(sweep, result));
      y.min = MIN(y.min, value_of(sweep, result));
      y.max = MAX(y.max, value_of(sweep, result));
    }
  x.min /= 1.3;
  x.max = MAX(x.max * 1.3, x.min * 16);
  y.min = pow(10, floor(log10(CLAMP(y.min, 1e-15, 1e14) / 1.2)));
  y.max = CLAMP(y.max * 3, y.min * 10.1, 1e16);
  double height = MAX(layout->space.height, LEAST_CHART_HEIGHT * layout->theme->font_size);
  sweep->chart = tw_chart_fit(layout->theme, tw_bench_take(layout, height), x, y);
  TwTextStyle style = {.scale = TW_BENCH_SMALL};
  if (tw_text_measure(layout->cr, layout->theme, &style, 0, 0, y.title).width >
      sweep->chart.area.height)
    sweep->chart.y.title = is_per_transform(sweep) ? _("Per transform")
                                                   : _(tw_metric_names[layout->view->metric].label);
}

/* NULL if there are none. */
static char *describe_skips(const TwBenchLayout *layout) {
  const TwBenchReport *report = layout->view->reports->pdata[0];
  g_autoptr(GArray) keys = tw_bench_view_list_keys(layout->view);
  g_autoptr(GString) text = g_string_new(NULL);
  g_autoptr(GHashTable) told = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < report->results->len; i++) {
    const TwBenchResult *result = tw_bench_report_at(report, i);
    if (!result->skipped || result->fault || result->contender.device->missing ||
        !tw_bench_keys_show(keys, report, &result->contender))
      continue;
    char *who = tw_contender_describe(&result->contender);
    g_autofree char *where = tw_bench_report_describe_position(report, &result->work);
    if (g_hash_table_add(told, who))
      g_string_append_printf(text, "%s%s (%s)", text->len ? ", " : "", who, where);
  }
  if (text->len == 0)
    return NULL;
  /* Translators: a list such as “Direct DFT on CPU (N = 65536), …”. */
  return g_strdup_printf(_("Skipped from here on, being over the time budget or not possible: %s."),
                         text->str);
}

static gboolean place(const TwBenchResult *result, gconstpointer data, double *x, double *y) {
  const Sweep *sweep = data;
  *x = tw_chart_x(&sweep->chart, position_of(sweep, result));
  *y = tw_chart_y(&sweep->chart, value_of(sweep, result));
  return TRUE;
}

static double square(double n) {
  return n * n;
}

static double n_log_n(double n) {
  return n * MAX(log2(n), 1);
}

static double proportion(double n) {
  return n;
}

/* The factor that puts the curve `growth` just under a line or just above it. */
static double fit_guide(const Sweep *sweep, double (*growth)(double), const TwBenchLine *line,
                        gboolean is_above) {
  double least = INFINITY;
  for (guint i = 0; i < line->results->len; i++) {
    const TwBenchResult *result = line->results->pdata[i];
    double factor = value_of(sweep, result) / growth(position_of(sweep, result));
    least = MIN(least, factor);
  }
  return is_above ? least * GUIDE_OFFSET : least / GUIDE_OFFSET;
}

static gboolean covers_a_line(const Sweep *sweep, TwRect box) {
  for (guint i = 0; i < sweep->lines->len; i++) {
    const GPtrArray *results = line_at(sweep, i)->results;
    for (guint j = 0; j + 1 < results->len; j++) {
      double x0, y0, x1, y1;
      place(results->pdata[j], sweep, &x0, &y0);
      place(results->pdata[j + 1], sweep, &x1, &y1);
      /* The heights at which this piece enters and leaves the box's columns. */
      double left = MAX(x0, box.x), right = MIN(x1, box.x + box.width),
             slope = (y1 - y0) / (x1 - x0);
      double enters = y0 + slope * (left - x0), leaves = y0 + slope * (right - x0);
      if (left < right && MAX(enters, leaves) > box.y && MIN(enters, leaves) < box.y + box.height)
        return TRUE;
    }
  }
  return FALSE;
}

/* The label keeps to the guide's outer side, as far up as it finds room: crossovers have the
 * bottom. */
static void draw_guide(const Sweep *sweep, double (*growth)(double), const TwBenchLine *line,
                       gboolean is_above, const char *label) {
  const TwBenchLayout *layout = sweep->layout;
  const TwChart *chart = &sweep->chart;
  TwTextStyle style = {.color = &layout->theme->dim, .align_x = is_above, .align_y = is_above};
  TwRect around = tw_text_measure(layout->cr, layout->theme, &style, 0, 0, label);
  double scale = fit_guide(sweep, growth, line, is_above), label_x = NAN, label_y = NAN;
  gboolean label_is_clear = FALSE;
  for (int i = 0; i <= GUIDE_STEPS; i++) {
    double position = tw_axis_from_fraction(&chart->x, (double)i / GUIDE_STEPS);
    double x = tw_chart_x(chart, position), y = tw_chart_y(chart, scale * growth(position));
    cairo_line_to(layout->cr, x, y);
    TwRect box = {x + around.x - LABEL_PADDING, y + around.y - LABEL_PADDING,
                  around.width + 2 * LABEL_PADDING, around.height + 2 * LABEL_PADDING};
    gboolean is_clear = !covers_a_line(sweep, box);
    if ((is_clear || !label_is_clear) && tw_rect_contains(chart->area, box.x, box.y) &&
        tw_rect_contains(chart->area, box.x + box.width, box.y + box.height)) {
      label_x = x;
      label_y = y;
      label_is_clear = is_clear;
    }
  }
  cairo_save(layout->cr);
  cairo_set_dash(layout->cr, (double[]){1.5, 3}, 2, 0);
  cairo_set_line_width(layout->cr, 1.5);
  tw_set_color(layout->cr, layout->theme->dim, 0.8);
  cairo_stroke(layout->cr);
  cairo_restore(layout->cr);
  if (!isnan(label_x))
    tw_text_draw(layout->cr, layout->theme, &style, label_x, label_y, label);
}

/* The guides follow the first device's direct DFT and its last FFT, or what there is. */
static void draw_guides(const Sweep *sweep) {
  guint own = 0;
  while (own + 1 < sweep->lines->len && line_at(sweep, own)->contender.device->is_peer)
    own++;
  const TwBenchLine *first = line_at(sweep, own), *last = first;
  for (guint i = own + 1; i < sweep->lines->len; i++)
    if (line_at(sweep, i)->contender.device == first->contender.device)
      last = line_at(sweep, i);
  if (sweep->kind == TW_SWEEP_BATCH) {
    draw_guide(sweep, proportion, last, FALSE, _("in proportion"));
  } else {
    if (first->contender.method->algorithm == TW_ALGORITHM_DFT)
      draw_guide(sweep, square, first, TRUE, "N²");
    draw_guide(sweep, n_log_n, last, FALSE, "N log N");
  }
}

/* A ring round the point, and a line down to its label; `level` stacks the labels. */
static void draw_crossover(const Sweep *sweep, const TwBenchResult *result, int level) {
  const TwBenchLayout *layout = sweep->layout;
  const TwChart *chart = &sweep->chart;
  double em = layout->theme->font_size, radius = 0.65 * em;
  double x = tw_chart_x(chart, position_of(sweep, result));
  double y = tw_chart_y(chart, value_of(sweep, result));
  double bottom = chart->area.y + chart->area.height - 1.3 * em * level;
  TwColor color = tw_bench_device_color(layout->theme, result->contender.device);
  cairo_arc(layout->cr, x, y, radius, G_PI / 2, 5 * G_PI / 2);
  cairo_line_to(layout->cr, x, bottom);
  tw_set_color(layout->cr, color, 1);
  cairo_set_line_width(layout->cr, 1.2);
  cairo_stroke(layout->cr);

  /* Translators: marks the place in a plot from which a backend is faster than the CPU. */
  g_autofree char *label = g_strdup_printf(_("%s overtakes"), result->contender.device->label);
  TwTextStyle style = {
      .color = &color, .align_y = 1, .scale = TW_BENCH_SMALL, .is_bold = TRUE, .has_halo = TRUE};
  double width = tw_text_measure(layout->cr, layout->theme, &style, 0, 0, label).width;
  gboolean hangs_left = x + width + em > chart->area.x + chart->area.width;
  style.align_x = hangs_left;
  tw_text_draw(layout->cr, layout->theme, &style, x + (hangs_left ? -0.4 : 0.4) * em,
               bottom - 0.3 * em, label);
}

static gboolean has_line(const Sweep *sweep, const TwBenchDevice *device) {
  for (guint i = 0; i < sweep->lines->len; i++)
    if (line_at(sweep, i)->contender.device == device)
      return TRUE;
  return FALSE;
}

static void draw_crossovers(const Sweep *sweep) {
  const TwBenchView *view = sweep->layout->view;
  int level = 0;
  for (guint r = 0; r < view->reports->len; r++) {
    g_autoptr(GArray) found = tw_crossovers_find(view->reports->pdata[r], view->with_transfers);
    for (guint i = 0; i < found->len; i++) {
      const TwCrossover *crossover = &g_array_index(found, TwCrossover, i);
      if (crossover->kind == TW_CROSSOVER_FROM &&
          has_line(sweep, crossover->challenger->contender.device))
        draw_crossover(sweep, crossover->challenger, level++);
    }
  }
}

static gboolean may_have_dft(const Sweep *sweep) {
  for (guint i = 0; i < sweep->lines->len; i++) {
    const TwBenchMethod *method = line_at(sweep, i)->contender.method;
    if (method->algorithm == TW_ALGORITHM_DFT || method->is_kernel)
      return TRUE;
  }
  return FALSE;
}

static void draw_chart(Sweep *sweep) {
  TwBenchLayout *layout = sweep->layout;
  fit_chart(sweep);
  tw_chart_draw_grid(layout->cr, layout->theme, &sweep->chart);
  tw_chart_clip(layout->cr, &sweep->chart);
  if (layout->view->metric == TW_METRIC_TIME)
    draw_guides(sweep);
  tw_bench_lines_draw(layout, sweep->lines, sweep->chart.area, place, sweep);
  if (layout->view->metric != TW_METRIC_ERROR)
    draw_crossovers(sweep);
  cairo_restore(layout->cr);
  tw_chart_draw_axes(layout->cr, layout->theme, &sweep->chart);
}

void tw_bench_draw_sweep(TwBenchLayout *layout) {
  const TwBenchReport *first = layout->view->reports->pdata[0];
  g_autoptr(GArray) lines = tw_bench_lines_gather(layout->view);
  Sweep sweep = {.layout = layout, .kind = first->sweep, .lines = lines};
  trim_lines(&sweep);
  tw_bench_lines_draw_legend(layout);
  if (layout->view->metric == TW_METRIC_GFLOPS && may_have_dft(&sweep))
    tw_bench_write(layout, (TwTextStyle){.scale = TW_BENCH_SMALL, .is_bold = TRUE},
                   _("Higher is busier, not sooner done: the direct DFT is credited with 8·N² "
                     "operations and an FFT with 5·N·log₂N. Show Time to see which is faster."));
  g_autofree char *skips = describe_skips(layout);
  if (skips)
    tw_bench_reserve_note(layout, skips);
  if (lines->len)
    draw_chart(&sweep);
  if (skips)
    tw_bench_write_note(layout, skips);
}
