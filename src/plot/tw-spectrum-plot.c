#include "plot/tw-spectrum-plot.h"

#include "analysis/tw-peaks.h"
#include "plot/tw-caption.h"
#include "plot/tw-trace.h"

#include <glib/gi18n.h>
#include <math.h>

#define DIFFERENCE_SHARE 0.28
#define LEGEND_HEIGHT 1.3 /* in multiples of the font size */

enum {
  MOST_LABELS = 6,
  MOST_DIFFERENCE_DB = 100
};

static int count_traces(const TwCurve *curve) {
  return curve->spectrum->origin.n_traces;
}

double tw_spectrum_plot_get_sample_rate(const TwSpectrumPlot *plot) {
  return MAX(plot->curve->spectrum->origin.sample_rate,
             plot->reference ? plot->reference->spectrum->origin.sample_rate : 0);
}

/* A view that ends at full scale grows to hold floating-point audio beyond it. */
static double get_top_level(const TwSpectrumPlot *plot) {
  double top = plot->view.max_level;
  for (int trace = 0; trace < count_traces(plot->curve) && plot->view.max_level == 0; trace++) {
    double level =
        tw_curve_get(plot->curve, trace, tw_curve_find_highest(plot->curve, trace, 0, INFINITY));
    top = MAX(top, 10 * ceil(level / 10 - 1e-3));
  }
  return top;
}

static TwChart get_frame(const TwSpectrumPlot *plot, const TwTheme *theme, TwRect bounds) {
  TwAxis level = tw_level_axis(&plot->view, &plot->curve->scaling);
  level.max = get_top_level(plot);
  bounds.y += LEGEND_HEIGHT * theme->font_size;
  bounds.height -= LEGEND_HEIGHT * theme->font_size;
  return tw_chart_fit(
      theme, bounds,
      tw_frequency_axis(&(TwSettings){.view = plot->view}, tw_spectrum_plot_get_sample_rate(plot)),
      level);
}

TwChart tw_spectrum_plot_get_chart(const TwSpectrumPlot *plot, const TwTheme *theme,
                                   TwRect bounds) {
  TwChart chart = get_frame(plot, theme, bounds);
  if (plot->reference)
    chart.area.height = ceil((1 - DIFFERENCE_SHARE) * chart.area.height);
  return chart;
}

/* Backwards, so that the first trace lies on top. `color` overrides the traces' own. */
static void draw_traces(cairo_t *cr, const TwTheme *theme, const TwChart *chart,
                        const TwCurve *curve, const TwColor *color) {
  for (int trace = count_traces(curve) - 1; trace >= 0; trace--) {
    g_autoptr(GArray) points = tw_trace_sample(chart, curve, trace);
    tw_trace_draw(cr, chart, points, color ? *color : tw_theme_hue(theme, trace), color ? 0.7 : 1);
  }
}

static void draw_difference(cairo_t *cr, const TwTheme *theme, const TwSpectrumPlot *plot,
                            TwChart chart) {
  g_autoptr(GPtrArray) differences = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  double largest = 1;
  for (int trace = 0; trace < count_traces(plot->curve); trace++) {
    g_autoptr(GArray) own = tw_trace_sample(&chart, plot->curve, trace);
    g_autoptr(GArray) other = tw_trace_sample(
        &chart, plot->reference, tw_curve_match_trace(plot->reference, plot->curve, trace));
    GArray *difference = tw_trace_subtract(own, other);
    for (guint i = 0; i < difference->len; i++)
      largest = MAX(largest, fabs(g_array_index(difference, TwTracePoint, i).level));
    g_ptr_array_add(differences, difference);
  }
  largest = MIN(tw_axis_round_up(largest), MOST_DIFFERENCE_DB);
  /* Translators: an axis: the spectrum less the reference. */
  chart.y = (TwAxis){.min = -largest, .max = largest, .title = _("Δ (dB)")};
  tw_chart_draw_grid(cr, theme, &chart);
  for (int trace = (int)differences->len - 1; trace >= 0; trace--)
    tw_trace_draw(cr, &chart, differences->pdata[trace], tw_theme_hue(theme, trace), 1);
  tw_chart_draw_axes(cr, theme, &chart);
}

