#include "plot/tw-waveform-plot.h"

#include <math.h>

#define DOT_SPACING 7.0 /* pixels between samples at which each gets its dot */

static double get_x(const TwChart *chart, const TwWaveform *waveform, int column) {
  return tw_chart_x(chart, (double)tw_waveform_get_edge(waveform, column) / waveform->sample_rate);
}

static TwExtent get_extent(const TwWaveform *waveform, int column, int trace) {
  return waveform->extents[column * waveform->n_traces + trace];
}

/* The column that holds the time at `x`, held within those that are filled. */
static int find_column(const TwChart *chart, const TwWaveform *waveform, double x) {
  double frame = tw_chart_value_at_x(chart, x) * waveform->sample_rate - waveform->span.start;
  return (int)CLAMP(frame * waveform->n_columns / waveform->span.count, 0, waveform->n_filled);
}

static void draw_samples(cairo_t *cr, const TwChart *chart, const TwWaveform *waveform, int trace,
                         double spacing) {
  int first = find_column(chart, waveform, chart->area.x);
  int end =
      MIN(find_column(chart, waveform, chart->area.x + chart->area.width) + 2, waveform->n_filled);
  for (int i = first; i < end; i++)
    cairo_line_to(cr, get_x(chart, waveform, i),
                  tw_chart_y(chart, get_extent(waveform, i, trace).low));
  cairo_set_line_width(cr, 1.3);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_BEVEL);
  cairo_stroke(cr);
  for (int i = first; i < end && spacing >= DOT_SPACING; i++) {
    cairo_arc(cr, get_x(chart, waveform, i), tw_chart_y(chart, get_extent(waveform, i, trace).low),
              2.2, 0, 2 * G_PI);
    cairo_fill(cr);
  }
}

static void draw_envelope(cairo_t *cr, const TwChart *chart, const TwWaveform *waveform,
                          int trace) {
  int left = (int)MAX(chart->area.x, get_x(chart, waveform, 0));
  int right =
      (int)ceil(MIN(chart->area.x + chart->area.width, get_x(chart, waveform, waveform->n_filled)));
  for (int x = left; x < right; x++) {
    /* Sharing a column with the next pixel joins the two up. */
    int last = MIN(find_column(chart, waveform, x + 1), waveform->n_filled - 1);
    TwExtent extent = get_extent(waveform, last, trace);
    for (int column = find_column(chart, waveform, x); column < last; column++) {
      extent.low = MIN(extent.low, get_extent(waveform, column, trace).low);
      extent.high = MAX(extent.high, get_extent(waveform, column, trace).high);
    }
    tw_chart_add_column(cr, x - left, x, floor(tw_chart_y(chart, extent.high)),
                        floor(tw_chart_y(chart, extent.low)) + 1);
  }
  cairo_fill(cr);
}

void tw_waveform_plot_draw(cairo_t *cr, const TwTheme *theme, const TwChart *chart,
                           const TwWaveform *waveform, int first_trace, int n_traces) {
  int last = MIN(first_trace + n_traces, waveform->n_traces) - 1;
  double spacing = chart->area.width / ((chart->x.max - chart->x.min) * waveform->sample_rate);
  gboolean shows_samples = waveform->n_columns == waveform->span.count && spacing >= 2;
  tw_chart_clip(cr, chart);
  /* Backwards, so that the first trace lies on top. */
  for (int trace = last; trace >= first_trace && waveform->n_filled > 0; trace--) {
    tw_set_color(cr, tw_theme_hue(theme, trace), trace == last ? 1 : 0.8);
    if (shows_samples)
      draw_samples(cr, chart, waveform, trace, spacing);
    else
      draw_envelope(cr, chart, waveform, trace);
  }
  cairo_restore(cr);
}
