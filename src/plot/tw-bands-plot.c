#include "plot/tw-bands-plot.h"

#include "plot/tw-caption.h"
#include "plot/tw-level-fit.h"

#include <glib/gi18n.h>
#include <math.h>

/* In multiples of the font size. */
#define TOTAL_WIDTH 3.4
#define TOTAL_GAP 0.9
#define LABEL_SPACING 2.7

#define TEXT_SCALE 0.9
#define NARROWEST_BAR 2.5 /* pixels; with less room, several series are drawn as steps */
#define DEEPEST_FIT_DB 100.0

enum {
  MOST_NAMED_CHANNELS = 8,
  NAMED_OF_MANY_CHANNELS = 3
};

/* One channel of one file. */
typedef struct {
  const TwBandsLayer *layer;
  int trace;
} Series;

typedef struct {
  TwChart bands, total;
  TwLegend legend;
} Layout;

static void layout_clear(Layout *layout) {
  tw_legend_clear(&layout->legend);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Layout, layout_clear)

static GArray *list_series(const TwBandsPlot *plot) {
  GArray *list = g_array_new(FALSE, FALSE, sizeof(Series));
  for (const TwBandsLayer *layer = plot->layers; layer < plot->layers + plot->n_layers; layer++)
    for (int trace = 0; trace < layer->bands->origin.n_traces && !layer->is_hidden; trace++)
      g_array_append_vals(list, &(Series){.layer = layer, .trace = trace}, 1);
  return list;
}

/* As in the spectrum: a colour a channel for one file, a colour a file for several. */
static TwColor get_color(const TwBandsPlot *plot, const TwTheme *theme, const Series *series) {
  if (plot->n_layers == 1)
    return tw_theme_hue(theme, series->trace);
  TwColor color = tw_theme_file_color(theme, (int)(series->layer - plot->layers));
  return series->trace > 0 ? tw_color_mix(theme->background, color, TW_LATER_CHANNEL_ALPHA) : color;
}

static double get_level(const Series *series, int band) {
  const TwBands *bands = series->layer->bands;
  double level = band == TW_BANDS_TOTAL ? bands->total_db[series->trace]
                                        : tw_bands_get(bands, series->trace, band);
  return level > TW_SILENCE_DB ? level + series->layer->gain_db : TW_SILENCE_DB;
}

static const TwScaling *get_scaling(const TwBandsPlot *plot) {
  return &plot->layers[0].bands->origin.settings.scaling;
}

/* Files differ only in where their bands end, so the one with the most has all the others'. */
static const TwBands *get_widest(const TwBandsPlot *plot) {
  const TwBands *widest = plot->layers[0].bands;
  for (int i = 1; i < plot->n_layers; i++)
    if (plot->layers[i].bands->n_bands > widest->n_bands)
      widest = plot->layers[i].bands;
  return widest;
}

TwAxisLimits tw_bands_plot_get_limits(const TwBandsPlot *plot) {
  const TwBands *widest = get_widest(plot);
  TwBand first = widest->bands[0].edges, last = widest->bands[widest->n_bands - 1].edges;
  return (TwAxisLimits){.min = first.low, .max = last.high, .narrowest = first.high - first.low};
}

static TwAxis get_frequency_axis(const TwBandsPlot *plot) {
  TwAxisLimits limits = tw_bands_plot_get_limits(plot);
  TwAxis axis = {.min = MAX(plot->view.min_frequency, limits.min),
                 .max = MIN(plot->view.max_frequency ?: INFINITY, limits.max),
                 .is_log = TRUE,
                 .style = TW_TICKS_SI,
                 .title = _("Frequency (Hz)")};
  if (axis.min >= axis.max) {
    axis.min = limits.min;
    axis.max = limits.max;
  }
  return axis;
}

static TwAxis get_level_axis(const TwBandsPlot *plot, const GArray *list) {
  TwLevelRange range = TW_NO_LEVELS;
  for (guint i = 0; i < list->len; i++) {
    const Series *series = &g_array_index(list, Series, i);
    for (int band = TW_BANDS_TOTAL; band < series->layer->bands->n_bands; band++)
      tw_level_range_add(&range, get_level(series, band));
  }
  range.low = fmax(range.low, range.high - DEEPEST_FIT_DB);
  return tw_level_fit_axis(tw_level_axis(&plot->view, get_scaling(plot)), range);
}

