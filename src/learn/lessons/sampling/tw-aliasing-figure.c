#include "learn/lessons/sampling/tw-aliasing-figure.h"

#include "learn/tw-pen-chart.h"

#include <glib/gi18n.h>

typedef struct {
  TwChart waves, spectrum;
} Layout;

static Layout lay_out(const TwTheme *theme, TwRect bounds, const TwAliasingFigure *figure) {
  const TwAliasingModel *model = figure->model;
  Layout layout = {0};
  tw_rect_cut_summary(&bounds, theme);
  TwAxis time = {.min = 0, .max = model->rate, .style = TW_TICKS_WHOLE, .title = _("Sample n")};
  layout.waves = tw_chart_fit_with_heading(
      theme, tw_rect_cut_top(&bounds, (figure->idea == 1 ? 1 : 0.58) * bounds.height), time,
      tw_axis_around_zero(1.2 * model->peak, TW_TICKS_PLAIN));
  TwAxis frequency = {.min = 0,
                      .max = figure->top_frequency,
                      .style = TW_TICKS_WHOLE,
                      .title = _("Frequency k, in cycles a frame")};
  double strongest = cabs(model->partials[0].coefficient) ?: 1;
  layout.spectrum =
      tw_chart_fit_with_heading(theme, bounds, frequency, (TwAxis){.max = 1.5 * strongest});
  return layout;
}

static gboolean is_aliased(const TwAliasingModel *model) {
  return model->aliased > 1e-9;
}

static void draw_waves(const TwPen *pen, const TwChart *chart, const TwAliasingModel *model) {
  const TwColor *hues = pen->theme->hues;
  double step = (double)model->rate / TW_ALIASING_STEPS;
  gboolean folds = is_aliased(model);
  tw_pen_frame(pen, chart);
  tw_pen_plot(pen, chart, model->wave, TW_ALIASING_STEPS + 1, 0, step,
              tw_pen_fade(pen, hues[TW_SIGNAL_HUE], folds ? 0.85 : 1), folds ? TW_THIN : TW_MEDIUM);
  if (folds)
    tw_pen_plot(pen, chart, model->alias_wave, TW_ALIASING_STEPS + 1, 0, step, hues[TW_WRONG_HUE],
                TW_THICK);
  for (int n = 0; n < model->rate; n++)
    tw_pen_dot(pen, tw_chart_point(chart, n, tw_aliasing_model_get_sample(model, n)),
               hues[TW_SIGNAL_HUE], model->rate > 32 ? 0.28 : 0.4);
  tw_pen_heading(
      pen, chart,
      TW_TEXT_PARTS({hues[TW_SIGNAL_HUE], _("The true wave")},
                    {hues[TW_SIGNAL_HUE], _("● samples")},
                    {hues[TW_WRONG_HUE], folds ? _("the slower wave that fits them") : ""}));
}

static void draw_spectrum(const TwPen *pen, const TwChart *chart, const TwAliasingModel *model) {
  const TwColor *hues = pen->theme->hues, dim = pen->theme->dim;
  double nyquist = model->rate / 2.0;
  TwRect beyond = chart->area;
  tw_rect_cut_left(&beyond, MIN(nyquist / chart->x.max, 1) * beyond.width);
  tw_pen_fill(pen, beyond, tw_pen_fade(pen, dim, 0.1));
  tw_pen_frame(pen, chart);
  tw_pen_marker(pen, chart, nyquist, pen->theme->foreground, _("Nyquist"));
  tw_pen_marker(pen, chart, model->rate, dim, _("sample rate"));

  for (size_t i = model->n_partials; i-- > 0;) {
    const TwPartial *partial = &model->partials[i];
    double amplitude = cabs(partial->coefficient), from = fabs(partial->frequency);
    gboolean folds = partial->alias != partial->frequency;
    if (amplitude < 1e-3 * chart->y.max)
      continue;
    if (folds && model->n_partials == 1)
      tw_pen_arrow(pen, tw_chart_point(chart, from, amplitude / 2),
                   tw_chart_point(chart, fabs(partial->alias), amplitude / 2), dim, TW_THIN);
    tw_pen_stem(pen, chart, from, amplitude,
                (TwStemStyle){.color = hues[TW_RESULT_HUE], .spacing = 1, .is_hollow = folds});
    if (folds)
      tw_pen_stem(pen, chart, fabs(partial->alias), amplitude,
                  (TwStemStyle){.color = hues[TW_WRONG_HUE], .spacing = 1, .is_hollow = FALSE});
  }
  tw_pen_heading(
      pen, chart,
      TW_TEXT_PARTS({hues[TW_RESULT_HUE], _("True frequency")},
                    {hues[TW_WRONG_HUE], is_aliased(model) ? _("where it appears") : ""}));
}

char *tw_aliasing_figure_describe(const TwAliasingFigure *figure) {
  const TwAliasingModel *model = figure->model;
  const TwPartial *tone = model->partials;
  double nyquist = model->rate / 2.0;
  if (model->n_partials > 1)
    return tw_text_format(_("The Nyquist frequency is %g, and %.2f%% of the energy lies above it "
                            "and folds back."),
                          nyquist, 100 * model->aliased);
  if (tone->frequency == nyquist)
    return tw_text_format(_("This tone is exactly at the Nyquist frequency, %g. Its amplitude is "
                            "1, but its samples are ±%.2f: that depends on its phase."),
                          nyquist, fabs(tw_aliasing_model_get_sample(model, 0)));
  if (is_aliased(model))
    return tw_text_format(_("A tone of %.2f cycles is past the Nyquist frequency, %g. Its samples "
                            "are those of a tone of %.2f cycles."),
                          tone->frequency, nyquist, fabs(tone->alias));
  return tw_text_format(_("A tone of %.2f cycles is below the Nyquist frequency, %g. No slower "
                          "tone has the same samples."),
                        tone->frequency, nyquist);
}

void tw_aliasing_figure_draw(cairo_t *cr, const TwTheme *theme, TwRect bounds,
                             const TwAliasingFigure *figure) {
  TwPen pen = tw_pen(cr, theme);
  Layout layout = lay_out(theme, bounds, figure);
  draw_waves(&pen, &layout.waves, figure->model);
  if (tw_idea_is_reached(figure->idea, 2))
    draw_spectrum(&pen, &layout.spectrum, figure->model);
}

gboolean tw_aliasing_figure_pick(const TwTheme *theme, TwRect bounds,
                                 const TwAliasingFigure *figure, const TwPointer *pointer,
                                 double *frequency) {
  TwChart chart = lay_out(theme, bounds, figure).spectrum;
  return tw_idea_is_reached(figure->idea, 2) && tw_chart_pick_x(theme, &chart, pointer, frequency);
}
