#include "plot/tw-spectrum-plot.h"

#include "plot/tw-caption.h"
#include "plot/tw-level-fit.h"
#include "plot/tw-spectrum-labels.h"
#include "plot/tw-trace.h"

#include <glib/gi18n.h>
#include <math.h>

#define DIFFERENCE_SHARE 0.42
#define DIFFERENCE_GAP 1.5 /* in multiples of the font size; it holds a line of text */
#define LABEL_ROOM 1.6     /* likewise; kept free above the highest peak */
#define MOST_LABEL_SHARE 0.2
#define HELD_ALPHA 0.45

enum {
  MOST_DIFFERENCE_DB = 100
};

static int count_traces(const TwCurve *curve) {
  return curve->spectrum->origin.n_traces;
}

static gboolean subtracts_layers(const TwSpectrumPlot *plot) {
  return plot->shows_difference && plot->n_layers > 1;
}

gboolean tw_spectrum_plot_has_difference(const TwSpectrumPlot *plot) {
  return plot->reference || subtracts_layers(plot);
}

void tw_spectrum_plot_hold(const TwSpectrumPlot *plot) {
  for (int layer = 0; layer < plot->n_layers; layer++)
    tw_curve_ref((TwCurve *)plot->layers[layer].curve);
  if (plot->reference)
    tw_curve_ref((TwCurve *)plot->reference);
  if (plot->held)
    tw_curve_ref((TwCurve *)plot->held);
  if (plot->peaks)
    g_array_ref((GArray *)plot->peaks);
  if (plot->distortion)
    tw_distortion_ref((TwDistortion *)plot->distortion);
}

void tw_spectrum_plot_release(const TwSpectrumPlot *plot) {
  for (int layer = 0; layer < plot->n_layers; layer++)
    tw_curve_unref((TwCurve *)plot->layers[layer].curve);
  if (plot->reference)
    tw_curve_unref((TwCurve *)plot->reference);
  if (plot->held)
    tw_curve_unref((TwCurve *)plot->held);
  if (plot->peaks)
    g_array_unref((GArray *)plot->peaks);
  if (plot->distortion)
    tw_distortion_unref((TwDistortion *)plot->distortion);
}

double tw_spectrum_plot_get_sample_rate(const TwSpectrumPlot *plot) {
  double rate = plot->reference ? plot->reference->spectrum->origin.sample_rate : 0;
  for (int layer = 0; layer < plot->n_layers; layer++)
    rate = MAX(rate, plot->layers[layer].curve->spectrum->origin.sample_rate);
  return rate;
}

TwColor tw_spectrum_plot_get_color(const TwSpectrumPlot *plot, const TwTheme *theme, int layer,
                                   int trace) {
  return plot->n_layers == 1 ? tw_theme_hue(theme, trace) : tw_theme_file_color(theme, layer);
}

static double get_alpha(const TwSpectrumPlot *plot, int trace) {
  return plot->n_layers > 1 && trace > 0 ? TW_LATER_CHANNEL_ALPHA : 1;
}

static void add_file_entries(TwLegend *legend, const TwSpectrumPlot *plot, const TwTheme *theme) {
  for (int i = 0; i < plot->n_layers; i++) {
    const TwSpectrumLayer *layer = &plot->layers[i];
    TwLegendEntry entry = {.label = g_strdup(layer->curve->spectrum->origin.name),
                           .color = tw_spectrum_plot_get_color(plot, theme, i, 0),
                           .is_tag_optional = layer->gain_db == 0,
                           .is_off = layer->is_hidden,
                           .layer = i};
    if (layer->gain_db != 0)
      entry.tag = tw_text_format("%+.2f dB", layer->gain_db);
    else if (i > 0 && plot->offers_matching)
      /* Translators: a button that makes a file as loud as the first. */
      entry.tag = g_strdup(C_("level", "Match"));
    tw_legend_add(legend, entry);
  }
}

static void add_channel_entries(TwLegend *legend, const TwOrigin *origin, const TwTheme *theme) {
  if (origin->n_traces > TW_N_HUES) { /* the colours repeat, so they name no channel */
    char *label =
        g_strdup_printf(ngettext("%d channel", "%d channels", origin->n_traces), origin->n_traces);
    tw_legend_add(legend, (TwLegendEntry){.label = label, .color = tw_theme_hue(theme, 0)});
    return;
  }
  for (int trace = 0; trace < origin->n_traces; trace++) {
    char *label = tw_channel_dup_label(tw_settings_get_trace_channel(&origin->settings, trace));
    tw_legend_add(legend, (TwLegendEntry){.label = label, .color = tw_theme_hue(theme, trace)});
  }
}

