#include "learn/tw-resolution-figure.h"

#include "learn/tw-phrase.h"

#include <glib/gi18n.h>

static void draw_samples(const TwPen *pen, TwRect bounds, const TwResolution *resolution,
                         const TwStretchedFrame *frame, TwPhrase title) {
  const TwLessonSignal *signal = resolution->signal;
  TwAxis time = {0, signal->length, .style = TW_TICKS_WHOLE, .title = _("Sample n")};
  TwChart chart = tw_chart_fit_headed(pen->theme, bounds, time,
                                      tw_axis_around_zero(1.15 * signal->peak, TW_TICKS_PLAIN));
  TwRect taken = chart.area;
  taken.width *= (double)resolution->length / signal->length;
  tw_pen_fill(pen, taken, tw_pen_fade(pen, title.color, 0.1));
  tw_pen_frame(pen, &chart);

  TwPenCurve curve = tw_curve_begin(&chart);
  for (size_t n = 0; n < frame->n_samples; n++)
    tw_curve_add(&curve, n, crealf(signal->samples[n]));
  tw_curve_finish(&curve, pen, title.color, TW_THIN);
  tw_pen_line(pen, tw_chart_point(&chart, frame->n_samples, 0),
              tw_chart_point(&chart, resolution->length, 0), title.color, TW_THICK);

  size_t added = resolution->length - signal->size;
  g_autofree char *amount =
      frame == &resolution->padded
          ? g_strdup_printf(_("Samples: %zu. Zeros: %zu."), signal->size, added)
          : g_strdup_printf(_("Samples: %zu."), frame->n_samples);
  tw_pen_heading(pen, &chart, TW_PHRASES(title, {pen->theme->dim, amount}));
}

static void draw_spectrum(const TwPen *pen, TwRect bounds, const TwResolutionFigure *figure,
                          const TwStretchedFrame *frame, TwColor color) {
  const TwResolution *resolution = figure->resolution;
  TwAxis frequency = {resolution->first_bin, resolution->first_bin + MAX(resolution->span, 1),
                      .style = TW_TICKS_WHOLE, .title = _("Cycles in the short frame")};
  TwChart chart = tw_chart_fit_headed(pen->theme, bounds, frequency,
                                      (TwAxis){.max = 1.15 * (resolution->peak ?: 1)});
  tw_pen_frame(pen, &chart);
  for (size_t i = 0; i < figure->n_tones; i++)
    tw_pen_marker(pen, &chart, figure->tones[i].frequency, pen->theme->foreground, NULL);
  tw_pen_plot(pen, &chart, frame->curve, resolution->span * TW_RESOLUTION_STEPS_PER_BIN + 1,
              frequency.min, 1.0 / TW_RESOLUTION_STEPS_PER_BIN, tw_pen_fade(pen, color, 0.5),
              TW_MEDIUM);

  double spacing = (double)resolution->signal->size / resolution->length;
  size_t end = MIN(floor(frequency.max / spacing + 1e-9) + 1, resolution->length);
  for (size_t k = ceil(frequency.min / spacing - 1e-9); k < end; k++)
    tw_pen_stem(pen, &chart, k * spacing, frame->bins[k], (TwStemStyle){color, spacing, FALSE});

  g_autofree char *peaks =
      g_strdup_printf(ngettext("%d peak", "%d peaks", frame->n_peaks), frame->n_peaks);
  tw_pen_heading(pen, &chart,
                 TW_PHRASES({color, _("● Bins")}, {color, peaks},
                            {pen->theme->foreground, figure->n_tones ? _("┊ true tones") : ""}));
}

static void draw_row(const TwPen *pen, TwRect bounds, const TwResolutionFigure *figure,
                     const TwStretchedFrame *frame, TwPhrase title) {
  draw_samples(pen, tw_rect_cut_left(&bounds, bounds.width / 2), figure->resolution, frame, title);
  draw_spectrum(pen, bounds, figure, frame, title.color);
}

char *tw_resolution_figure_describe(const TwResolutionFigure *figure) {
  const TwResolution *resolution = figure->resolution;
  return tw_text_format(_("Both transforms have N = %zu, with bins %.3f apart. Peaks with zero "
                          "padding: %d. Peaks with the longer frame: %d."),
                        resolution->length, (double)resolution->signal->size / resolution->length,
                        resolution->padded.n_peaks, resolution->longer.n_peaks);
}

void tw_resolution_figure_draw(cairo_t *cr, const TwTheme *theme, TwRect bounds,
                               const TwResolutionFigure *figure) {
  TwPen pen = tw_pen(cr, theme);
  g_autofree char *verdict = tw_resolution_figure_describe(figure);
  tw_pen_verdict(&pen, tw_rect_cut_verdict(&bounds, theme), verdict);
  draw_row(&pen, tw_rect_cut_top(&bounds, bounds.height / 2), figure, &figure->resolution->padded,
           (TwPhrase){theme->hues[TW_HUE_ORANGE], _("Padded with zeros")});
  draw_row(&pen, bounds, figure, &figure->resolution->longer,
           (TwPhrase){theme->hues[TW_HUE_BLUE], _("A longer frame")});
}
