#include "learn/lessons/sampling/tw-resolution-figure.h"

#include "learn/tw-pen-chart.h"

#include <glib/gi18n.h>

static void draw_samples(const TwPen *pen, TwRect bounds, const TwResolutionModel *model,
                         const TwExtendedFrame *frame, TwTextPart title) {
  const TwLessonSignal *signal = model->signal;
  size_t added = model->length - signal->size;
  g_autofree char *amount =
      frame == &model->padded ? g_strdup_printf(_("Samples: %zu. Zeros: %zu."), signal->size, added)
                              : g_strdup_printf(_("Samples: %zu."), frame->n_samples);
  TwAxis time = {.min = 0, .max = signal->length, .style = TW_TICKS_WHOLE, .title = amount};
  TwChart chart = tw_chart_fit_with_heading(
      pen->theme, bounds, time, tw_axis_around_zero(1.15 * signal->peak, TW_TICKS_PLAIN));
  TwRect taken = chart.area;
  taken.width *= (double)model->length / signal->length;
  tw_pen_fill(pen, taken, tw_pen_fade(pen, title.color, 0.1));
  tw_pen_frame(pen, &chart);

  TwPenCurve curve = tw_curve_begin(&chart);
  for (size_t n = 0; n < frame->n_samples; n++)
    tw_curve_add(&curve, n, crealf(signal->samples[n]));
  tw_curve_finish(&curve, pen, title.color, TW_THIN);
  tw_pen_line(pen, tw_chart_point(&chart, frame->n_samples, 0),
              tw_chart_point(&chart, model->length, 0), title.color, TW_THICK);
  tw_pen_heading(pen, &chart, TW_TEXT_PARTS(title));
}

static TwChart fit_spectrum(const TwTheme *theme, TwRect bounds, const TwResolutionModel *model) {
  TwAxis frequency = {.min = model->first_bin,
                      .max = model->first_bin + MAX(model->span, 1),
                      .style = TW_TICKS_WHOLE,
                      .title = _("Cycles in the short frame")};
  return tw_chart_fit_with_heading(theme, bounds, frequency,
                                   (TwAxis){.max = 1.15 * (model->peak ?: 1)});
}

static void draw_spectrum(const TwPen *pen, TwRect bounds, const TwResolutionFigure *figure,
                          const TwExtendedFrame *frame, TwColor color) {
  const TwResolutionModel *model = figure->model;
  TwChart chart = fit_spectrum(pen->theme, bounds, model);
  TwAxis frequency = chart.x;
  tw_pen_frame(pen, &chart);
  for (size_t i = 0; i < figure->n_tones; i++)
    tw_pen_marker(pen, &chart, figure->tones[i].frequency, pen->theme->foreground, NULL);
  tw_pen_plot(pen, &chart, frame->curve, model->span * TW_RESOLUTION_STEPS_PER_BIN + 1,
              frequency.min, 1.0 / TW_RESOLUTION_STEPS_PER_BIN, tw_pen_fade(pen, color, 0.5),
              TW_MEDIUM);

  double spacing = (double)model->signal->size / model->length;
  size_t end = MIN(floor(frequency.max / spacing + 1e-9) + 1, model->length);
  for (size_t k = ceil(frequency.min / spacing - 1e-9); k < end; k++)
    tw_pen_stem(pen, &chart, k * spacing, frame->bins[k],
                (TwStemStyle){.color = color, .spacing = spacing, .is_hollow = FALSE});

  g_autofree char *peaks =
      g_strdup_printf(ngettext("%d peak", "%d peaks", frame->n_peaks), frame->n_peaks);
  tw_pen_heading(pen, &chart,
                 TW_TEXT_PARTS({color, _("● Bins")}, {color, figure->hides_answers ? "" : peaks},
                               {pen->theme->foreground, figure->n_tones ? _("┊ true tones") : ""}));
}

static void draw_row(const TwPen *pen, TwRect bounds, const TwResolutionFigure *figure,
                     const TwExtendedFrame *frame, TwTextPart title) {
  draw_samples(pen, tw_rect_cut_left(&bounds, bounds.width / 2), figure->model, frame, title);
  draw_spectrum(pen, bounds, figure, frame, pen->theme->hues[TW_RESULT_HUE]);
}

char *tw_resolution_figure_describe(const TwResolutionFigure *figure) {
  const TwResolutionModel *model = figure->model;
  return tw_text_format(_("Both transforms have N = %zu, with bins %.3f apart. Peaks with zero "
                          "padding: %d. Peaks with the longer frame: %d."),
                        model->length, (double)model->signal->size / model->length,
                        model->padded.n_peaks, model->longer.n_peaks);
}

void tw_resolution_figure_draw(cairo_t *cr, const TwTheme *theme, TwRect bounds,
                               const TwResolutionFigure *figure) {
  TwPen pen = tw_pen(cr, theme);
  tw_rect_cut_summary(&bounds, theme);
  draw_row(&pen, tw_rect_cut_top(&bounds, bounds.height / (figure->idea == 1 ? 1 : 2)), figure,
           &figure->model->padded,
           (TwTextPart){theme->hues[TW_SIGNAL_HUE], _("Padded with zeros")});
  if (tw_idea_is_reached(figure->idea, 2))
    draw_row(&pen, bounds, figure, &figure->model->longer,
             (TwTextPart){theme->hues[TW_SIGNAL_HUE], _("A longer frame")});
}

gboolean tw_resolution_figure_pick(const TwTheme *theme, TwRect bounds,
                                   const TwResolutionFigure *figure, const TwPointer *pointer,
                                   double *frequency) {
  tw_rect_cut_summary(&bounds, theme);
  tw_rect_cut_left(&bounds, bounds.width / 2);
  TwChart both = fit_spectrum(theme, bounds, figure->model);
  return tw_chart_pick_x(theme, &both, pointer, frequency);
}
