#include "plot/tw-response-plot.h"

#include "plot/tw-caption.h"
#include "plot/tw-legend.h"

#include <glib/gi18n.h>
#include <math.h>

/* In multiples of the font size. */
#define HEADING_HEIGHT 1.3
#define PANEL_GAP 1.1

/* The curves are at their faintest below the first coherence, and solid above the second. */
#define POOR_COHERENCE 0.5
#define GOOD_COHERENCE 0.9
#define FAINTEST 0.15

#define LINE_WIDTH 1.5
#define LEAST_GAIN_MARGIN_DB 1.0

enum {
  N_SHADES = 6
};

/* The bins under one column of pixels. */
typedef struct {
  double x;
  double first, last, low, high; /* of their values */
  double coherence;              /* their mean */
  gboolean is_joined;            /* to the column before */
} Column;

static double get_bin_width(const TwResponsePlot *plot) {
  return tw_origin_get_bin_width(&plot->response->origin);
}

static TwAxis get_frequency_axis(const TwResponsePlot *plot) {
  return tw_frequency_axis(&(TwSettings){.view = plot->view}, plot->response->origin.sample_rate);
}

TwAxisLimits tw_response_plot_get_limits(const TwResponsePlot *plot) {
  double nyquist = plot->response->origin.sample_rate / 2;
  return (TwAxisLimits){.min = plot->view.spacing == TW_SPACING_LOG ? MIN(1, nyquist / 1000) : 0,
                        .max = nyquist,
                        .narrowest = get_bin_width(plot)};
}

/* The bins on an axis, and one beyond each side. A log axis has no place for DC. */
static void find_bins(const TwResponsePlot *plot, const TwAxis *axis, size_t *first, size_t *end) {
  *first = MAX((size_t)(axis->min / get_bin_width(plot)), axis->is_log ? 1U : 0U);
  *end = MIN((size_t)ceil(axis->max / get_bin_width(plot)) + 1, plot->response->n_bins);
}

static TwAxis get_gain_axis(const TwResponsePlot *plot) {
  static const double enough[] = {GOOD_COHERENCE, POOR_COHERENCE, 0};
  const TwResponse *response = plot->response;
  TwAxis frequency = get_frequency_axis(plot);
  size_t first = 0, end = 0;
  find_bins(plot, &frequency, &first, &end);
  double low = INFINITY, high = -INFINITY;
  for (size_t i = 0; i < G_N_ELEMENTS(enough) && low > high; i++)
    for (size_t bin = first; bin < end; bin++)
      if (response->coherence[bin] >= enough[i] && isfinite(response->gain_db[bin])) {
        low = MIN(low, response->gain_db[bin]);
        high = MAX(high, response->gain_db[bin]);
      }
  if (low > high)
    low = high = 0;
  double margin = MAX(LEAST_GAIN_MARGIN_DB, 0.05 * (high - low));
  double step = tw_axis_round_up(margin);
  return (TwAxis){.min = step * floor((low - margin) / step + 0.01),
                  .max = step * ceil((high + margin) / step - 0.01),
                  .title = _("Gain (dB)")};
}

static TwAxis get_value_axis(const TwResponsePlot *plot, TwResponsePanel panel) {
  if (panel == TW_RESPONSE_GAIN)
    return get_gain_axis(plot);
  if (panel == TW_RESPONSE_PHASE)
    return (TwAxis){.min = -190, .max = 190, .title = _("Phase (°)")};
  return (TwAxis){.min = 0, .max = 1.08, .title = _("Coherence")};
}

TwChart tw_response_plot_get_chart(const TwResponsePlot *plot, const TwTheme *theme, TwRect bounds,
                                   TwResponsePanel panel) {
  static const double edges[TW_N_RESPONSE_PANELS + 1] = {0, 0.5, 0.8, 1};
  bounds.y += HEADING_HEIGHT * theme->font_size;
  bounds.height -= HEADING_HEIGHT * theme->font_size;
  TwChart chart =
      tw_chart_fit(theme, bounds, get_frequency_axis(plot), get_value_axis(plot, panel));
  double gap = round(MIN(PANEL_GAP * theme->font_size, chart.area.height / 20));
  double height = chart.area.height - (TW_N_RESPONSE_PANELS - 1) * gap;
  chart.area.y += round(edges[panel] * height) + panel * gap;
  chart.area.height = MAX(1, round(edges[panel + 1] * height) - round(edges[panel] * height));
  return chart;
}

