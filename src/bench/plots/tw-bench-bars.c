#include "bench/plots/tw-bench-bars.h"

#include "base/tw-number.h"
#include "bench/formats/tw-bench-table.h"
#include "bench/tw-crossover.h"
#include "plot/tw-axis.h"
#include "plot/tw-legend.h"

#include <glib/gi18n.h>
#include <math.h>

/* Lengths cannot be added on a log axis, so each row has two bars: its whole time on that axis, and
 * beside it a bar of fixed length that is divided among the phases. */

#define LINE 1.8
#define BAR_HEIGHT 1.1
#define GAP 0.8
#define NAME_WIDTH 7.2
#define KERNEL_NAME_WIDTH 11.5
#define FIGURE_WIDTH 4.5
#define SPEED_UP_WIDTH 6.8 /* for “0.0000012×” */
#define SPLIT_WIDTH 8.0
#define LEAST_BAR_WIDTH 9.0

typedef enum {
  CELL_NAME,
  CELL_BAR,
  CELL_TIME,
  CELL_SPLIT,
  CELL_SPEED_UP,
  CELL_PLAN,
  CELL_ERROR,
  N_CELLS,
} Cell;

typedef struct {
  TwBenchLayout *layout;
  TwRect cells[N_CELLS]; /* of a row at y = 0; one that does not fit has no width */
  TwAxis axis;
} Bars;

static gboolean has_kernel(const TwBenchReport *report) {
  for (guint i = 0; i < report->results->len; i++)
    if (tw_bench_report_at(report, i)->contender.method->is_kernel)
      return TRUE;
  return FALSE;
}

static double fit_name_width(const TwBenchView *view) {
  for (guint r = 0; r < view->reports->len; r++)
    if (has_kernel(view->reports->pdata[r]))
      return KERNEL_NAME_WIDTH;
  return NAME_WIDTH;
}

/* A narrow picture leaves out columns, from the right, so that the bars keep some length. */
static void lay_out_cells(Bars *bars) {
  double em = bars->layout->theme->font_size;
  double widths[N_CELLS] = {[CELL_NAME] = fit_name_width(bars->layout->view),
                            [CELL_BAR] = LEAST_BAR_WIDTH,
                            [CELL_TIME] = FIGURE_WIDTH + GAP,
                            [CELL_SPLIT] = SPLIT_WIDTH + GAP,
                            [CELL_SPEED_UP] = SPEED_UP_WIDTH,
                            [CELL_PLAN] = FIGURE_WIDTH,
                            [CELL_ERROR] = FIGURE_WIDTH};
  double spare = bars->layout->space.width / em;
  for (Cell cell = 0; cell < N_CELLS; cell++)
    spare -= widths[cell];
  for (Cell cell = CELL_ERROR; cell > CELL_TIME && spare < 0; cell--) {
    spare += widths[cell];
    widths[cell] = 0;
  }
  widths[CELL_BAR] = MAX(widths[CELL_BAR] + spare, 1);

  double x = bars->layout->space.x;
  for (Cell cell = 0; cell < N_CELLS; cell++) {
    double gap = cell == CELL_SPLIT && widths[cell] > 0 ? GAP : 0;
    bars->cells[cell] =
        (TwRect){round(x + gap * em), 0, round((widths[cell] - gap) * em), round(LINE * em)};
    x += widths[cell] * em;
  }
}

static TwAxis fit_axis(const TwBenchView *view) {
  double shortest = INFINITY, longest = 0;
  for (guint r = 0; r < view->reports->len; r++) {
    const TwBenchReport *report = view->reports->pdata[r];
    for (guint i = 0; i < report->results->len; i++) {
      const TwBenchResult *result = tw_bench_report_at(report, i);
      if (!tw_bench_result_is_ranked(result))
        continue;
      /* Both ways of counting, so that the switch moves the bars and not the axis. */
      shortest = MIN(shortest, result->compute);
      longest = MAX(longest, MAX(tw_bench_result_time(result, TRUE), result->total_spread.high));
      shortest = MIN(shortest, result->resident ?: shortest);
      longest = MAX(longest, result->uploaded);
    }
  }
  if (longest == 0)
    return (TwAxis){1, 10, TRUE, TW_TICKS_NONE, NULL};
  double min = pow(10, floor(log10(shortest / 2)));
  return (TwAxis){min, MAX(longest * 1.1, min * 10.1), TRUE, TW_TICKS_DURATION, NULL};
}

static TwRect cell_at(const Bars *bars, Cell cell, TwRect row) {
  TwRect rect = bars->cells[cell];
  rect.y += row.y;
  return rect;
}

static double x_of(const Bars *bars, double seconds) {
  TwRect cell = bars->cells[CELL_BAR];
  return round(cell.x + cell.width * CLAMP(tw_axis_to_fraction(&bars->axis, seconds), 0, 1));
}