static TwAxis get_level_axis(const TwSpectrumPlot *plot) {
  TwAxis axis = tw_level_axis(&plot->view, &plot->layers[0].curve->scaling);
  if (!isnan(axis.min) && !isnan(axis.max))
    return axis;
  TwLevelRange range = plot->seen ? *plot->seen : TW_NO_LEVELS;
  for (int i = 0; i < plot->n_layers; i++)
    if (!plot->layers[i].is_hidden)
      tw_level_range_add_curve(&range, plot->layers[i].curve, plot->layers[i].gain_db);
  if (plot->reference)
    tw_level_range_add_curve(&range, plot->reference, 0);
  return tw_level_fit_axis(axis, range);
}

static TwChart fit_chart(const TwSpectrumPlot *plot, const TwTheme *theme, TwRect bounds) {
  return tw_chart_fit(
      theme, bounds,
      tw_frequency_axis(&(TwSettings){.view = plot->view}, tw_spectrum_plot_get_sample_rate(plot)),
      tw_level_axis(&plot->view, &plot->layers[0].curve->scaling));
}

TwLegend tw_spectrum_plot_dup_legend(const TwSpectrumPlot *plot, const TwTheme *theme,
                                     TwRect bounds) {
  const TwOrigin *origin = &plot->layers[0].curve->spectrum->origin;
  TwLegend legend = {0};
  if (plot->n_layers > 1)
    add_file_entries(&legend, plot, theme);
  else if (plot->reference || origin->n_traces > 1 || origin->settings.channel != TW_CHANNEL_ALL)
    add_channel_entries(&legend, origin, theme); /* a mono file has nothing to tell apart */
  if (plot->reference) {
    char *label = g_strdup_printf(_("Reference: %s"), plot->reference->spectrum->origin.name);
    tw_legend_add(&legend, (TwLegendEntry){.label = label, .color = theme->dim, .layer = -1});
  }
  tw_legend_lay_out(&legend, theme, bounds, fit_chart(plot, theme, bounds).area.x);
  return legend;
}

/* A view that ends at full scale grows to hold floating-point audio beyond it. */
static double raise_top_level(const TwSpectrumPlot *plot, double top) {
  for (int i = 0; i < plot->n_layers && plot->view.max_level == 0; i++) {
    const TwSpectrumLayer *layer = &plot->layers[i];
    for (int trace = 0; trace < count_traces(layer->curve) && !layer->is_hidden; trace++) {
      gssize bin = tw_curve_find_highest(layer->curve, trace, 0, INFINITY);
      double level = tw_curve_get(layer->curve, trace, bin) + layer->gain_db;
      if (level > top + 0.01)
        top = 10 * ceil(level / 10);
    }
  }
  return top;
}

typedef struct {
  TwChart levels, differences; /* the second without its y axis */
} Layout;

static Layout lay_out(const TwSpectrumPlot *plot, const TwTheme *theme, TwRect bounds,
                      const TwLegend *legend) {
  double taken = legend->n_entries ? round(legend->height - 0.2 * theme->font_size) : 0;
  bounds.y += taken;
  bounds.height -= taken;
  TwChart chart = fit_chart(plot, theme, bounds);
  chart.y = get_level_axis(plot);
  chart.y.max = raise_top_level(plot, chart.y.max);
  Layout layout = {.levels = chart, .differences = chart};
  if (tw_spectrum_plot_has_difference(plot)) {
    double gap = round(DIFFERENCE_GAP * theme->font_size);
    double lower = MAX(1, round(DIFFERENCE_SHARE * (chart.area.height - gap)));
    layout.levels.area.height = MAX(1, chart.area.height - gap - lower);
    layout.differences.area.y += chart.area.height - lower;
    layout.differences.area.height = lower;
  }
  if (isnan(plot->view.max_level)) {
    double share = MIN(LABEL_ROOM * theme->font_size / layout.levels.area.height, MOST_LABEL_SHARE);
    layout.levels.y.max += 10 * floor((chart.y.max - chart.y.min) * share / 10 + 0.5);
  }
  return layout;
}

