#include "bench/plots/tw-bench-brief.h"

#include "base/tw-number.h"
#include "bench/plots/tw-bench-style.h"

#include <glib/gi18n.h>
#include <math.h>

#define BAR_HEIGHT 0.6
#define SHORTEST_BAR_PIXELS 2

static char *describe_time(const TwBenchResult *result) {
  if (result->skipped)
    return g_strdup(result->contender.device->missing ? _("not available") : _("skipped"));
  if (result->runs == 0)
    return g_strdup(_("measuring…"));
  if (result->is_wrong)
    return g_strdup(_("wrong result"));
  return tw_number_format_duration(tw_bench_result_time(result, TRUE) / result->work.batch);
}

static void draw_bar(TwBenchLayout *layout, const TwBenchResult *result, double longest) {
  const TwTheme *theme = layout->theme;
  TwRect bar = tw_bench_take(layout, BAR_HEIGHT * theme->font_size), parts[TW_N_PHASES];
  tw_rect_trace(layout->cr, bar);
  tw_set_color(layout->cr, theme->grid, 0.6);
  cairo_fill(layout->cr);
  tw_bench_take(layout, 0.15 * theme->font_size);
  if (!tw_bench_result_is_ranked(result))
    return;
  bar.width = MAX(bar.width * tw_bench_result_time(result, TRUE) / longest, SHORTEST_BAR_PIXELS);
  tw_bench_split(result, bar, parts);
  for (TwPhase phase = 0; phase < TW_N_PHASES; phase++) {
    tw_rect_trace(layout->cr, parts[phase]);
    tw_set_color(layout->cr, tw_bench_device_color(theme, result->contender.device),
                 phase == TW_PHASE_COMPUTE ? 1 : 0.4);
    cairo_fill(layout->cr);
  }
}

static char *describe_resident(const TwBenchResult *result) {
  g_autofree char *time = tw_number_format_duration(result->resident / result->work.batch);
  /* Translators: %s is a time, which holds if the audio is kept in the device's memory. */
  return g_strdup_printf(_("%s resident"), time);
}

/* A thin bar, which narrows to a line if it would cover its label. */
static void draw_resident(TwBenchLayout *layout, const TwBenchResult *result, double longest) {
  const TwTheme *theme = layout->theme;
  TwRect line = tw_bench_take(layout, theme->font_size), bar = line;
  g_autofree char *time = describe_resident(result);
  TwTextStyle style = {.color = &theme->dim, .scale = 0.82, .align_x = 1, .align_y = 0.5};
  TwRect label =
      tw_text_draw(layout->cr, theme, &style, line.x + line.width, line.y + line.height / 2, time);
  bar.width = MAX(line.width * result->resident / longest, SHORTEST_BAR_PIXELS);
  bar.height = bar.x + bar.width > label.x ? 1 : round(BAR_HEIGHT * theme->font_size / 2);
  tw_rect_trace(layout->cr, bar);
  tw_set_color(layout->cr, tw_bench_device_color(theme, result->contender.device), 1);
  cairo_fill(layout->cr);
}

static void draw_device(TwBenchLayout *layout, const TwBenchResult *result, double longest) {
  const TwTheme *theme = layout->theme;
  const TwBenchDevice *device = result->contender.device;
  gboolean is_ranked = tw_bench_result_is_ranked(result);
  g_autofree char *time = describe_time(result);
  TwRect line = tw_bench_take(layout, 1.45 * theme->font_size);
  TwTextStyle style = {.color = result->is_wrong ? &theme->hues[TW_HUE_RED]
                                : is_ranked      ? &theme->foreground
                                                 : &theme->dim,
                       .align_x = 1,
                       .is_bold = result->runs > 0};
  TwRect box = tw_text_draw(layout->cr, theme, &style, line.x + line.width, line.y, time);
  style = (TwTextStyle){.color = style.color, .max_width = MAX(box.x - line.x, 1)};
  TwRect label = tw_text_draw(layout->cr, theme, &style, line.x, line.y, device->label);

  double name_x = label.x + label.width + 0.5 * theme->font_size;
  style = (TwTextStyle){.color = &theme->dim,
                        .scale = 0.82,
                        .align_y = 0.5,
                        .max_width = MAX(box.x - name_x - 0.5 * theme->font_size, 1)};
  tw_text_draw(layout->cr, theme, &style, name_x, label.y + 0.55 * label.height, device->name);
  if (!result->skipped) {
    draw_bar(layout, result, longest);
    if (tw_bench_result_other_time(result) > 0)
      draw_resident(layout, result, longest);
    return;
  }
  style = (TwTextStyle){.color = &theme->dim, .scale = 0.82, .max_width = line.width};
  tw_bench_take(
      layout,
      tw_text_draw(layout->cr, theme, &style, line.x, layout->space.y, result->skipped).height);
}

static double draw_report(cairo_t *cr, const TwTheme *theme, TwRect bounds,
                          const TwBenchReport *report) {
  double longest = 0;
  for (guint i = 0; i < report->results->len; i++) {
    const TwBenchResult *result = tw_bench_report_at(report, i);
    if (tw_bench_result_is_ranked(result))
      longest = fmax(longest, fmax(tw_bench_result_time(result, TRUE), result->resident));
  }
  TwBenchLayout layout = {.cr = cr, .theme = theme, .space = bounds};
  for (guint i = 0; i < report->results->len; i++) {
    tw_bench_take(&layout, i ? 0.3 * theme->font_size : 0);
    draw_device(&layout, tw_bench_report_at(report, i), longest);
  }
  return layout.space.y - bounds.y;
}

void tw_bench_brief_draw(cairo_t *cr, const TwTheme *theme, TwRect bounds, gpointer report) {
  draw_report(cr, theme, bounds, report);
}

double tw_bench_brief_measure(const TwTheme *theme, double width, gpointer report) {
  cairo_t *cr = tw_bench_create_scratch();
  double height = draw_report(cr, theme, (TwRect){.width = width}, report);
  cairo_destroy(cr);
  return height;
}

char *tw_bench_brief_describe(const TwBenchReport *report) {
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < report->results->len; i++) {
    const TwBenchResult *result = tw_bench_report_at(report, i);
    const TwBenchDevice *device = result->contender.device;
    g_autofree char *time = describe_time(result);
    g_string_append_printf(text, "%s%s: %s (%s)", i ? "\n" : "", device->label, time,
                           result->skipped ?: device->name);
    g_autofree char *resident = describe_resident(result);
    if (tw_bench_result_other_time(result) > 0)
      g_string_append_printf(text, ", %s", resident);
  }
  return g_string_free(text, FALSE);
}