static int get_ticks(const Bars *bars, TwTick *ticks) {
  double room = bars->cells[CELL_BAR].width / (4.5 * bars->layout->theme->font_size);
  return tw_axis_get_ticks(&bars->axis, room, ticks);
}

static void write_in(const Bars *bars, TwRect rect, TwTextStyle style, const char *text) {
  if (rect.width <= 0)
    return;
  style.align_y = 0.5;
  style.max_width = rect.width;
  tw_text_draw(bars->layout->cr, bars->layout->theme, &style, rect.x + style.align_x * rect.width,
               rect.y + rect.height / 2, text);
}

static void fill(cairo_t *cr, TwRect rect, TwColor color, double alpha) {
  tw_rect_trace(cr, rect);
  tw_set_color(cr, color, alpha);
  cairo_fill(cr);
}

static TwRect thin(const Bars *bars, TwRect cell) {
  double height = round(BAR_HEIGHT * bars->layout->theme->font_size);
  return (TwRect){cell.x, round(cell.y + (cell.height - height) / 2), cell.width, height};
}

static void draw_column_titles(Bars *bars) {
  TwBenchLayout *layout = bars->layout;
  TwRect row = tw_bench_take(layout, bars->cells[CELL_BAR].height);
  TwTextStyle style = {.color = &layout->theme->dim, .align_x = 0.5, .scale = TW_BENCH_SMALL};
  TwTick ticks[TW_MAX_TICKS];
  for (int i = 0, count = get_ticks(bars, ticks); i < count; i++) {
    TwRect label = cell_at(bars, CELL_TIME, row);
    label.x = x_of(bars, ticks[i].value) - label.width / 2;
    write_in(bars, label, style, ticks[i].label);
  }
  /* Translators: narrow column titles. This one is for the shares of upload, compute, download. */
  write_in(bars, cell_at(bars, CELL_SPLIT, row), style, _("Split"));
  style.align_x = 1;
  write_in(bars, cell_at(bars, CELL_TIME, row), style, _("Time"));
  write_in(bars, cell_at(bars, CELL_SPEED_UP, row), style, _("Speed-up"));
  write_in(bars, cell_at(bars, CELL_PLAN, row), style, _("Plan"));
  write_in(bars, cell_at(bars, CELL_ERROR, row), style, _("Error"));
  fill(layout->cr, tw_bench_take(layout, 1), layout->theme->dim, 0.35);
}

static void hatch(cairo_t *cr, TwRect bar, TwColor color) {
  cairo_save(cr);
  tw_rect_trace(cr, bar);
  cairo_clip_preserve(cr);
  for (int i = -2; i * bar.height / 2 < bar.width; i++) {
    cairo_move_to(cr, bar.x + i * bar.height / 2, bar.y + bar.height);
    cairo_rel_line_to(cr, bar.height, -bar.height);
  }
  tw_set_color(cr, color, 1);
  cairo_set_line_width(cr, 2);
  cairo_stroke(cr);
  cairo_restore(cr);
}

static void draw_bar(const Bars *bars, TwRect cell, const TwBenchResult *result) {
  cairo_t *cr = bars->layout->cr;
  const TwTheme *theme = bars->layout->theme;
  gboolean with_transfers = bars->layout->view->with_transfers;
  TwTick ticks[TW_MAX_TICKS];
  for (int i = 0, count = get_ticks(bars, ticks); i < count; i++)
    if (*ticks[i].label)
      fill(cr, (TwRect){x_of(bars, ticks[i].value), cell.y, 1, cell.height}, theme->grid, 1);

  TwRect bar = thin(bars, cell);
  bar.width = x_of(bars, tw_bench_result_time(result, with_transfers)) - bar.x;
  TwColor color = tw_bench_device_color(theme, result->contender.device);
  if (result->contender.device->is_peer)
    hatch(cr, bar, color);
  else
    fill(cr, bar, tw_bench_bar_color(theme, color), 1);

  TwSpread spread = tw_bench_result_spread(result, with_transfers);
  double low = x_of(bars, spread.low), high = x_of(bars, spread.high);
  double middle = floor(bar.y + bar.height / 2), reach = round(bar.height / 4);
  fill(cr, (TwRect){low, middle, high - low, 1}, theme->foreground, 1);
  fill(cr, (TwRect){low - 1, middle - reach, 1, 2 * reach + 1}, theme->foreground, 1);
  fill(cr, (TwRect){high, middle - reach, 1, 2 * reach + 1}, theme->foreground, 1);
}

