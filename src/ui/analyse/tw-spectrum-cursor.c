#include "ui/analyse/tw-spectrum-cursor.h"

#include "analysis/tw-peaks.h"
#include "plot/tw-caption.h"

#include <glib/gi18n.h>
#include <math.h>

#define SNAP_PIXELS 3.0

/* Where a cursor lies in today's plot. */
typedef struct {
  int layer, trace;
  const TwCurve *curve;
  size_t bin;
  double bin_width;
  double frequency, level; /* as drawn */
} Spot;

static Spot locate(TwSpectrumCursor cursor, const TwSpectrumPlot *plot) {
  gboolean is_shown = cursor.layer < plot->n_layers && !plot->layers[cursor.layer].is_hidden;
  Spot spot = {.layer = is_shown ? cursor.layer : 0};
  spot.curve = plot->layers[spot.layer].curve;
  const TwSpectrum *spectrum = spot.curve->spectrum;
  spot.trace = MIN(cursor.trace, spectrum->origin.n_traces - 1);
  spot.bin_width = tw_origin_get_bin_width(&spectrum->origin);
  spot.bin = (size_t)CLAMP(round(cursor.frequency / spot.bin_width), 0, spectrum->n_bins - 1);
  spot.frequency = spot.bin * spot.bin_width;
  spot.level = tw_curve_get(spot.curve, spot.trace, spot.bin) + plot->layers[spot.layer].gain_db;
  return spot;
}

/* A tone between two bins is higher than either, and a difference of tones must not miss that. */
static Spot refine(Spot spot, const TwSpectrumPlot *plot) {
  const TwCurve *curve = spot.curve;
  for (guint i = 0; spot.layer == 0 && plot->peaks && i < plot->peaks->len; i++) {
    const TwPeak *peak = &g_array_index(plot->peaks, TwPeak, i);
    if (peak->trace != spot.trace || peak->bin != spot.bin)
      continue;
    spot.frequency = peak->frequency;
    if (curve->scaling.scale == TW_SCALE_DBFS && !curve->smoothing)
      spot.level = peak->level + plot->layers[0].gain_db +
                   tw_power_to_db(tw_scaling_get_gain(&curve->scaling, peak->frequency));
    break;
  }
  return spot;
}

/* What the difference chart shows at that spot, or NAN. */
static double get_difference(Spot spot, const TwSpectrumPlot *plot) {
  TwSpectrumLayer base = spot.layer ? plot->layers[0] : (TwSpectrumLayer){.curve = plot->reference};
  if (!base.curve)
    return NAN;
  int trace = tw_curve_match_trace(base.curve, spot.curve, spot.trace);
  return spot.level - tw_curve_interpolate(base.curve, trace, spot.frequency) - base.gain_db;
}

static TwSpectrumCursor find_highest(const TwSpectrumPlot *plot, int layer, int trace, double low,
                                     double high) {
  const TwCurve *curve = plot->layers[layer].curve;
  gssize bin = tw_curve_find_highest(curve, trace, low, high);
  double frequency =
      bin >= 0 ? bin * tw_origin_get_bin_width(&curve->spectrum->origin) : (low + high) / 2;
  return (TwSpectrumCursor){.is_set = TRUE, .frequency = frequency, .layer = layer, .trace = trace};
}

TwSpectrumCursor tw_spectrum_cursor_pick(const TwSpectrumPlot *plot, const TwChart *chart,
                                         gboolean is_difference, double x, double y) {
  TwSpectrumCursor nearest = {0};
  double low = tw_chart_value_at_x(chart, x - SNAP_PIXELS),
         high = tw_chart_value_at_x(chart, x + SNAP_PIXELS), least_distance = INFINITY;
  for (int layer = 0; layer < plot->n_layers; layer++) {
    const TwOrigin *origin = &plot->layers[layer].curve->spectrum->origin;
    if (plot->layers[layer].is_hidden || 2 * low > origin->sample_rate)
      continue;
    for (int trace = 0; trace < origin->n_traces; trace++) {
      TwSpectrumCursor cursor = find_highest(plot, layer, trace, low, high);
      Spot spot = locate(cursor, plot);
      double distance =
          fabs(tw_chart_y(chart, is_difference ? get_difference(spot, plot) : spot.level) - y);
      if (distance < least_distance) {
        least_distance = distance;
        nearest = cursor;
      }
    }
  }
  return nearest;
}

TwSpectrumCursor tw_spectrum_cursor_find_highest(const TwSpectrumPlot *plot, const TwChart *chart) {
  int trace = plot->peaks && plot->peaks->len ? g_array_index(plot->peaks, TwPeak, 0).trace : 0;
  return find_highest(plot, 0, trace, chart->x.min, nextafter(chart->x.max, INFINITY));
}

TwSpectrumCursor tw_spectrum_cursor_step(TwSpectrumCursor cursor, const TwSpectrumPlot *plot,
                                         int direction) {
  Spot spot = locate(cursor, plot);
  cursor.frequency = spot.frequency + direction * spot.bin_width;
  return cursor;
}