/* The strongest peaks are labelled first, and a label that would touch another is left out. */
static void draw_peak_labels(cairo_t *cr, const TwTheme *theme, const TwSpectrumPlot *plot,
                             const TwChart *chart) {
  TwRect area = chart->area, taken[MOST_LABELS];
  double em = theme->font_size, bin_width = tw_origin_get_bin_width(&plot->curve->spectrum->origin);
  int n_taken = 0;
  for (guint i = 0; i < plot->peaks->len && n_taken < MOST_LABELS; i++) {
    const TwPeak *peak = &g_array_index(plot->peaks, TwPeak, i);
    double x = tw_chart_x(chart, peak->frequency),
           y = tw_chart_y(chart, tw_curve_get(plot->curve, peak->trace, peak->bin));
    g_autofree char *label = tw_caption_frequency(peak->frequency, bin_width / 20);
    TwTextStyle style = {.scale = 0.85, .has_halo = TRUE};
    TwRect box = tw_text_measure(cr, theme, &style, 0, 0, label);
    gboolean fits_above = y - 0.4 * em - box.height >= area.y,
             fits_right = x + box.width + em < area.x + area.width;
    box.x = fits_above ? x - box.width / 2 : fits_right ? x + 0.6 * em : x - 0.6 * em - box.width;
    box.x = CLAMP(box.x, area.x + 3, area.x + area.width - box.width - 3);
    box.y = fits_above ? y - 0.4 * em - box.height : MAX(y - box.height / 2, area.y);

    TwRect room = {box.x - em / 4, box.y, box.width + em / 2, box.height + em / 2};
    gboolean is_free = tw_rect_contains(area, x, y);
    for (int j = 0; j < n_taken; j++)
      is_free &= !tw_rect_overlaps(room, taken[j]);
    if (!is_free)
      continue;
    taken[n_taken++] = room;
    tw_text_draw(cr, theme, &style, box.x, box.y, label);
    tw_set_color(cr, tw_theme_hue(theme, peak->trace), 1);
    cairo_arc(cr, x, y, 0.2 * em, 0, 2 * G_PI);
    cairo_fill(cr);
  }
}

static void draw_legend(cairo_t *cr, const TwTheme *theme, const TwSpectrumPlot *plot,
                        TwRect area) {
  double em = theme->font_size, x = area.x, y = area.y - 0.9 * em;
  if (plot->reference) {
    g_autofree char *label =
        g_strdup_printf(_("Reference: %s"), plot->reference->spectrum->origin.name);
    x = tw_legend_draw_entry(cr, theme, x, y, theme->dim, label);
  }
  for (int trace = 0; trace < count_traces(plot->curve) && x + 5 * em < area.x + area.width;
       trace++) {
    g_autofree char *label = tw_channel_dup_label(
        tw_settings_get_trace_channel(&plot->curve->spectrum->origin.settings, trace));
    x = tw_legend_draw_entry(cr, theme, x, y, tw_theme_hue(theme, trace), label);
  }
}

void tw_spectrum_plot_draw(cairo_t *cr, const TwTheme *theme, TwRect bounds, gpointer data) {
  const TwSpectrumPlot *plot = data;
  TwChart chart = tw_spectrum_plot_get_chart(plot, theme, bounds);
  tw_chart_draw_grid(cr, theme, &chart);
  if (plot->reference) {
    draw_traces(cr, theme, &chart, plot->reference, &theme->dim);
    TwChart below = get_frame(plot, theme, bounds);
    double above = chart.area.height + round(1.1 * theme->font_size);
    below.area.y += above;
    below.area.height = MAX(below.area.height - above, 1);
    draw_difference(cr, theme, plot, below);
    chart.x.style = TW_TICKS_NONE;
    chart.x.title = NULL;
  }
  draw_traces(cr, theme, &chart, plot->curve, NULL);
  tw_chart_draw_axes(cr, theme, &chart);
  if (plot->peaks)
    draw_peak_labels(cr, theme, plot, &chart);
  draw_legend(cr, theme, plot, chart.area);
}

static char *describe(const TwCurve *curve) {
  TwOrigin origin = tw_curve_get_origin(curve);
  return tw_caption_describe(&origin, TRUE);
}

char *tw_spectrum_plot_dup_caption(const TwSpectrumPlot *plot) {
  g_autofree char *own = describe(plot->curve);
  if (!plot->reference)
    return g_steal_pointer(&own);
  g_autofree char *other = describe(plot->reference);
  g_autofree char *second_line = g_strdup_printf(_("Reference: %s"), other);
  return g_strconcat(own, "\n", second_line, NULL);
}
