#include "bench/plots/tw-bench-picture.h"

#include "base/tw-output.h"
#include "bench/formats/tw-bench-file.h"
#include "bench/formats/tw-bench-table.h"
#include "bench/plots/tw-bench-bars.h"
#include "bench/plots/tw-bench-roofline.h"
#include "bench/plots/tw-bench-sweep.h"
#include "bench/plots/tw-kernel-plot.h"

#include <glib/gi18n.h>
#include <math.h>

#define EXPORT_WIDTH 1000
#define EXPORT_SWEEP_HEIGHT 680

const char *const tw_bench_extensions[] = {".json", ".csv", ".png", ".svg", ".pdf", NULL};

/* The first fault of each person's kernel. */
static void draw_faults(TwBenchLayout *layout, const TwBenchReport *report) {
  g_autoptr(GHashTable) told = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < report->results->len; i++) {
    const TwBenchResult *result = tw_bench_report_at(report, i);
    if (!result->fault || !g_hash_table_add(told, (gpointer)result->contender.method))
      continue;
    g_autofree char *who = tw_contender_describe(&result->contender);
    g_autofree char *subject = g_strdup_printf("%s, N = %zu", who, result->work.size);
    tw_kernel_draw_result(layout, subject, result->fault);
  }
}

/* Only what all results have in common: a recording may have other batches. */
static char *describe_work(const TwBenchView *view) {
  const TwBenchReport *first = view->reports->pdata[0];
  TwBenchCase pattern = tw_bench_report_get_pattern(first);
  for (guint i = 1; i < view->reports->len; i++)
    if (tw_bench_report_get_pattern(view->reports->pdata[i]).batch != pattern.batch)
      pattern.batch = 0;
  pattern.size = first->sweep == TW_SWEEP_SIZE ? 0 : pattern.size;
  pattern.batch = first->sweep == TW_SWEEP_BATCH ? 0 : pattern.batch;
  return tw_bench_describe_case(&pattern);
}

/* No line may end inside “49.9 µs” or “N = 1024”. */
static char *summarise_unbroken(const TwBenchView *view) {
  g_autofree char *summary = tw_bench_view_summarise(view);
  g_autoptr(GRegex) space = g_regex_new("(?<=\\d) (?=[nµm]?s\\b)| (?==)|(?<==) ", 0, 0, NULL);
  return g_regex_replace_literal(space, summary, -1, 0, "\u00a0", 0, NULL);
}

static void lay_out(TwBenchLayout *layout) {
  const TwBenchReport *first = layout->view->reports->pdata[0];
  double em = layout->theme->font_size, margin = round(TW_BENCH_MARGIN * em);
  layout->space = (TwRect){layout->space.x + margin, layout->space.y + margin,
                           layout->space.width - 2 * margin, layout->space.height - 2 * margin};

  g_autofree char *title = describe_work(layout->view);
  g_autofree char *summary = summarise_unbroken(layout->view);
  draw_faults(layout, first);
  tw_bench_write(layout, (TwTextStyle){.scale = 1.35, .is_bold = TRUE}, title);
  tw_bench_take(layout, 0.3 * em);
  if (*summary)
    tw_bench_write(layout, (TwTextStyle){.scale = 1.05}, summary);
  const char *note = _("All compute in float32. Tuned is Twiddle’s fastest FFT, which mixes large "
                       "radices and takes any N.");
  tw_bench_reserve_note(layout, note);
  tw_bench_take(layout, 0.5 * em);
  if (layout->view->shows_roofline)
    tw_bench_draw_roofline(layout);
  else if (first->sweep == TW_SWEEP_NONE)
    tw_bench_draw_bars(layout);
  else
    tw_bench_draw_sweep(layout);
  tw_bench_write_note(layout, note);
  tw_bench_take(layout, margin);
}

void tw_bench_view_draw(cairo_t *cr, const TwTheme *theme, TwRect bounds, gpointer view) {
  lay_out(&(TwBenchLayout){.cr = cr, .theme = theme, .view = view, .space = bounds});
}

static TwBenchLayout lay_out_unseen(const TwBenchView *view, const TwTheme *theme, TwRect bounds,
                                    double x, double y) {
  TwBenchLayout layout = {
      .cr = tw_bench_create_scratch(),
      .theme = theme,
      .view = view,
      .space = bounds,
      .pointer_x = x,
      .pointer_y = y,
  };
  lay_out(&layout);
  g_clear_pointer(&layout.cr, cairo_destroy);
  return layout;
}

double tw_bench_view_measure(const TwTheme *theme, double width, gpointer view) {
  return lay_out_unseen(view, theme, (TwRect){.width = width}, 0, 0).space.y;
}

const TwBenchResult *tw_bench_view_pick(const TwBenchView *view, const TwTheme *theme,
                                        TwRect bounds, double x, double y) {
  return lay_out_unseen(view, theme, bounds, x, y).picked;
}

const char *tw_bench_view_pick_key(const TwBenchView *view, const TwTheme *theme, TwRect bounds,
                                   double x, double y) {
  return lay_out_unseen(view, theme, bounds, x, y).picked_key;
}

TwFigure tw_bench_view_get_figure(const TwBenchView *view) {
  const TwBenchReport *first = view->reports->pdata[0];
  TwFigure figure = {.width = EXPORT_WIDTH};
  TwTheme theme = tw_figure_get_theme(&figure);
  double height = tw_bench_view_measure(&theme, figure.width, (gpointer)view);
  figure.height = (int)ceil(MAX(height, first->sweep != TW_SWEEP_NONE ? EXPORT_SWEEP_HEIGHT : 0));
  return figure;
}

static GBytes *render(TwBenchView *view, TwFigure figure, const char *path, GError **error) {
  g_autoptr(GString) caption = g_string_new(NULL);
  for (guint i = 0; i < view->reports->len; i++) {
    const TwBenchReport *report = view->reports->pdata[i];
    g_autofree char *origin = tw_bench_describe_origin(report);
    g_string_append_printf(caption, "%s%s · %s · %s", i ? "\n" : "", origin, report->machine.system,
                           report->program);
  }
  TwTheme theme = tw_figure_get_theme(&figure);
  figure.height = MAX(figure.height, (int)ceil(tw_bench_view_measure(&theme, figure.width, view)));
  return tw_figure_render(&figure, tw_bench_view_draw, view, caption->str, path, error);
}

GBytes *tw_bench_view_export(TwBenchView *view, const TwFigure *figure, const char *path,
                             GError **error) {
  if (tw_output_has_extension(path, ".json"))
    return tw_bench_report_to_json(view->reports->pdata[0]);
  if (tw_output_has_extension(path, ".csv"))
    return tw_bench_report_to_csv(view->reports->pdata[0]);
  return render(view, *figure, path, error);
}