static void draw_split(const Bars *bars, TwRect cell, const TwBenchResult *result) {
  const TwBenchLayout *layout = bars->layout;
  TwRect parts[TW_N_PHASES];
  tw_bench_split(result, thin(bars, cell), parts);
  for (TwPhase phase = 0; phase < TW_N_PHASES; phase++) {
    gboolean counts = layout->view->with_transfers || phase == TW_PHASE_COMPUTE;
    fill(layout->cr, parts[phase], tw_bench_phase_color(layout->theme, phase), counts ? 1 : 0.3);
    g_autofree char *percent = g_strdup_printf("%.0f%%", 100 * tw_bench_phase_time(result, phase) /
                                                             tw_bench_result_time(result, TRUE));
    if (parts[phase].width > 2.1 * layout->theme->font_size)
      write_in(bars, parts[phase], (TwTextStyle){.align_x = 0.5, .scale = 0.78}, percent);
  }
}

static void draw_figures(const Bars *bars, TwRect row, const TwBenchResult *result) {
  const TwBenchView *view = bars->layout->view;
  double seconds = tw_bench_result_time(result, view->with_transfers);
  g_autofree char *time = tw_number_format_duration(seconds);
  g_autofree char *plan = tw_number_format_duration(result->plan);
  TwTextStyle style = {.align_x = 1};
  write_in(bars, cell_at(bars, CELL_TIME, row), (TwTextStyle){.align_x = 1, .is_bold = TRUE}, time);
  if (view->baseline && view->baseline != result) {
    g_autofree char *speed_up =
        tw_bench_format_ratio(tw_bench_result_time(view->baseline, view->with_transfers) / seconds);
    write_in(bars, cell_at(bars, CELL_SPEED_UP, row), style, speed_up);
  }
  style.color = &bars->layout->theme->dim;
  style.scale = TW_BENCH_SMALL;
  if (view->baseline == result)
    write_in(bars, cell_at(bars, CELL_SPEED_UP, row), style, _("baseline"));
  write_in(bars, cell_at(bars, CELL_PLAN, row), style, plan);
  g_autofree char *error =
      isfinite(result->error) ? g_strdup_printf("%.1e", result->error) : g_strdup("–");
  write_in(bars, cell_at(bars, CELL_ERROR, row), style, error);
}

/* A paler bar under the result's own, for the same work with the samples in the other place. */
static void draw_other_way(const Bars *bars, const TwBenchResult *result) {
  TwBenchLayout *layout = bars->layout;
  const TwTheme *theme = layout->theme;
  double seconds = tw_bench_result_other_time(result);
  TwRect row = tw_bench_take(layout, bars->cells[CELL_BAR].height);
  TwRect name = cell_at(bars, CELL_NAME, row), bar = thin(bars, cell_at(bars, CELL_BAR, row));
  name.x += GAP * theme->font_size;
  name.width -= GAP * theme->font_size;
  bar.width = x_of(bars, seconds) - bar.x;
  fill(layout->cr, bar, tw_bench_device_color(theme, result->contender.device), 0.35);
  g_autofree char *time = tw_number_format_duration(seconds);
  write_in(bars, name, (TwTextStyle){.color = &theme->dim, .scale = TW_BENCH_SMALL},
           tw_bench_result_other_label(result));
  write_in(bars, cell_at(bars, CELL_TIME, row), (TwTextStyle){.align_x = 1}, time);
}

/* Why a result has no bar, in the bar's place. */
static void draw_reason(const Bars *bars, const TwBenchResult *result) {
  TwBenchLayout *layout = bars->layout;
  const TwTheme *theme = layout->theme;
  TwRect cell = bars->cells[CELL_BAR];
  g_autofree char *text =
      result->skipped ? tw_bench_describe_skip(result)
      : isfinite(result->error)
          ? g_strdup_printf(_("Wrong result, not ranked: its error is %.1e."), result->error)
          : g_strdup(_("Wrong result, not ranked."));
  gboolean is_fault = !result->skipped || result->fault;
  TwTextStyle style = {.color = !is_fault ? &theme->dim : &theme->hues[TW_HUE_RED],
                       .scale = TW_BENCH_SMALL,
                       .max_width = MAX(layout->space.x + layout->space.width - cell.x, 1),
                       .wraps = TRUE,
                       .is_bold = is_fault};
  double padding = 0.3 * theme->font_size;
  TwRect box = tw_text_draw(layout->cr, theme, &style, cell.x, layout->space.y + padding, text);
  tw_bench_take(layout, MAX(cell.height, box.height + 2 * padding));
}