TwChart tw_spectrum_plot_get_chart(const TwSpectrumPlot *plot, const TwTheme *theme,
                                   TwRect bounds) {
  g_auto(TwLegend) legend = tw_spectrum_plot_dup_legend(plot, theme, bounds);
  return lay_out(plot, theme, bounds, &legend).levels;
}

static GArray *sample(const TwChart *chart, const TwSpectrumLayer *layer, int trace) {
  GArray *points = tw_trace_sample(chart, layer->curve, trace);
  for (guint i = 0; i < points->len; i++)
    g_array_index(points, TwTracePoint, i).level += layer->gain_db;
  return points;
}

typedef struct {
  GArray *points;
  int layer, trace;
} Difference;

static void difference_clear(gpointer difference) {
  g_array_unref(((Difference *)difference)->points);
}

/* Also sets the axis. What lies below the chart of levels is mostly noise, and does not widen it.
 */
static GArray *find_differences(const TwSpectrumPlot *plot, Layout *layout) {
  GArray *differences = g_array_new(FALSE, FALSE, sizeof(Difference));
  g_array_set_clear_func(differences, difference_clear);
  const TwChart *chart = &layout->levels;
  double largest = 1;
  for (int i = plot->reference ? 0 : 1; i < (subtracts_layers(plot) ? plot->n_layers : 1); i++) {
    const TwSpectrumLayer *layer = &plot->layers[i];
    TwSpectrumLayer base = i ? plot->layers[0] : (TwSpectrumLayer){.curve = plot->reference};
    for (int trace = 0; trace < count_traces(layer->curve) && !layer->is_hidden; trace++) {
      g_autoptr(GArray) own = sample(chart, layer, trace);
      g_autoptr(GArray) other =
          sample(chart, &base, tw_curve_match_trace(base.curve, layer->curve, trace));
      Difference difference = {tw_trace_subtract(chart, own, other), i, trace};
      largest =
          MAX(largest, tw_trace_find_largest_difference(own, difference.points, chart->y.min));
      g_array_append_val(differences, difference);
    }
  }
  largest = MIN(tw_axis_round_up(largest), MOST_DIFFERENCE_DB);
  gboolean is_set = plot->min_difference < plot->max_difference;
  layout->differences.y = (TwAxis){.min = is_set ? plot->min_difference : -largest,
                                   .max = is_set ? plot->max_difference : largest,
                                   /* Translators: an axis: one spectrum less another. */
                                   .title = _("Δ (dB)")};
  return differences;
}

gboolean tw_spectrum_plot_get_difference_chart(const TwSpectrumPlot *plot, const TwTheme *theme,
                                               TwRect bounds, TwChart *chart) {
  if (!tw_spectrum_plot_has_difference(plot))
    return FALSE;
  g_auto(TwLegend) legend = tw_spectrum_plot_dup_legend(plot, theme, bounds);
  Layout layout = lay_out(plot, theme, bounds, &legend);
  g_array_unref(find_differences(plot, &layout));
  *chart = layout.differences;
  return TRUE;
}

static char *describe_differences(const TwSpectrumPlot *plot) {
  const char *first = plot->layers[0].curve->spectrum->origin.name;
  if (!subtracts_layers(plot))
    return g_strdup_printf(_("Δ: %s less the reference"), first);
  return g_strdup_printf(plot->reference
                             ? _("Δ: %s less the reference, and each other file less it")
                             : _("Δ: each other file less %s"),
                         first);
}

static void draw_differences(cairo_t *cr, const TwTheme *theme, const TwSpectrumPlot *plot,
                             Layout *layout) {
  g_autoptr(GArray) differences = find_differences(plot, layout);
  const TwChart *chart = &layout->differences;
  tw_chart_draw_grid(cr, theme, chart);
  if (chart->y.min < 0 && chart->y.max > 0) {
    tw_set_color(cr, theme->dim, 0.6);
    cairo_rectangle(cr, chart->area.x, floor(tw_chart_y(chart, 0)), chart->area.width, 1);
    cairo_fill(cr);
  }
  for (int i = (int)differences->len - 1; i >= 0; i--) {
    Difference each = g_array_index(differences, Difference, i);
    tw_trace_draw(cr, chart, each.points,
                  tw_spectrum_plot_get_color(plot, theme, each.layer, each.trace),
                  get_alpha(plot, each.trace));
  }
  tw_chart_draw_axes(cr, theme, chart);
  g_autofree char *meaning = describe_differences(plot);
  TwTextStyle style = {
      .color = &theme->dim, .align_y = 1, .scale = 0.85, .max_width = chart->area.width};
  tw_text_draw(cr, theme, &style, chart->area.x, chart->area.y - 2, meaning);
}