/* A bin with no value gets a column of NAN, which breaks the curve. So does a step of more than
 * `widest_step`, which is a phase that wraps. */
static GArray *gather_columns(const TwResponsePlot *plot, const TwChart *chart,
                              const double *values, double widest_step) {
  GArray *columns = g_array_new(FALSE, FALSE, sizeof(Column));
  double bin_width = get_bin_width(plot);
  size_t bin = 0, end = 0;
  find_bins(plot, &chart->x, &bin, &end);
  while (bin < end) {
    Column column = {
        .x = tw_chart_x(chart, bin * bin_width), .first = NAN, .low = NAN, .high = NAN};
    double limit = tw_chart_value_at_x(chart, floor(column.x) + 1) / bin_width;
    size_t first = bin;
    do {
      column.first = isnan(column.first) ? values[bin] : column.first;
      column.last = values[bin];
      column.low = fmin(column.low, values[bin]);
      column.high = fmax(column.high, values[bin]);
      column.coherence += fmax(plot->response->coherence[bin], 0);
    } while (++bin < end && bin < limit && !(fabs(values[bin] - column.last) > widest_step));
    column.coherence /= bin - first;
    column.is_joined = first > 0 && fabs(column.first - values[first - 1]) <= widest_step;
    g_array_append_val(columns, column);
  }
  return columns;
}

static int get_shade(double coherence) {
  double share = (coherence - POOR_COHERENCE) / (GOOD_COHERENCE - POOR_COHERENCE);
  return (int)(CLAMP(share, 0, 1) * (N_SHADES - 1));
}

/* Each piece is drawn on its own: Cairo is slow to stroke one long noisy line. The shades are
 * opaque, so that the pieces do not darken where they meet, and the faintest go first. */
static void draw_curve(cairo_t *cr, const TwTheme *theme, const TwChart *chart,
                       const GArray *columns, TwResponsePanel panel) {
  gboolean fades = panel != TW_RESPONSE_COHERENCE;
  tw_chart_clip(cr, chart);
  cairo_set_line_width(cr, LINE_WIDTH);
  cairo_set_line_cap(cr, CAIRO_LINE_CAP_SQUARE);
  for (int shade = fades ? 0 : N_SHADES - 1; shade < N_SHADES; shade++) {
    double strength = FAINTEST + (1 - FAINTEST) * shade / (N_SHADES - 1);
    tw_set_color(cr, tw_color_mix(theme->background, tw_theme_hue(theme, panel), strength), 1);
    for (guint i = 0; i < columns->len; i++) {
      Column own = g_array_index(columns, Column, i);
      Column before = g_array_index(columns, Column, i ? i - 1 : 0);
      if (isnan(own.first))
        continue;
      if (i > 0 && own.is_joined &&
          (!fades || get_shade(MIN(own.coherence, before.coherence)) == shade)) {
        cairo_move_to(cr, before.x, tw_chart_y(chart, before.last));
        cairo_line_to(cr, own.x, tw_chart_y(chart, own.first));
        cairo_stroke(cr);
      }
      if (own.high > own.low && (!fades || get_shade(own.coherence) == shade)) {
        cairo_move_to(cr, own.x, tw_chart_y(chart, own.low));
        cairo_line_to(cr, own.x, tw_chart_y(chart, own.high));
        cairo_stroke(cr);
      }
    }
  }
  cairo_restore(cr);
}

/* Round angles are not round numbers, and a low panel has room for only its ends. */
static void draw_fixed_ticks(cairo_t *cr, const TwTheme *theme, const TwChart *chart,
                             TwResponsePanel panel) {
  double em = theme->font_size;
  double first = panel == TW_RESPONSE_PHASE ? -180 : 0, last = panel == TW_RESPONSE_PHASE ? 180 : 1;
  int n_steps = chart->area.height > 8 * em ? 4 : chart->area.height > 3.5 * em ? 2 : 1;
  TwTextStyle style = {.color = &theme->dim, .align_x = 1, .align_y = 0.5, .scale = 0.9};
  for (int i = 0; i <= n_steps; i++) {
    double value = first + (last - first) * i / n_steps, y = tw_chart_y(chart, value);
    tw_set_color(cr, theme->grid, 1);
    cairo_rectangle(cr, chart->area.x, floor(y), chart->area.width, 1);
    cairo_fill(cr);
    g_autofree char *label = tw_text_format("%g", value);
    if (chart->area.height > 1.8 * em || i == n_steps)
      tw_text_draw(cr, theme, &style, chart->area.x - 0.4 * em,
                   MIN(y, chart->area.y + chart->area.height - 0.3 * em), label);
  }
}