TwSpectrumCursor tw_spectrum_cursor_jump(TwSpectrumCursor cursor, const TwSpectrumPlot *plot,
                                         int direction) {
  cursor.layer = 0;
  Spot from = locate(cursor, plot);
  double least_distance = INFINITY;
  for (guint i = 0; plot->peaks && i < plot->peaks->len; i++) {
    const TwPeak *peak = &g_array_index(plot->peaks, TwPeak, i);
    double distance = direction * ((double)peak->bin - (double)from.bin);
    if (distance > 0 && distance < least_distance) {
      least_distance = distance;
      cursor.frequency = peak->bin * from.bin_width;
      cursor.trace = peak->trace;
    }
  }
  return cursor;
}

void tw_spectrum_cursor_get_bin(TwSpectrumCursor cursor, const TwSpectrumPlot *plot, int *trace,
                                size_t *bin) {
  cursor.layer = 0;
  Spot spot = locate(cursor, plot);
  *trace = spot.trace;
  *bin = spot.bin;
}

double tw_spectrum_cursor_get_frequency(TwSpectrumCursor cursor, const TwSpectrumPlot *plot) {
  return refine(locate(cursor, plot), plot).frequency;
}

static gboolean are_apart(TwSpectrumCursor cursor, TwSpectrumCursor origin,
                          const TwSpectrumPlot *plot) {
  if (!origin.is_set)
    return FALSE;
  Spot a = locate(cursor, plot), b = locate(origin, plot);
  return a.layer != b.layer || a.trace != b.trace || a.bin != b.bin;
}

static char *describe_distance(Spot to, Spot from) {
  g_autofree char *hertz =
      tw_caption_frequency(fabs(to.frequency - from.frequency), to.bin_width / 100);
  g_autofree char *decibels = tw_text_format("%+.2f dB", to.level - from.level);
  return g_strdup_printf("Δf %s%s · Δ %s", to.frequency < from.frequency ? "−" : "+", hertz,
                         decibels);
}

char *tw_spectrum_cursor_describe(TwSpectrumCursor cursor, TwSpectrumCursor origin,
                                  const TwSpectrumPlot *plot) {
  Spot spot = locate(cursor, plot);
  gboolean is_pair = are_apart(cursor, origin, plot);
  if (is_pair)
    spot = refine(spot, plot);
  g_autofree char *point =
      tw_caption_point(spot.frequency, spot.bin_width / 100, spot.level, &spot.curve->scaling);
  if (is_pair) {
    g_autofree char *distance = describe_distance(spot, refine(locate(origin, plot), plot));
    return g_strconcat(distance, " · ", point, NULL);
  }
  double difference = get_difference(spot, plot);
  g_autofree char *delta = isnan(difference) ? NULL : tw_text_format(" · Δ %+.2f dB", difference);
  g_autofree char *number = g_strdup_printf(_("Bin %zu"), spot.bin);
  return g_strconcat(number, " · ", point, delta, NULL);
}

static void draw_spot(cairo_t *cr, const TwTheme *theme, const TwChart *chart, Spot spot,
                      const TwSpectrumPlot *plot) {
  double x = tw_chart_x(chart, spot.frequency);
  tw_set_color(cr, theme->foreground, 0.45);
  cairo_rectangle(cr, floor(x), chart->area.y, 1, chart->area.height);
  cairo_fill(cr);
  tw_set_color(cr, tw_spectrum_plot_get_color(plot, theme, spot.layer, spot.trace), 1);
  cairo_set_line_width(cr, 2);
  cairo_arc(cr, x, tw_chart_y(chart, spot.level), 0.35 * theme->font_size, 0, 2 * G_PI);
  cairo_stroke(cr);
}

/* Along the bottom, under the curve and over a harmonic ruler's numbers. */
static void draw_distance(cairo_t *cr, const TwTheme *theme, const TwChart *chart, Spot to,
                          Spot from, const TwSpectrumPlot *plot) {
  TwRect area = chart->area;
  double x0 = CLAMP(tw_chart_x(chart, from.frequency), area.x, area.x + area.width);
  double x1 = CLAMP(tw_chart_x(chart, to.frequency), area.x, area.x + area.width);
  double y = round(area.y + area.height - 1.4 * theme->font_size);
  tw_set_color(cr, theme->foreground, 0.6);
  cairo_rectangle(cr, floor(x0), y, floor(x1) - floor(x0), 1);
  cairo_fill(cr);
  g_autofree char *text = describe_distance(refine(to, plot), refine(from, plot));
  TwTextStyle style = {
      .align_x = 0.5, .align_y = 1, .scale = 0.9, .is_bold = TRUE, .has_halo = TRUE};
  double half = tw_text_measure(cr, theme, &style, 0, 0, text).width / 2 + 3;
  tw_text_draw(cr, theme, &style, CLAMP((x0 + x1) / 2, area.x + half, area.x + area.width - half),
               y - 2, text);
}

void tw_spectrum_cursor_draw(cairo_t *cr, const TwTheme *theme, const TwChart *chart,
                             TwSpectrumCursor cursor, TwSpectrumCursor origin,
                             const TwSpectrumPlot *plot) {
  tw_chart_clip(cr, chart);
  draw_spot(cr, theme, chart, locate(cursor, plot), plot);
  if (are_apart(cursor, origin, plot)) {
    draw_spot(cr, theme, chart, locate(origin, plot), plot);
    draw_distance(cr, theme, chart, locate(cursor, plot), locate(origin, plot), plot);
  }
  cairo_restore(cr);
}
