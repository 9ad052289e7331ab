#include "ui/analyse/tw-timeline-marks.h"

#include "audio/live/tw-gaps.h"
#include "base/tw-number.h"
#include "plot/tw-caption.h"

#include <math.h>

#define BOX_STEPS 100.0 /* a box's edges are given to this part of its size */

static void get_selected_times(TwDocument *document, double *start, double *end) {
  const TwSourceInfo *info = tw_source_get_info(tw_document_get_source(document));
  TwSpan span = tw_settings_get_span(tw_document_get_settings(document), info);
  *start = span.start / info->sample_rate;
  *end = (span.start + span.count) / info->sample_rate;
}

char *tw_timeline_marks_describe_box(TwDocument *document, TwBoxMeter *meter, int trace) {
  const TwBand *band = tw_document_get_box(document);
  double start = 0, end = 0;
  get_selected_times(document, &start, &end);
  int time_decimals = (int)CLAMP(ceil(-log10((end - start) / BOX_STEPS)), 3, 7);
  int hertz_decimals = (int)CLAMP(ceil(-log10((band->high - band->low) / BOX_STEPS)), 0, 6);
  g_autofree char *from = tw_number_format_time(start, time_decimals);
  g_autofree char *to = tw_number_format_time(end, time_decimals);
  g_autofree char *level = tw_box_meter_describe(meter, trace);
  return g_strdup_printf("%s–%s s · %.*f–%.*f Hz%s%s", from, to, hertz_decimals, band->low,
                         hertz_decimals, band->high, level ? " · " : "", level ?: "");
}

/* The path as a thin line with an edge of the background's colour, which shows on any picture. */
static void stroke_mark(cairo_t *cr, const TwTheme *theme, TwColor color) {
  tw_set_color(cr, theme->background, 0.7);
  cairo_set_line_width(cr, 3);
  cairo_stroke_preserve(cr);
  tw_set_color(cr, color, 1);
  cairo_set_line_width(cr, 1);
  cairo_stroke(cr);
}

static void draw_time_mark(cairo_t *cr, const TwTheme *theme, const TwChart *chart, double seconds,
                           TwColor color) {
  cairo_move_to(cr, floor(tw_chart_x(chart, seconds)) + 0.5, chart->area.y);
  cairo_rel_line_to(cr, 0, chart->area.height);
  stroke_mark(cr, theme, color);
}

static void fade_outside(cairo_t *cr, const TwTheme *theme, const TwChart *chart, double start,
                         double end) {
  TwRect area = chart->area;
  double left = floor(tw_chart_x(chart, start)), right = floor(tw_chart_x(chart, end));
  tw_set_color(cr, theme->background, 0.65);
  cairo_rectangle(cr, area.x, area.y, MAX(left - area.x, 0), area.height);
  cairo_rectangle(cr, right, area.y, MAX(area.x + area.width - right, 0), area.height);
  cairo_fill(cr);
}

/* The label goes above the box, or else below it, or else inside. */
static void draw_box(cairo_t *cr, const TwTheme *theme, const TwChart *panel, double start,
                     double end, TwBand band, const char *label) {
  TwRect area = panel->area;
  double left = floor(tw_chart_x(panel, start)), right = floor(tw_chart_x(panel, end));
  double top = floor(tw_chart_y(panel, band.high)), bottom = floor(tw_chart_y(panel, band.low));
  TwRect box = {left + 0.5, top + 0.5, right - left, bottom - top};
  if (!tw_rect_overlaps(box, area))
    return;
  tw_chart_clip(cr, panel);
  tw_rect_trace(cr, box);
  stroke_mark(cr, theme, theme->foreground);
  if (label) {
    TwTextStyle style = {.scale = 0.9, .max_width = area.width - 6, .has_halo = TRUE};
    TwRect size = tw_text_measure(cr, theme, &style, 0, 0, label);
    double y = top - size.height - 2;
    if (y < area.y)
      y = bottom + size.height + 3 <= area.y + area.height ? bottom + 3 : MAX(top, area.y) + 3;
    tw_text_draw(cr, theme, &style,
                 CLAMP(left + 2, area.x + 3, area.x + area.width - size.width - 3), y, label);
  }
  cairo_restore(cr);
}

static void draw_gaps(cairo_t *cr, const TwTheme *theme, const TwChart *chart,
                      const TwSourceInfo *info) {
  double labelled_to = -INFINITY;
  for (int i = 0; i < info->n_gaps; i++) {
    const TwGap *gap = &info->gaps[i];
    TwColor color = gap->kind == TW_GAP_LOSS ? theme->hues[TW_HUE_RED] : theme->foreground;
    double end = (gap->start + gap->count) / info->sample_rate, x = tw_chart_x(chart, end) + 3;
    draw_time_mark(cr, theme, chart, gap->start / info->sample_rate, color);
    draw_time_mark(cr, theme, chart, end, color);
    if (x < labelled_to || end < chart->x.min || end > chart->x.max)
      continue;
    g_autofree char *label = tw_gap_dup_label(gap, info->sample_rate);
    TwTextStyle style = {.color = &color, .scale = 0.9, .has_halo = TRUE};
    tw_text_draw(cr, theme, &style, x, chart->area.y, label);
    labelled_to = x + tw_text_measure(cr, theme, &style, 0, 0, label).width;
  }
}

void tw_timeline_marks_draw(cairo_t *cr, const TwTheme *theme, TwRect bounds,
                            const TwTimelinePlot *plot, TwDocument *document, TwBoxMeter *meter) {
  const TwSourceInfo *info = tw_source_get_info(tw_document_get_source(document));
  const TwBand *box = tw_document_get_box(document);
  double start = 0, end = 0;
  get_selected_times(document, &start, &end);
  TwChart waveform = tw_timeline_plot_get_chart(plot, theme, bounds, TW_TIMELINE_WAVEFORM);
  TwChart all = waveform;
  for (int trace = plot->first_trace; trace < plot->first_trace + plot->n_traces; trace++) {
    TwChart panel = tw_timeline_plot_get_chart(plot, theme, bounds, trace);
    all.area.height = panel.area.y + panel.area.height - all.area.y;
    if (!box)
      continue;
    g_autofree char *label = trace == plot->first_trace
                                 ? tw_timeline_marks_describe_box(document, meter, trace)
                                 : tw_box_meter_describe(meter, trace);
    draw_box(cr, theme, &panel, start, end, *box, label);
  }

  tw_chart_clip(cr, &all);
  draw_gaps(cr, theme, &all, info);
  if (tw_settings_get_span(tw_document_get_settings(document), info).count < info->frames) {
    fade_outside(cr, theme, &waveform, start, end);
    draw_time_mark(cr, theme, box ? &waveform : &all, start, theme->foreground);
    draw_time_mark(cr, theme, box ? &waveform : &all, end, theme->foreground);
  }
  gint64 playhead = tw_document_get_playhead(document);
  if (playhead >= 0)
    draw_time_mark(cr, theme, &all, playhead / info->sample_rate, theme->hues[TW_HUE_GREEN]);
  cairo_restore(cr);
}
