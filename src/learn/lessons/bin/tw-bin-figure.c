#include "learn/lessons/bin/tw-bin-figure.h"

#include "learn/lessons/bin/tw-bin-readout.h"
#include "learn/lessons/bin/tw-bin-winding.h"
#include "learn/tw-pen-chart.h"

#include <glib/gi18n.h>

enum {
  SHORT_FRAME = 128, /* shown whole */
  CLOSE_UP_CYCLES = 6,
  MAX_POINTS = 512,
  DECIBEL_RANGE = 120,
};

/* The samples in view: all of a short frame, or a close-up of a long one. */
typedef struct {
  size_t first, end, stride;
  gboolean is_close_up;
} View;

typedef struct {
  View view;
  TwRect formula, readout;
  TwChart signal, waves, products, result, plane;
} Layout;

static View choose_view(const TwBinFigure *figure) {
  size_t size = figure->model->signal->size;
  double period = size / MAX(figure->model->frequency, 1);
  size_t span =
      size <= SHORT_FRAME ? size : CLAMP(CLOSE_UP_CYCLES * period, SHORT_FRAME / 2.0, size);
  size_t centre = figure->count < size ? figure->count : size / 2;
  size_t first = MIN(centre - MIN(centre, span / 2), size - span);
  size_t stride = (span - 1) / MAX_POINTS + 1;
  return (View){.first = first - first % stride,
                .end = first + span,
                .stride = stride,
                .is_close_up = span < size};
}

/* The probe has an amplitude of 1. Over a much weaker or stronger signal, that would hide one of
 * the two. */
static gboolean is_probe_to_scale(const TwLessonSignal *signal) {
  return signal->peak >= 0.9 && signal->peak <= 4;
}

static double spectrum_height(const TwBinFigure *figure, double frequency, double complex sum) {
  double gain = tw_lesson_signal_gain(figure->model->signal, frequency);
  return figure->in_decibels ? tw_amplitude_level(gain * cabs(sum)) : cabs(sum);
}

static TwChart fit_spectrum(const TwTheme *theme, TwRect bounds, const TwBinFigure *figure) {
  const TwBinModel *model = figure->model;
  TwAxis x = {.min = model->first_bin,
              .max = model->first_bin + model->n_bins,
              .style = TW_TICKS_WHOLE,
              .title = _("Frequency k, in cycles a frame")};
  double top = spectrum_height(figure, 0.25, model->curve_peak ?: 1);
  TwAxis linear = {.max = 1.15 * top}, decibels = {.min = top - DECIBEL_RANGE, .max = top + 15};
  return tw_chart_fit_with_heading(theme, bounds, x, figure->in_decibels ? decibels : linear);
}

static TwChart fit_running_sum(const TwTheme *theme, TwRect bounds, const TwBinModel *model) {
  double limit = model->signal->size <= SHORT_FRAME ? model->curve_peak : 0;
  for (size_t block = 0; block <= model->n_blocks; block++)
    limit = MAX(limit, cabs(model->running[block]));
  TwAxis x = {
      .min = -1, .max = model->signal->size, .style = TW_TICKS_WHOLE, .title = _("Sample n")};
  return tw_chart_fit_with_heading(theme, bounds, x,
                                   tw_axis_around_zero(1.15 * limit, TW_TICKS_PLAIN));
}

static gboolean shows_result(const TwBinFigure *figure) {
  return tw_idea_is_reached(figure->idea, figure->shows_spectrum ? 2 : 4);
}

