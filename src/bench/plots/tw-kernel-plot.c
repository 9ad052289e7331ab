#include "bench/plots/tw-kernel-plot.h"

#include "base/tw-number.h"
#include "plot/tw-chart.h"
#include "plot/tw-legend.h"

#include <glib/gi18n.h>
#include <math.h>

#define CHART_HEIGHT 13.0
#define LEAST_ERROR 1e-9
#define MOST_ERROR 1e1

static TwColor state_color(const TwTheme *theme, TwBinState state) {
  const TwColor colors[TW_N_BIN_STATES] = {theme->hues[TW_HUE_BLUE], theme->hues[TW_HUE_RED],
                                           theme->hues[TW_HUE_PINK], theme->dim};
  return colors[state];
}

static TwAxis bin_axis(const TwKernelResult *result, const char *title) {
  /* Writes outside the buffer are shown beside the bins. */
  double size = result->size, room = MAX(size / 16, 1);
  return (TwAxis){.min = -0.5 - (result->writes_before ? room : 0),
                  .max = size - 0.5 + (result->writes_after ? room : 0),
                  .style = TW_TICKS_WHOLE,
                  .title = title};
}

static void fill_bins(cairo_t *cr, const TwChart *chart, double first, double end, double error) {
  double left = floor(tw_chart_x(chart, first - 0.5)), right = floor(tw_chart_x(chart, end - 0.5));
  double top = round(tw_chart_y(chart, CLAMP(error, 1.5 * LEAST_ERROR, MOST_ERROR)));
  double width = right - left > 4 ? right - left - 1 : MAX(right - left, 1);
  cairo_rectangle(cr, left, top, width, chart->area.y + chart->area.height - top);
  cairo_fill(cr);
}

static void draw_errors(const TwBenchLayout *layout, TwRect bounds, const TwKernelResult *result) {
  cairo_t *cr = layout->cr;
  const TwTheme *theme = layout->theme;
  g_autofree char *title = g_strdup_printf(_("Output of transform %zu"), result->shown_transform);
  TwAxis decades = {.min = log10(LEAST_ERROR), .max = log10(MOST_ERROR), .style = TW_TICKS_WHOLE};
  decades.title = _("Error (power of 10)");
  TwChart labelled = tw_chart_fit(theme, bounds, bin_axis(result, title), decades);
  TwChart chart = labelled;
  chart.y = (TwAxis){.min = LEAST_ERROR, .max = MOST_ERROR, .is_log = TRUE};
  tw_chart_draw_grid(cr, theme, &labelled);
  tw_chart_clip(cr, &chart);
  double width = (double)result->size / result->n_cells;
  for (TwBinState state = TW_N_BIN_STATES; state-- > 0;) {
    tw_set_color(cr, state_color(theme, state), 1);
    for (guint i = 0; i < result->n_cells; i++)
      if (result->cells[i].state == state)
        fill_bins(cr, &chart, i * width, (i + 1) * width,
                  state == TW_BIN_UNWRITTEN ? MOST_ERROR : result->cells[i].error);
  }
  tw_set_color(cr, theme->hues[TW_HUE_ORANGE], 1);
  if (result->writes_before)
    fill_bins(cr, &chart, chart.x.min, 0, MOST_ERROR);
  if (result->writes_after)
    fill_bins(cr, &chart, result->size, chart.x.max + 1, MOST_ERROR);

  double y = round(tw_chart_y(&chart, tw_kernel_tolerance(result->size)));
  tw_set_color(cr, theme->foreground, 1);
  cairo_rectangle(cr, chart.area.x, y, chart.area.width, 1);
  cairo_fill(cr);
  tw_text_draw(cr, theme, &(TwTextStyle){.align_y = 1, .scale = TW_BENCH_SMALL, .has_halo = TRUE},
               chart.area.x + 4, y - 2, _("Tolerance"));
  cairo_restore(cr);
  tw_chart_draw_axes(cr, theme, &labelled);
}

static gboolean is_misplaced(const TwKernelCell *cell) {
  return cell->holds >= 0 && (guint32)cell->holds != cell->bin;
}