static void draw_row(const Bars *bars, const TwBenchResult *result) {
  TwBenchLayout *layout = bars->layout;
  const TwContender *contender = &result->contender;
  TwRect row = layout->space;
  write_in(bars, cell_at(bars, CELL_NAME, row), (TwTextStyle){0},
           /* Translators: another library, timed for comparison. */
           contender->device->is_peer ? _("Reference")
                                      : tw_bench_method_get_label(contender->method));
  if (tw_bench_result_is_ranked(result)) {
    tw_bench_take(layout, bars->cells[CELL_BAR].height);
    draw_bar(bars, cell_at(bars, CELL_BAR, row), result);
    draw_split(bars, cell_at(bars, CELL_SPLIT, row), result);
    draw_figures(bars, row, result);
    /* That is a whole call, which cannot stand beside compute alone. */
    if (layout->view->with_transfers && tw_bench_result_other_time(result) > 0)
      draw_other_way(bars, result);
  } else {
    draw_reason(bars, result);
  }
  row.height = layout->space.y - row.y;
  if (tw_rect_contains(row, layout->pointer_x, layout->pointer_y))
    layout->picked = result;
}

static void draw_device_title(const Bars *bars, const TwBenchDevice *device) {
  TwBenchLayout *layout = bars->layout;
  const TwTheme *theme = layout->theme;
  TwTextStyle dim = {.color = &theme->dim, .scale = TW_BENCH_SMALL};
  TwColor color =
      device->missing || device->is_peer ? theme->dim : tw_bench_device_color(theme, device);
  tw_bench_take(layout, 0.5 * theme->font_size);
  TwRect line = tw_bench_take(layout, 1.5 * theme->font_size);
  TwTextStyle style = {.color = &color, .align_y = 0.5, .max_width = line.width, .is_bold = TRUE};
  TwRect label =
      tw_text_draw(layout->cr, theme, &style, line.x, line.y + line.height / 2, device->label);
  double indent = MAX(label.width + GAP * theme->font_size, bars->cells[CELL_NAME].width);
  if (indent < line.width)
    write_in(bars, (TwRect){line.x + indent, line.y, line.width - indent, line.height}, dim,
             device->name);
  if (device->missing)
    tw_bench_write(layout, dim, device->missing);
}

static void draw_devices(Bars *bars, const TwBenchReport *report, gboolean draws_gpus,
                         gboolean draws_cpus) {
  for (guint i = 0; i < report->results->len; i++) {
    const TwBenchResult *result = tw_bench_report_at(report, i);
    const TwBenchDevice *device = result->contender.device;
    if (!(device->kind == TW_DEVICE_GPU ? draws_gpus : draws_cpus))
      continue;
    if (i == 0 || device != tw_bench_report_at(report, i - 1)->contender.device)
      draw_device_title(bars, device);
    if (!device->missing)
      draw_row(bars, result);
  }
}

static void draw_report(Bars *bars, const TwBenchReport *report) {
  TwBenchLayout *layout = bars->layout;
  g_autofree char *machine = tw_bench_describe_machine(report);
  g_autofree char *origin = tw_bench_describe_origin(report);
  if (layout->view->reports->len > 1) {
    tw_bench_write(layout, (TwTextStyle){.scale = 1.1, .is_bold = TRUE}, machine);
    tw_bench_write_note(layout, origin);
  }
  draw_column_titles(bars);
  /* A recording is opened for its GPU, so that comes first. */
  if (report->is_recorded)
    draw_devices(bars, report, TRUE, FALSE);
  draw_devices(bars, report, !report->is_recorded, TRUE);
  tw_bench_take(layout, layout->theme->font_size);
  /* The summary has named a lone recording, so its details can wait. An export has a caption. */
  if (report->is_recorded && layout->view->reports->len == 1 && layout->view->is_interactive)
    tw_bench_write_note(layout, origin);
}

static void draw_key(TwBenchLayout *layout) {
  TwRect line = tw_bench_take(layout, LINE * layout->theme->font_size);
  for (TwPhase phase = 0; phase < TW_N_PHASES; phase++)
    line.x = tw_legend_draw_entry(layout->cr, layout->theme, line.x, line.y + line.height / 2,
                                  tw_bench_phase_color(layout->theme, phase),
                                  _(tw_phase_names[phase].label));
  tw_bench_take(layout, 0.5 * layout->theme->font_size);
}

static void write_method(TwBenchLayout *layout) {
  tw_bench_write_note(layout,
                      layout->view->with_transfers
                          ? _("Bars show the median time with transfers, on a logarithmic axis. "
                              "Whiskers span the middle half of the runs.")
                          : _("Bars show the median time without transfers, on a logarithmic axis. "
                              "Whiskers span the middle half of the runs."));
}

void tw_bench_draw_bars(TwBenchLayout *layout) {
  Bars bars = {.layout = layout, .axis = fit_axis(layout->view)};
  lay_out_cells(&bars);
  if (bars.cells[CELL_SPLIT].width > 0)
    draw_key(layout);
  /* A recording comes first too, unless the person is working on a kernel. */
  const GPtrArray *reports = layout->view->reports;
  for (guint i = 0; i < reports->len; i++)
    draw_report(&bars, reports->pdata[has_kernel(reports->pdata[0]) ? i : reports->len - 1 - i]);
  write_method(layout);
}