static Layout lay_out(const TwTheme *theme, TwRect bounds, const TwBinFigure *figure) {
  const TwLessonSignal *signal = figure->model->signal;
  double em = theme->font_size, readout_height = 4.5 * TW_LINE_HEIGHT * em;
  Layout layout = {.view = choose_view(figure)};
  layout.formula = tw_rect_cut_top(&bounds, 3 * em);
  tw_rect_cut_summary(&bounds, theme);

  TwRect side = tw_rect_cut_right(
      &bounds, figure->idea ? 0 : MIN(0.38 * bounds.width, bounds.height - readout_height));
  layout.plane = tw_chart_fit_plane(theme, side, 1.12 * signal->peak);
  layout.readout = layout.plane.area;
  layout.readout.y += layout.plane.area.height + 0.6 * em;

  /* Up to four rows of equal height, of which the spectrum takes two. */
  int n_rows = shows_result(figure) ? 4 : figure->shows_spectrum ? 2 : figure->idea;
  gboolean numbers_samples = layout.view.is_close_up || figure->shows_spectrum;
  double labels = numbers_samples ? 1.4 * em : 0,
         row = (bounds.height - labels - 2.8 * em) / n_rows;
  TwAxis x = {.min = layout.view.first - 1.0, .max = layout.view.end, .style = TW_TICKS_NONE};
  TwAxis y = tw_axis_around_zero(1.2 * signal->peak, TW_TICKS_PLAIN);
  layout.signal = tw_chart_fit_with_heading(theme, tw_rect_cut_top(&bounds, row), x, y);
  if (!figure->shows_spectrum)
    layout.waves = tw_chart_fit_with_heading(theme, tw_rect_cut_top(&bounds, row), x,
                                             tw_axis_around_zero(1.3, TW_TICKS_PLAIN));
  x.style = numbers_samples ? TW_TICKS_WHOLE : TW_TICKS_NONE;
  layout.products = tw_chart_fit_with_heading(theme, tw_rect_cut_top(&bounds, row + labels), x, y);
  layout.result = figure->shows_spectrum ? fit_spectrum(theme, bounds, figure)
                                         : fit_running_sum(theme, bounds, figure->model);
  return layout;
}

static void draw_formula(const TwPen *pen, TwRect box, const TwBinFigure *figure) {
  const TwColor *hues = pen->theme->hues, plain = pen->theme->foreground;
  const TwLessonSignal *signal = figure->model->signal;
  double frequency = tw_rounded(figure->model->frequency, 2);
  g_autofree char *k = tw_text_format("%.*f", frequency == round(frequency) ? 0 : 2, frequency);
  g_autofree char *sum = g_strdup_printf("<b>Y[%s]</b>", k);
  g_autofree char *cosine = g_strdup_printf(_("<b>cos(2π·%s·n/%zu)</b>"), k, signal->size);
  g_autofree char *sine = g_strdup_printf(_("<b>− i·sin(2π·%s·n/%zu)</b>"), k, signal->size);
  gboolean is_unwindowed = signal->spec.window.kind == TW_WINDOW_RECTANGULAR;
  tw_pen_write(pen, box, 0.5, 1.5,
               TW_TEXT_PARTS(
                   {hues[TW_RESULT_HUE], sum}, {plain, "  =  "}, {hues[TW_RESULT_HUE], "<b>Σ</b> "},
                   {hues[TW_SIGNAL_HUE], is_unwindowed ? "<b>x[n]</b>" : "<b>w[n]·x[n]</b>"},
                   {plain, " · ( "}, {hues[TW_COSINE_HUE], cosine}, {plain, " "},
                   {hues[TW_SINE_HUE], sine}, {plain, " )"}));
}

static void draw_cursor(const TwPen *pen, const TwChart *chart, const TwBinFigure *figure) {
  if (figure->count > 0 && figure->count < figure->model->signal->size) {
    double complex top = tw_chart_point(chart, figure->count - 1, chart->y.max);
    tw_pen_line(pen, top, top + I * chart->area.height, tw_pen_fade(pen, pen->theme->dim, 0.25),
                0.6);
  }
}

/* Values of the samples in view before `end`: as stems, or as curves if they are too many. The
 * imaginary part, if it has a colour, is hollow or thin, for those who see no colour. */