/* A right result would be the diagonal. */
static void draw_places(const TwBenchLayout *layout, TwRect bounds, const TwKernelResult *result) {
  cairo_t *cr = layout->cr;
  TwChart chart = tw_chart_fit(layout->theme, bounds, bin_axis(result, _("Output")),
                               bin_axis(result, _("Bin that it holds")));
  tw_chart_draw_grid(cr, layout->theme, &chart);
  double side = CLAMP(chart.area.height / sqrt(result->n_cells) / 4, 1, 6);
  for (guint i = 0; i < result->n_cells; i++) {
    const TwKernelCell *cell = &result->cells[i];
    if (cell->holds < 0)
      continue;
    tw_set_color(cr, state_color(layout->theme, is_misplaced(cell) ? TW_BIN_WRONG : TW_BIN_RIGHT),
                 1);
    cairo_rectangle(cr, tw_chart_x(&chart, cell->bin) - side / 2,
                    tw_chart_y(&chart, cell->holds) - side / 2, side, side);
    cairo_fill(cr);
  }
  tw_chart_draw_axes(cr, layout->theme, &chart);
}

static void draw_bins(TwBenchLayout *layout, const TwKernelResult *result) {
  const TwTheme *theme = layout->theme;
  guint counts[TW_N_BIN_STATES] = {0}, n_misplaced = 0;
  for (guint i = 0; i < result->n_cells; i++) {
    counts[result->cells[i].state]++;
    n_misplaced += is_misplaced(&result->cells[i]);
  }
  TwRect line = tw_bench_take(layout, 2 * theme->font_size);
  double middle = line.y + line.height / 2;
  for (TwBinState state = 0; state < TW_N_BIN_STATES; state++)
    if (counts[state])
      line.x = tw_legend_draw_entry(layout->cr, theme, line.x, middle, state_color(theme, state),
                                    _(tw_bin_state_names[state].label));
  if (result->writes_before || result->writes_after)
    tw_legend_draw_entry(layout->cr, theme, line.x, middle, theme->hues[TW_HUE_ORANGE],
                         _("Outside the buffer"));

  TwRect bounds = tw_bench_take(layout, CHART_HEIGHT * theme->font_size);
  /* Among thousands of wrong values, a few match some bin by chance. */
  if (n_misplaced > result->n_cells / 8) {
    double width = MIN(bounds.width / 2, 1.4 * bounds.height);
    bounds.width -= width;
    draw_places(layout, (TwRect){bounds.x + bounds.width, bounds.y, width, bounds.height}, result);
  }
  draw_errors(layout, bounds, result);
}

void tw_kernel_draw_result(TwBenchLayout *layout, const char *subject,
                           const TwKernelResult *result) {
  gboolean is_right = result->verdict == TW_VERDICT_RIGHT;
  g_autofree char *verdict = tw_kernel_describe_verdict(result->verdict, result->diagnosis);
  g_autofree char *title = g_strdup_printf("%s · %s", subject, verdict);
  TwTextStyle style = {.color = &layout->theme->hues[is_right ? TW_HUE_BLUE : TW_HUE_RED],
                       .scale = 1.1,
                       .is_bold = TRUE};
  tw_bench_write(layout, style, title);
  if (is_right) {
    g_autofree char *time = tw_number_format_duration(result->times.compute / result->batch);
    g_autofree char *figures =
        g_strdup_printf(_("%s a transform in a batch of %zu, with an error of %.1e."), time,
                        result->batch, result->error);
    tw_bench_write(layout, (TwTextStyle){0}, figures);
  } else if (result->verdict == TW_VERDICT_NO_COMPILE) {
    g_autofree char *log = g_markup_printf_escaped("<tt>%s</tt>", result->message);
    tw_bench_write(layout, (TwTextStyle){.scale = TW_BENCH_SMALL, .is_markup = TRUE}, log);
  } else {
    tw_bench_write(layout, (TwTextStyle){0}, result->message);
    if (result->n_cells)
      draw_bins(layout, result);
  }
  tw_bench_take(layout, layout->theme->font_size);
}

static double lay_out(cairo_t *cr, const TwTheme *theme, TwRect bounds, const GPtrArray *results) {
  double margin = round(TW_BENCH_MARGIN * theme->font_size);
  TwBenchLayout layout = {
      .cr = cr,
      .theme = theme,
      .space = {bounds.x + margin, bounds.y + margin, bounds.width - 2 * margin, bounds.height}};
  for (guint i = 0; i < results->len; i++) {
    const TwKernelResult *result = results->pdata[i];
    g_autofree char *subject = g_strdup_printf("N = %zu", result->size);
    tw_kernel_draw_result(&layout, subject, result);
  }
  return layout.space.y;
}

void tw_kernel_results_draw(cairo_t *cr, const TwTheme *theme, TwRect bounds, gpointer results) {
  lay_out(cr, theme, bounds, results);
}

double tw_kernel_results_measure(const TwTheme *theme, double width, gpointer results) {
  cairo_t *cr = tw_bench_create_scratch();
  double height = lay_out(cr, theme, (TwRect){.width = width}, results);
  cairo_destroy(cr);
  return height;
}