static double measure(cairo_t *cr, const TwTheme *theme, const char *text) {
  return tw_text_measure(cr, theme, &(TwTextStyle){.scale = 0.9}, 0, 0, text).width;
}

static void draw_panel(cairo_t *cr, const TwTheme *theme, const TwResponsePlot *plot, TwChart chart,
                       TwResponsePanel panel) {
  const TwResponse *response = plot->response;
  const double *values[] = {response->gain_db, response->phase_deg, response->coherence};
  if (chart.area.height >= measure(cr, theme, chart.y.title))
    tw_chart_draw_y_title(cr, theme, &chart);
  if (panel != TW_RESPONSE_GAIN) {
    draw_fixed_ticks(cr, theme, &chart, panel);
    chart.y.style = TW_TICKS_NONE;
  }
  tw_chart_draw_grid(cr, theme, &chart);
  g_autoptr(GArray) columns =
      gather_columns(plot, &chart, values[panel], panel == TW_RESPONSE_PHASE ? 180 : INFINITY);
  draw_curve(cr, theme, &chart, columns, panel);
  chart.y.title = NULL;
  if (panel + 1 < TW_N_RESPONSE_PANELS) {
    chart.x.style = TW_TICKS_NONE;
    chart.x.title = NULL;
  }
  tw_chart_draw_axes(cr, theme, &chart);
}

static char *describe_delay(const TwResponse *response) {
  if (isnan(response->delay))
    return g_strdup(_("No delay found"));
  return tw_text_format(_("Delay of %.3f ms removed"), 1000 * response->delay);
}

void tw_response_plot_draw(cairo_t *cr, const TwTheme *theme, TwRect bounds, gpointer data) {
  const TwResponsePlot *plot = data;
  double em = theme->font_size, x = 0, y = 0, right = 0;
  for (TwResponsePanel panel = 0; panel < TW_N_RESPONSE_PANELS; panel++) {
    TwChart chart = tw_response_plot_get_chart(plot, theme, bounds, panel);
    draw_panel(cr, theme, plot, chart, panel);
    if (panel == TW_RESPONSE_GAIN) {
      x = chart.area.x;
      y = chart.area.y - 0.9 * em;
      right = x + chart.area.width;
    }
    /* The legend also names the panels that are too low for a title. */
    x = tw_legend_draw_entry(cr, theme, x, y, tw_theme_hue(theme, panel), chart.y.title);
  }
  g_autofree char *delay = describe_delay(plot->response);
  TwTextStyle style = {.align_x = 1, .align_y = 0.5, .scale = 0.9};
  if (measure(cr, theme, delay) <= right - x) /* the caption and the window's field have it too */
    tw_text_draw(cr, theme, &style, right, y, delay);
}

char *tw_response_plot_describe_point(const TwResponsePlot *plot, double frequency) {
  const TwResponse *response = plot->response;
  double bin_width = get_bin_width(plot);
  size_t bin = MIN((size_t)lround(MAX(frequency, 0) / bin_width), response->n_bins - 1);
  g_autofree char *hertz = tw_caption_frequency(bin * bin_width, bin_width);
  if (isnan(response->gain_db[bin]))
    return g_strconcat(hertz, " · ", _("silent"), NULL);
  if (isnan(response->coherence[bin]))
    return tw_text_format("%s · %.2f dB · %.1f°", hertz, response->gain_db[bin],
                          response->phase_deg[bin]);
  /* Translators: a frequency, then the gain, phase and coherence there. */
  return tw_text_format(_("%s · %.2f dB · %.1f° · coherence %.3f"), hertz, response->gain_db[bin],
                        response->phase_deg[bin], response->coherence[bin]);
}

char *tw_response_plot_dup_caption(const TwResponsePlot *plot) {
  const TwResponse *response = plot->response;
  g_autofree char *settings = tw_caption_describe(&response->origin, TRUE);
  g_autofree char *measured = tw_channel_dup_label(response->origin.settings.channel);
  g_autofree char *reference = tw_channel_dup_label(response->reference_channel);
  g_autofree char *delay = describe_delay(response);
  /* Translators: the reference's file and channel, then the measured signal's. */
  g_autofree char *path =
      g_strdup_printf(_("Response from %s (%s) to %s (%s)"), response->reference_name, reference,
                      response->origin.name, measured);
  return g_strconcat(path, " · ", delay, "\n", settings, NULL);
}