static void draw_series(const TwPen *pen, const TwChart *chart, const View *view, size_t end,
                        const TwBinModel *model,
                        double complex (*value_of)(const TwBinModel *, size_t), TwColor real_color,
                        const TwColor *imaginary_color) {
  double offset = imaginary_color ? 0.19 : 0, spacing = imaginary_color ? 0.7 : 1;
  TwPenCurve real = tw_curve_begin(chart), imaginary = tw_curve_begin(chart);
  for (size_t n = view->first; n < MIN(view->end, end); n += view->stride) {
    double complex z = value_of(model, n);
    if (view->end - view->first > SHORT_FRAME) {
      tw_curve_add(&real, n, creal(z));
      if (imaginary_color)
        tw_curve_add(&imaginary, n, cimag(z));
    } else {
      tw_pen_stem(pen, chart, n - offset, creal(z),
                  (TwStemStyle){.color = real_color, .spacing = spacing, .is_hollow = FALSE});
      if (imaginary_color)
        tw_pen_stem(
            pen, chart, n + offset, cimag(z),
            (TwStemStyle){.color = *imaginary_color, .spacing = spacing, .is_hollow = TRUE});
    }
  }
  tw_curve_finish(&imaginary, pen, imaginary_color ? *imaginary_color : real_color, TW_THIN);
  tw_curve_finish(&real, pen, real_color, TW_MEDIUM);
}

static double complex get_sample(const TwBinModel *model, size_t n) {
  return model->signal->samples[n];
}

static void draw_waves(const TwPen *pen, const TwChart *chart, const View *view,
                       const TwBinModel *model, double amplitude, double strength) {
  double span = view->end - view->first - (view->end - view->first > 1);
  int steps = CLAMP(24 * span * model->frequency / model->signal->size, 64, 1536);
  TwPenCurve cosine = tw_curve_begin(chart), sine = tw_curve_begin(chart);
  for (int i = 0; i <= steps; i++) {
    double n = view->first + span * i / steps;
    double complex wave = amplitude * tw_bin_model_get_wave(model, n);
    tw_curve_add(&cosine, n, creal(wave));
    tw_curve_add(&sine, n, cimag(wave));
  }
  tw_curve_finish(&sine, pen, tw_pen_fade(pen, pen->theme->hues[TW_SINE_HUE], strength), TW_THIN);
  tw_curve_finish(&cosine, pen, tw_pen_fade(pen, pen->theme->hues[TW_COSINE_HUE], strength),
                  TW_MEDIUM);
}

static void draw_signal(const TwPen *pen, const Layout *layout, const TwBinFigure *figure) {
  const TwLessonSignal *signal = figure->model->signal;
  const TwColor *hues = pen->theme->hues, color = hues[TW_SIGNAL_HUE];
  const View *view = &layout->view;
  draw_cursor(pen, &layout->signal, figure);
  tw_pen_frame(pen, &layout->signal);
  if (figure->shows_spectrum)
    draw_waves(pen, &layout->signal, view, figure->model,
               is_probe_to_scale(signal) ? 1 : signal->peak, 0.6);
  draw_series(pen, &layout->signal, view, signal->size, figure->model, get_sample, color,
              signal->is_complex ? &color : NULL);

  gboolean is_unwindowed = signal->spec.window.kind == TW_WINDOW_RECTANGULAR;

  tw_pen_heading(
      pen, &layout->signal,
      TW_TEXT_PARTS({color, is_unwindowed ? _("Signal") : _("Windowed signal")},
                    {color, signal->is_complex ? _("● real  ○ imaginary") : ""},
                    {hues[TW_COSINE_HUE], figure->shows_spectrum ? _("cos") : ""},
                    {hues[TW_SINE_HUE], figure->shows_spectrum ? _("−sin") : ""},
                    {pen->theme->dim,
                     figure->shows_spectrum && !is_probe_to_scale(signal) ? _("not to scale") : ""},
                    {pen->theme->dim, view->is_close_up ? _("close-up") : ""}));
}