static char *name_series(const TwBandsPlot *plot, const Series *series) {
  const TwOrigin *origin = &series->layer->bands->origin;
  g_autofree char *channel =
      tw_channel_dup_label(tw_settings_get_trace_channel(&origin->settings, series->trace));
  if (plot->n_layers == 1)
    return g_steal_pointer(&channel);
  return origin->n_traces == 1 ? g_strdup(origin->name)
                               : g_strconcat(origin->name, " · ", channel, NULL);
}

static char *format_level(const TwBandsPlot *plot, double level, int decimals) {
  if (level <= TW_SILENCE_DB)
    return g_strdup(_("silent"));
  g_autofree char *number = tw_text_format("%.*f", decimals, level);
  g_autofree char *unit = tw_scaling_dup_unit(get_scaling(plot));
  return g_strconcat(number, " ", unit, NULL);
}

/* "−19.6 dBFS" or "−19.6 dBFS · −19.0 dBFS". NULL for more channels. */
static char *format_totals(const TwBandsPlot *plot, const TwBandsLayer *layer) {
  int n_traces = layer->bands->origin.n_traces;
  g_auto(GStrv) totals = g_new0(char *, n_traces + 1);
  for (int trace = 0; trace < n_traces && n_traces <= 2; trace++)
    totals[trace] = format_level(plot, get_level(&(Series){layer, trace}, TW_BANDS_TOTAL), 1);
  return *totals ? g_strjoinv(" · ", totals) : NULL;
}

static void add_file_entries(TwLegend *legend, const TwBandsPlot *plot, const TwTheme *theme) {
  for (int i = 0; i < plot->n_layers; i++)
    tw_legend_add(legend, (TwLegendEntry){.label = g_strdup(plot->layers[i].bands->origin.name),
                                          .tag = format_totals(plot, &plot->layers[i]),
                                          .is_tag_optional = TRUE,
                                          .color = tw_theme_file_color(theme, i),
                                          .is_off = plot->layers[i].is_hidden,
                                          .layer = i});
}

static void add_channel_entries(TwLegend *legend, const TwBandsPlot *plot, const TwTheme *theme) {
  guint n_traces = plot->layers->bands->origin.n_traces;
  guint n_named = n_traces > MOST_NAMED_CHANNELS ? NAMED_OF_MANY_CHANNELS : n_traces;
  for (Series series = {.layer = plot->layers}; series.trace < (int)n_named; series.trace++)
    tw_legend_add(legend,
                  (TwLegendEntry){.label = name_series(plot, &series),
                                  .tag = format_level(plot, get_level(&series, TW_BANDS_TOTAL), 1),
                                  .is_tag_optional = TRUE,
                                  .color = get_color(plot, theme, &series)});
  guint n_more = n_traces - n_named;
  if (n_more > 0)
    /* Translators: ends a legend that has no room for every channel. */
    tw_legend_add(legend,
                  (TwLegendEntry){.label = g_strdup_printf(
                                      ngettext("and %u more", "and %u more", n_more), n_more),
                                  .color = theme->background,
                                  .layer = -1});
}

static Layout lay_out(const TwBandsPlot *plot, const GArray *list, const TwTheme *theme,
                      TwRect bounds) {
  double em = theme->font_size;
  TwAxis frequency = get_frequency_axis(plot), level = get_level_axis(plot, list);
  Layout layout = {0};
  (plot->n_layers > 1 ? add_file_entries : add_channel_entries)(&layout.legend, plot, theme);
  tw_legend_lay_out(&layout.legend, theme, bounds,
                    tw_chart_fit(theme, bounds, frequency, level).area.x);
  bounds.y += layout.legend.height;
  bounds.height -= layout.legend.height;
  bounds.width -= round((TOTAL_WIDTH + TOTAL_GAP) * em);
  layout.bands = tw_chart_fit(theme, bounds, frequency, level);
  layout.bands.x.style = TW_TICKS_NONE; /* the bands' own names stand in the room left for ticks */

  layout.total = layout.bands;
  layout.total.area.x += layout.bands.area.width + round(TOTAL_GAP * em);
  layout.total.area.width = round(TOTAL_WIDTH * em);
  layout.total.x.title = layout.total.y.title = NULL;
  return layout;
}

TwChart tw_bands_plot_get_chart(const TwBandsPlot *plot, const TwTheme *theme, TwRect bounds) {
  g_autoptr(GArray) list = list_series(plot);
  g_auto(Layout) layout = lay_out(plot, list, theme, bounds);
  return layout.bands;
}

