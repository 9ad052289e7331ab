#include "plot/tw-spectrum-labels.h"

#include "analysis/tw-peaks.h"
#include "plot/tw-caption.h"

#include <glib/gi18n.h>
#include <math.h>

#define CLOSEST_LABELS 0.5 /* in multiples of the font size */

enum {
  MOST_PEAKS = 8 /* that get a label if there is room; a weaker one never takes their place */
};

typedef struct {
  cairo_t *cr;
  const TwTheme *theme;
  const TwChart *chart;
  TwSkyline *skyline;
  const TwSpectrumLabels *labels;
  GArray *named; /* the x of each point that has had its turn */
} Painter;

/* The same tone in another channel, or a peak that is a harmonic, needs no second label. */
static gboolean claim(Painter *painter, double x) {
  for (guint i = 0; i < painter->named->len; i++)
    if (fabs(g_array_index(painter->named, double, i) - x) <
        CLOSEST_LABELS * painter->theme->font_size)
      return FALSE;
  g_array_append_val(painter->named, x);
  return TRUE;
}

static double get_y(const Painter *painter, int trace, size_t bin) {
  const TwSpectrumLabels *labels = painter->labels;
  return tw_chart_y(painter->chart, tw_curve_get(labels->curve, trace, bin) + labels->gain_db);
}

static void mark_harmonics(Painter *painter, int trace, const GArray *harmonics) {
  const TwCurve *curve = painter->labels->curve;
  TwRect area = painter->chart->area;
  double bin_width = tw_origin_get_bin_width(&curve->spectrum->origin);
  double radius = 0.3 * painter->theme->font_size;
  for (guint i = 0; i < harmonics->len; i++) {
    const TwHarmonic *harmonic = &g_array_index(harmonics, TwHarmonic, i);
    gssize bin = tw_curve_find_highest(curve, trace, harmonic->frequency - bin_width,
                                       harmonic->frequency + bin_width);
    if (bin < 0)
      continue;
    /* One that lies below the chart is marked on its edge. */
    double x = tw_chart_x(painter->chart, harmonic->frequency);
    double y = MIN(get_y(painter, trace, bin), area.y + area.height);
    if (!tw_rect_contains(area, x, y))
      continue;
    /* Translators: the mark of a harmonic, with its order. */
    g_autofree char *text = g_strdup_printf(C_("harmonic", "H%d"), harmonic->order);
    if (claim(painter, x))
      tw_skyline_draw_label(painter->skyline, painter->cr, painter->theme, x, y, text);
    cairo_move_to(painter->cr, x - radius, y);
    cairo_line_to(painter->cr, x, y - radius);
    cairo_line_to(painter->cr, x + radius, y);
    cairo_line_to(painter->cr, x, y + radius);
    tw_set_color(painter->cr, painter->theme->hues[TW_HUE_RED], 1);
    cairo_fill(painter->cr);
  }
}

/* Returns whether the peak is in view, and is no harmonic or stronger peak over again. */
static gboolean label_peak(Painter *painter, const TwPeak *peak) {
  const TwSpectrumLabels *labels = painter->labels;
  double x = tw_chart_x(painter->chart, peak->frequency),
         y = get_y(painter, peak->trace, peak->bin);
  if (!tw_rect_contains(painter->chart->area, x, y) || !claim(painter, x))
    return FALSE;
  g_autofree char *text = tw_caption_frequency(
      peak->frequency, tw_origin_get_bin_width(&labels->curve->spectrum->origin) / 20);
  if (!tw_skyline_draw_label(painter->skyline, painter->cr, painter->theme, x, y, text))
    return TRUE;
  tw_set_color(painter->cr, tw_theme_hue(painter->theme, labels->has_one_color ? 0 : peak->trace),
               1);
  cairo_arc(painter->cr, x, y, 0.2 * painter->theme->font_size, 0, 2 * G_PI);
  cairo_fill(painter->cr);
  return TRUE;
}

void tw_spectrum_labels_draw(cairo_t *cr, const TwTheme *theme, const TwChart *chart,
                             TwSkyline *skyline, const TwSpectrumLabels *labels) {
  g_autoptr(GArray) named = g_array_new(FALSE, FALSE, sizeof(double));
  Painter painter = {.cr = cr,
                     .theme = theme,
                     .chart = chart,
                     .skyline = skyline,
                     .labels = labels,
                     .named = named};
  const TwDistortion *distortion = labels->distortion;
  int n_traces = labels->curve->spectrum->origin.n_traces;
  for (int trace = 0; distortion && trace < MIN(n_traces, distortion->origin.n_traces); trace++)
    if (distortion->traces[trace].kind == TW_TONE_SINGLE)
      mark_harmonics(&painter, trace, distortion->traces[trace].harmonics);
  for (guint i = 0, n_peaks = 0; labels->peaks && i < labels->peaks->len && n_peaks < MOST_PEAKS;
       i++)
    n_peaks += label_peak(&painter, &g_array_index(labels->peaks, TwPeak, i));
}