static void draw_probe(const TwPen *pen, const Layout *layout, const TwBinFigure *figure) {
  const TwColor *hues = pen->theme->hues;
  const TwChart *chart = &layout->waves;
  draw_cursor(pen, chart, figure);
  tw_pen_frame(pen, chart);
  draw_waves(pen, chart, &layout->view, figure->model, 1, 1);
  if (figure->count > 0 && figure->count < figure->model->signal->size) {
    double n = figure->count - 1;
    double complex wave = tw_bin_model_get_wave(figure->model, n);
    tw_pen_dot(pen, tw_chart_point(chart, n, creal(wave)), hues[TW_COSINE_HUE], 0.32);
    tw_pen_hollow_dot(pen, tw_chart_point(chart, n, cimag(wave)), hues[TW_SINE_HUE], 0.32);
  }
  g_autofree char *title =
      tw_text_format(_("Probe, k = %g"), tw_rounded(figure->model->frequency, 2));
  tw_pen_heading(pen, chart,
                 TW_TEXT_PARTS({pen->theme->foreground, title}, {hues[TW_COSINE_HUE], _("● cos")},
                               {hues[TW_SINE_HUE], _("○ −sin")}));
}

static void draw_products(const TwPen *pen, const Layout *layout, const TwBinFigure *figure) {
  const TwColor *hues = pen->theme->hues;
  const View *view = &layout->view;
  draw_cursor(pen, &layout->products, figure);
  tw_pen_frame(pen, &layout->products);
  draw_series(pen, &layout->products, view, figure->count, figure->model, tw_bin_model_get_term,
              hues[TW_COSINE_HUE], &hues[TW_SINE_HUE]);
  tw_pen_heading(pen, &layout->products,
                 TW_TEXT_PARTS({pen->theme->foreground, _("Signal × probe")},
                               {hues[TW_COSINE_HUE], _("● real")},
                               {hues[TW_SINE_HUE], _("○ imaginary")}));
}

static void draw_running_sum(const TwPen *pen, const Layout *layout, const TwBinFigure *figure) {
  const TwBinModel *model = figure->model;
  const TwColor *hues = pen->theme->hues;
  const TwChart *chart = &layout->result;
  if (layout->view.is_close_up) {
    double left = tw_chart_x(chart, layout->view.first),
           right = tw_chart_x(chart, layout->view.end);
    tw_pen_fill(pen, (TwRect){left, chart->area.y, MAX(right - left, 2), chart->area.height},
                pen->theme->grid);
  } else
    draw_cursor(pen, chart, figure);
  tw_pen_frame(pen, chart);

  double last = figure->count - 1.0;
  double complex sum = tw_bin_model_get_sum(model, figure->count);
  TwPenCurve real = tw_curve_begin(chart), imaginary = tw_curve_begin(chart);
  for (size_t block = 0; block * model->block_size < figure->count; block++) {
    tw_curve_add(&real, block * model->block_size - 1.0, creal(model->running[block]));
    tw_curve_add(&imaginary, block * model->block_size - 1.0, cimag(model->running[block]));
  }
  tw_curve_add(&real, last, creal(sum));
  tw_curve_add(&imaginary, last, cimag(sum));
  tw_curve_finish(&imaginary, pen, hues[TW_SINE_HUE], TW_MEDIUM);
  tw_curve_finish(&real, pen, hues[TW_COSINE_HUE], TW_THICK);
  tw_pen_hollow_dot(pen, tw_chart_point(chart, last, cimag(sum)), hues[TW_SINE_HUE], 0.36);
  tw_pen_dot(pen, tw_chart_point(chart, last, creal(sum)), hues[TW_COSINE_HUE], 0.36);

  int decimals = tw_decimals_for(chart->y.max);
  g_autofree char *re = tw_text_format("● %.*f", decimals, tw_rounded(creal(sum), decimals));
  g_autofree char *im = tw_text_format("○ %.*fi", decimals, tw_rounded(cimag(sum), decimals));
  tw_pen_heading(pen, chart,
                 TW_TEXT_PARTS({hues[TW_RESULT_HUE], _("Running sum Σ")},
                               {hues[TW_COSINE_HUE], figure->hides_answers ? _("● real") : re},
                               {hues[TW_SINE_HUE], figure->hides_answers ? _("○ imaginary") : im}));
}