static TwRect get_column(const Layout *layout, const TwBands *bands, int band) {
  if (band == TW_BANDS_TOTAL)
    return layout->total.area;
  TwRect column = layout->bands.area;
  column.x = round(tw_chart_x(&layout->bands, bands->bands[band].edges.low));
  column.width = round(tw_chart_x(&layout->bands, bands->bands[band].edges.high)) - column.x;
  return column;
}

static double get_top(const Layout *layout, const Series *series, int band) {
  return round(tw_chart_y(&layout->bands, get_level(series, band)));
}

/* The nth of `count` bars that share a band. */
static void add_bar(cairo_t *cr, const Layout *layout, const Series *series, int band, guint n,
                    guint count) {
  TwRect column = get_column(layout, series->layer->bands, band);
  double gap = column.width < 3 ? 0 : MAX(1, round(0.16 * column.width));
  double start = column.x + floor(gap / 2), width = (column.width - gap) / count;
  double left = round(start + n * width), top = get_top(layout, series, band);
  cairo_rectangle(cr, left, top, round(start + (n + 1) * width) - left,
                  MAX(column.y + column.height - top, 0));
}

static void add_steps(cairo_t *cr, const Layout *layout, const Series *series) {
  for (int band = 0; band < series->layer->bands->n_bands; band++) {
    TwRect column = get_column(layout, series->layer->bands, band);
    cairo_line_to(cr, column.x, get_top(layout, series, band));
    cairo_line_to(cr, column.x + column.width, get_top(layout, series, band));
  }
}

/* Backwards, so that the first series lies on top. */
static void draw_series(cairo_t *cr, const TwTheme *theme, const TwBandsPlot *plot,
                        const Layout *layout, const GArray *list) {
  for (int i = (int)list->len - 1; i >= 0; i--) {
    const Series *series = &g_array_index(list, Series, i);
    const TwBands *bands = series->layer->bands;
    double band_width = tw_chart_x(&layout->bands, bands->bands[0].edges.high) -
                        tw_chart_x(&layout->bands, bands->bands[0].edges.low);
    tw_set_color(cr, get_color(plot, theme, series), 1);
    tw_chart_clip(cr, &layout->bands);
    if (list->len == 1 || band_width / list->len >= NARROWEST_BAR) {
      for (int band = 0; band < bands->n_bands; band++)
        add_bar(cr, layout, series, band, i, list->len);
      cairo_fill(cr);
    } else {
      add_steps(cr, layout, series);
      cairo_set_line_width(cr, 1.5);
      cairo_stroke(cr);
    }
    cairo_restore(cr);
    tw_chart_clip(cr, &layout->total);
    add_bar(cr, layout, series, TW_BANDS_TOTAL, i, list->len);
    cairo_fill(cr);
    cairo_restore(cr);
  }
}

/* In bands from one label to the next: a whole fraction of an octave, or whole octaves. */
static int get_label_stride(const TwChart *chart, int per_octave, double spacing) {
  double band_width = chart->area.width / log2(chart->x.max / chart->x.min) / per_octave;
  int stride = MAX(1, (int)ceil(spacing / band_width));
  while (per_octave % stride != 0 && stride % per_octave != 0)
    stride++;
  return stride;
}

static void draw_label(cairo_t *cr, const TwTheme *theme, TwRect column, const char *label) {
  double x = column.x + column.width / 2, y = column.y + column.height;
  tw_set_color(cr, theme->dim, 0.6);
  cairo_rectangle(cr, floor(x), y, 1, round(0.3 * theme->font_size));
  cairo_fill(cr);
  TwTextStyle style = {.color = &theme->dim, .align_x = 0.5, .scale = TEXT_SCALE};
  tw_text_draw(cr, theme, &style, x, y + 0.3 * theme->font_size, label);
}

static void draw_band_names(cairo_t *cr, const TwTheme *theme, const Layout *layout,
                            const TwBands *bands) {
  const TwChart *chart = &layout->bands;
  int per_octave = tw_fraction_get_count(bands->origin.settings.fraction);
  double spacing = LABEL_SPACING * theme->font_size * (per_octave > 3 ? 1.3 : 1);
  int stride = get_label_stride(chart, per_octave, spacing);
  for (int band = 0; band < bands->n_bands; band++) {
    TwOctaveBand own = bands->bands[band];
    /* Counted from the band at or just above 1 kHz. An octave is 0.3 decades. */
    int number = (int)floor(per_octave * log10(own.centre / 1000) / 0.3 + 0.25);
    if (number % stride != 0 || own.centre < chart->x.min || own.centre > chart->x.max)
      continue;
    g_autofree char *label = own.nominal < 1000 ? tw_text_format("%g", own.nominal)
                                                : tw_text_format("%gk", own.nominal / 1000);
    draw_label(cr, theme, get_column(layout, bands, band), label);
  }
}