/* Backwards, so that the first trace of the first layer lies on top. */
static void draw_traces(cairo_t *cr, const TwTheme *theme, const TwSpectrumPlot *plot,
                        const TwChart *chart, TwSkyline *skyline) {
  for (int trace = plot->reference ? count_traces(plot->reference) - 1 : -1; trace >= 0; trace--) {
    g_autoptr(GArray) points = tw_trace_sample(chart, plot->reference, trace);
    tw_trace_draw(cr, chart, points, theme->dim, 0.7);
    tw_skyline_add_trace(skyline, chart, points);
  }
  for (int trace = plot->held ? count_traces(plot->held) - 1 : -1; trace >= 0; trace--) {
    g_autoptr(GArray) points = tw_trace_sample(chart, plot->held, trace);
    tw_trace_draw(cr, chart, points, tw_spectrum_plot_get_color(plot, theme, 0, trace), HELD_ALPHA);
    tw_skyline_add_trace(skyline, chart, points);
  }
  for (int i = plot->n_layers - 1; i >= 0; i--) {
    const TwSpectrumLayer *layer = &plot->layers[i];
    for (int trace = count_traces(layer->curve) - 1; trace >= 0 && !layer->is_hidden; trace--) {
      g_autoptr(GArray) points = sample(chart, layer, trace);
      tw_trace_draw(cr, chart, points, tw_spectrum_plot_get_color(plot, theme, i, trace),
                    get_alpha(plot, trace));
      tw_skyline_add_trace(skyline, chart, points);
    }
  }
}

void tw_spectrum_plot_draw(cairo_t *cr, const TwTheme *theme, TwRect bounds, gpointer data) {
  const TwSpectrumPlot *plot = data;
  g_auto(TwLegend) legend = tw_spectrum_plot_dup_legend(plot, theme, bounds);
  Layout layout = lay_out(plot, theme, bounds, &legend);
  TwChart chart = layout.levels;
  tw_chart_draw_grid(cr, theme, &chart);
  if (tw_spectrum_plot_has_difference(plot)) {
    draw_differences(cr, theme, plot, &layout);
    chart.x.style = TW_TICKS_NONE;
    chart.x.title = NULL;
  }
  g_autoptr(TwSkyline) skyline = tw_skyline_new(chart.area);
  draw_traces(cr, theme, plot, &chart, skyline);
  tw_chart_draw_axes(cr, theme, &chart);
  TwSpectrumLabels labels = {.curve = plot->layers[0].curve,
                             .gain_db = plot->layers[0].gain_db,
                             .has_one_color = plot->n_layers > 1,
                             .peaks = plot->peaks,
                             .distortion = plot->distortion};
  if (!plot->layers[0].is_hidden)
    tw_spectrum_labels_draw(cr, theme, &chart, skyline, &labels);
  tw_legend_draw(cr, theme, &legend);
}

static char *describe(const TwCurve *curve) {
  TwOrigin origin = tw_curve_get_origin(curve);
  return tw_caption_describe(&origin, TRUE);
}

char *tw_spectrum_plot_dup_caption(const TwSpectrumPlot *plot) {
  GString *caption = g_string_new(NULL);
  for (int i = 0; i < plot->n_layers; i++) {
    const TwSpectrumLayer *layer = &plot->layers[i];
    /* The differences rest on the first layer, whether or not it is drawn. */
    if (layer->is_hidden && (i > 0 || !subtracts_layers(plot)))
      continue;
    g_autofree char *line = describe(layer->curve);
    g_string_append_printf(caption, "%s%s", caption->len ? "\n" : "", line);
    tw_caption_append_gain(caption, layer->gain_db);
  }
  if (plot->reference) {
    g_autofree char *line = describe(plot->reference);
    g_string_append(caption, caption->len ? "\n" : "");
    g_string_append_printf(caption, _("Reference: %s"), line);
  }
  return g_string_free(caption, FALSE);
}