static void draw_spectrum(const TwPen *pen, const TwChart *chart, const TwBinFigure *figure) {
  const TwBinModel *model = figure->model;
  TwColor color = pen->theme->hues[TW_RESULT_HUE], ahead = tw_pen_fade(pen, color, 0.3);
  double height = spectrum_height(figure, model->frequency, model->running[model->n_blocks]);
  tw_chart_draw_axes(pen->cr, pen->theme, chart);

  TwPenCurve traced = tw_curve_begin(chart), rest = tw_curve_begin(chart);
  tw_curve_add(&rest, model->frequency, height);
  for (size_t i = 0; i <= model->n_bins * model->steps_per_bin; i++) {
    double at = model->first_bin + (double)i / model->steps_per_bin;
    tw_curve_add(at <= model->frequency ? &traced : &rest, at,
                 spectrum_height(figure, at, model->curve[i]));
  }
  tw_curve_add(&traced, model->frequency, height);
  tw_curve_finish(&rest, pen, ahead, TW_THIN);
  tw_curve_finish(&traced, pen, color, TW_MEDIUM);

  double radius = MIN(0.3, 0.3 * chart->area.width / model->n_bins / pen->em);
  for (size_t k = model->first_bin; k <= model->first_bin + model->n_bins; k++) {
    double complex sum = model->curve[(k - model->first_bin) * model->steps_per_bin];
    tw_pen_dot(pen, tw_chart_point(chart, k, MAX(spectrum_height(figure, k, sum), chart->y.min)),
               k <= model->frequency ? pen->theme->foreground : ahead, radius);
  }
  tw_pen_marker(pen, chart, model->frequency, color, NULL);
  tw_pen_dot(pen, tw_chart_point(chart, model->frequency, MAX(height, chart->y.min)), color, 0.45);
  tw_pen_heading(pen, chart,
                 TW_TEXT_PARTS({color, figure->in_decibels ? _("Level of the sum, in dBFS")
                                                           : _("Magnitude of the sum")},
                               {pen->theme->foreground, _("● the DFT’s bins")}));
}

char *tw_bin_figure_describe(const TwBinFigure *figure) {
  return tw_bin_readout_describe(figure->model, figure->count, figure->as_density);
}

void tw_bin_figure_draw(cairo_t *cr, const TwTheme *theme, TwRect bounds,
                        const TwBinFigure *figure) {
  TwPen pen = tw_pen(cr, theme);
  Layout layout = lay_out(theme, bounds, figure);
  draw_signal(&pen, &layout, figure);
  if (!figure->shows_spectrum && tw_idea_is_reached(figure->idea, 2))
    draw_probe(&pen, &layout, figure);
  if (figure->shows_spectrum || tw_idea_is_reached(figure->idea, 3))
    draw_products(&pen, &layout, figure);
  if (shows_result(figure)) {
    draw_formula(&pen, layout.formula, figure);
    if (figure->shows_spectrum)
      draw_spectrum(&pen, &layout.result, figure);
    else
      draw_running_sum(&pen, &layout, figure);
  }
  if (!figure->idea) {
    tw_bin_winding_draw(&pen, &layout.plane, figure->model, figure->count);
    if (!figure->hides_answers)
      tw_bin_readout_draw(&pen, layout.readout, figure->model, figure->count);
  }
}

gboolean tw_bin_figure_pick(const TwTheme *theme, TwRect bounds, const TwBinFigure *figure,
                            const TwPointer *pointer, double *value) {
  TwChart chart = lay_out(theme, bounds, figure).result;
  if (!shows_result(figure) || !tw_chart_pick_x(theme, &chart, pointer, value))
    return FALSE;
  if (!figure->shows_spectrum)
    *value = round(*value) + 1;
  return TRUE;
}