static void draw_axes(cairo_t *cr, const TwTheme *theme, const TwBandsPlot *plot, Layout layout) {
  TwRect area = layout.bands.area;
  TwTextStyle style = {.color = &theme->dim, .align_x = 0.5, .scale = TEXT_SCALE};
  tw_text_draw(cr, theme, &style, area.x + area.width / 2,
               area.y + area.height + 1.6 * theme->font_size, layout.bands.x.title);
  layout.bands.x.title = NULL;
  tw_chart_draw_axes(cr, theme, &layout.bands);
  draw_band_names(cr, theme, &layout, get_widest(plot));
  layout.total.y.style = TW_TICKS_NONE;
  tw_chart_draw_axes(cr, theme, &layout.total);
  /* Translators: under the bar for the sum of all bands. Keep it short. */
  draw_label(cr, theme, layout.total.area, _("Total"));
}

void tw_bands_plot_draw(cairo_t *cr, const TwTheme *theme, TwRect bounds, gpointer data) {
  const TwBandsPlot *plot = data;
  g_autoptr(GArray) list = list_series(plot);
  g_auto(Layout) layout = lay_out(plot, list, theme, bounds);
  tw_chart_draw_grid(cr, theme, &layout.bands);
  tw_chart_draw_grid(cr, theme, &layout.total);
  draw_series(cr, theme, plot, &layout, list);
  draw_axes(cr, theme, plot, layout);
  tw_legend_draw(cr, theme, &layout.legend);
}

gboolean tw_bands_plot_find(const TwBandsPlot *plot, const TwTheme *theme, TwRect bounds, double x,
                            double y, TwBandsHit *hit) {
  g_autoptr(GArray) list = list_series(plot);
  g_auto(Layout) layout = lay_out(plot, list, theme, bounds);
  double nearest = INFINITY;
  for (guint i = 0; i < list->len; i++) {
    const Series *series = &g_array_index(list, Series, i);
    int end = tw_rect_contains(layout.bands.area, x, y) ? series->layer->bands->n_bands : 0;
    for (int band = TW_BANDS_TOTAL; band < end; band++) {
      TwRect column = get_column(&layout, series->layer->bands, band);
      double distance = fabs(get_top(&layout, series, band) - y);
      if (!tw_rect_contains(column, x, y) || distance >= nearest)
        continue;
      nearest = distance;
      *hit = (TwBandsHit){.layer = (int)(series->layer - plot->layers),
                          .trace = series->trace,
                          .band = band,
                          .level = get_level(series, band),
                          .column = column};
    }
  }
  return isfinite(nearest);
}

TwLegendHit tw_bands_plot_find_in_legend(const TwBandsPlot *plot, const TwTheme *theme,
                                         TwRect bounds, double x, double y) {
  g_autoptr(GArray) list = list_series(plot);
  g_auto(Layout) layout = lay_out(plot, list, theme, bounds);
  return tw_legend_find(&layout.legend, x, y);
}

char *tw_bands_plot_describe_hit(const TwBandsPlot *plot, const TwBandsHit *hit) {
  Series series = {.layer = &plot->layers[hit->layer], .trace = hit->trace};
  g_autofree char *band =
      hit->band == TW_BANDS_TOTAL
          ? g_strdup(_("Total"))
          : tw_text_format("%g Hz", series.layer->bands->bands[hit->band].nominal);
  g_autofree char *level = format_level(plot, hit->level, 2);
  g_autofree char *name = name_series(plot, &series);
  return g_strjoin(" · ", band, level, name, NULL);
}

char *tw_bands_plot_dup_caption(const TwBandsPlot *plot) {
  GString *text = g_string_new(NULL);
  for (const TwBandsLayer *layer = plot->layers; layer < plot->layers + plot->n_layers; layer++) {
    if (layer->is_hidden)
      continue;
    const TwOrigin *origin = &layer->bands->origin;
    g_autofree char *audio = tw_caption_describe_audio(origin);
    g_string_append_printf(text, "%s%s · %s, IEC 61260-1", text->len ? "\n" : "", audio,
                           _(tw_fraction_names[origin->settings.fraction].label));
    tw_caption_append_scaling(text, &origin->settings.scaling);
    tw_caption_append_gain(text, layer->gain_db);
  }
  return g_string_free(text, FALSE);
}
