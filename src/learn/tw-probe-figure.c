#include "learn/tw-probe-figure.h"

#include "learn/tw-phrase.h"
#include "learn/tw-winding.h"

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
  TwRect formula, verdict, readout;
  TwChart signal, waves, products, result, plane;
} Layout;

static View choose_view(const TwProbeFigure *figure) {
  size_t size = figure->probe->signal->size;
  double period = size / MAX(figure->probe->frequency, 1);
  size_t span =
      size <= SHORT_FRAME ? size : CLAMP(CLOSE_UP_CYCLES * period, SHORT_FRAME / 2.0, size);
  size_t centre = figure->count < size ? figure->count : size / 2;
  size_t first = MIN(centre - MIN(centre, span / 2), size - span);
  size_t stride = (span - 1) / MAX_POINTS + 1;
  return (View){first - first % stride, first + span, stride, span < size};
}

static double spectrum_height(const TwProbeFigure *figure, double frequency, double complex sum) {
  double gain = tw_lesson_signal_gain(figure->probe->signal, frequency);
  return figure->in_decibels ? tw_amplitude_level(gain * cabs(sum)) : cabs(sum);
}

static TwChart fit_spectrum(const TwTheme *theme, TwRect bounds, const TwProbeFigure *figure) {
  const TwProbe *probe = figure->probe;
  TwAxis x = {probe->first_bin, probe->first_bin + probe->n_bins, .style = TW_TICKS_WHOLE,
              .title = _("Frequency k, in cycles a frame")};
  double top = spectrum_height(figure, 0.25, probe->curve_peak ?: 1);
  TwAxis linear = {.max = 1.15 * top}, decibels = {.min = top - DECIBEL_RANGE, .max = top + 15};
  return tw_chart_fit_headed(theme, bounds, x, figure->in_decibels ? decibels : linear);
}

static TwChart fit_running_sum(const TwTheme *theme, TwRect bounds, const TwProbe *probe) {
  double reach = probe->signal->size <= SHORT_FRAME ? probe->curve_peak : 0;
  for (size_t block = 0; block <= probe->n_blocks; block++)
    reach = MAX(reach, cabs(probe->running[block]));
  TwAxis x = {-1, probe->signal->size, .style = TW_TICKS_WHOLE, .title = _("Sample n")};
  return tw_chart_fit_headed(theme, bounds, x, tw_axis_around_zero(1.15 * reach, TW_TICKS_PLAIN));
}

static Layout lay_out(const TwTheme *theme, TwRect bounds, const TwProbeFigure *figure) {
  const TwLessonSignal *signal = figure->probe->signal;
  double em = theme->font_size, readout_height = 4.5 * TW_LINE_HEIGHT * em;
  Layout layout = {.view = choose_view(figure)};
  layout.formula = tw_rect_cut_top(&bounds, 3 * em);
  layout.verdict = tw_rect_cut_verdict(&bounds, theme);

  TwRect side =
      tw_rect_cut_right(&bounds, MIN(0.38 * bounds.width, bounds.height - readout_height));
  layout.plane = tw_chart_fit_plane(theme, side, 1.12 * signal->peak);
  layout.readout = layout.plane.area;
  layout.readout.y += layout.plane.area.height + 0.6 * em;

  /* Four rows of equal height, of which the spectrum takes two. */
  gboolean numbers_samples = layout.view.is_close_up || figure->shows_spectrum;
  double labels = numbers_samples ? 1.4 * em : 0, row = (bounds.height - labels - 2.8 * em) / 4;
  TwAxis x = {layout.view.first - 1.0, layout.view.end, .style = TW_TICKS_NONE};
  TwAxis y = tw_axis_around_zero(1.2 * signal->peak, TW_TICKS_PLAIN);
  layout.signal = tw_chart_fit_headed(theme, tw_rect_cut_top(&bounds, row), x, y);
  if (!figure->shows_spectrum)
    layout.waves = tw_chart_fit_headed(theme, tw_rect_cut_top(&bounds, row), x,
                                       tw_axis_around_zero(1.3, TW_TICKS_PLAIN));
  x.style = numbers_samples ? TW_TICKS_WHOLE : TW_TICKS_NONE;
  layout.products = tw_chart_fit_headed(theme, tw_rect_cut_top(&bounds, row + labels), x, y);
  layout.result = figure->shows_spectrum ? fit_spectrum(theme, bounds, figure)
                                         : fit_running_sum(theme, bounds, figure->probe);
  return layout;
}

static void draw_formula(const TwPen *pen, TwRect box, const TwProbeFigure *figure) {
  const TwColor *hues = pen->theme->hues, plain = pen->theme->foreground;
  const TwLessonSignal *signal = figure->probe->signal;
  double frequency = tw_rounded(figure->probe->frequency, 2);
  g_autofree char *k = tw_text_format("%.*f", frequency == round(frequency) ? 0 : 2, frequency);
  g_autofree char *sum = g_strdup_printf("<b>Y[%s]</b>", k);
  g_autofree char *cosine = g_strdup_printf("<b>cos(2π·%s·n/%zu)</b>", k, signal->size);
  g_autofree char *sine = g_strdup_printf("<b>− i·sin(2π·%s·n/%zu)</b>", k, signal->size);
  gboolean is_bare = signal->recipe.window.kind == TW_WINDOW_RECTANGULAR;
  tw_pen_write(pen, box, 0.5, 1.5,
               TW_PHRASES({hues[TW_SUM_HUE], sum}, {plain, "  =  "},
                          {hues[TW_SUM_HUE], "<b>Σ</b> "},
                          {hues[TW_SIGNAL_HUE], is_bare ? "<b>x[n]</b>" : "<b>w[n]·x[n]</b>"},
                          {plain, " · ( "}, {hues[TW_COSINE_HUE], cosine}, {plain, " "},
                          {hues[TW_SINE_HUE], sine}, {plain, " )"}));
}

static void draw_cursor(const TwPen *pen, const TwChart *chart, const TwProbeFigure *figure) {
  if (figure->count > 0 && figure->count < figure->probe->signal->size) {
    double complex top = tw_chart_point(chart, figure->count - 1, chart->y.max);
    tw_pen_line(pen, top, top + I * chart->area.height, tw_pen_fade(pen, pen->theme->dim, 0.25),
                0.6);
  }
}

/* Values of the samples in view before `end`: as stems, or as curves if they are too many. The
 * imaginary part, if it has a colour, is hollow or thin, for those who see no colour. */
static void draw_series(const TwPen *pen, const TwChart *chart, const View *view, size_t end,
                        const TwProbe *probe, double complex (*value_of)(const TwProbe *, size_t),
                        TwColor real_color, const TwColor *imaginary_color) {
  double offset = imaginary_color ? 0.19 : 0, spacing = imaginary_color ? 0.7 : 1;
  TwPenCurve real = tw_curve_begin(chart), imaginary = tw_curve_begin(chart);
  for (size_t n = view->first; n < MIN(view->end, end); n += view->stride) {
    double complex z = value_of(probe, n);
    if (view->end - view->first > SHORT_FRAME) {
      tw_curve_add(&real, n, creal(z));
      if (imaginary_color)
        tw_curve_add(&imaginary, n, cimag(z));
    } else {
      tw_pen_stem(pen, chart, n - offset, creal(z), (TwStemStyle){real_color, spacing, FALSE});
      if (imaginary_color)
        tw_pen_stem(pen, chart, n + offset, cimag(z),
                    (TwStemStyle){*imaginary_color, spacing, TRUE});
    }
  }
  tw_curve_finish(&imaginary, pen, imaginary_color ? *imaginary_color : real_color, TW_THIN);
  tw_curve_finish(&real, pen, real_color, TW_MEDIUM);
}

static double complex get_sample(const TwProbe *probe, size_t n) {
  return probe->signal->samples[n];
}

static void draw_waves(const TwPen *pen, const TwChart *chart, const View *view,
                       const TwProbe *probe, double amplitude, double strength) {
  double span = view->end - view->first - (view->end - view->first > 1);
  int steps = CLAMP(24 * span * probe->frequency / probe->signal->size, 64, 1536);
  TwPenCurve cosine = tw_curve_begin(chart), sine = tw_curve_begin(chart);
  for (int i = 0; i <= steps; i++) {
    double n = view->first + span * i / steps;
    double complex wave = amplitude * tw_probe_get_wave(probe, n);
    tw_curve_add(&cosine, n, creal(wave));
    tw_curve_add(&sine, n, cimag(wave));
  }
  tw_curve_finish(&sine, pen, tw_pen_fade(pen, pen->theme->hues[TW_SINE_HUE], strength), TW_THIN);
  tw_curve_finish(&cosine, pen, tw_pen_fade(pen, pen->theme->hues[TW_COSINE_HUE], strength),
                  TW_MEDIUM);
}

static void draw_signal(const TwPen *pen, const Layout *layout, const TwProbeFigure *figure) {
  const TwLessonSignal *signal = figure->probe->signal;
  const TwColor *hues = pen->theme->hues, color = hues[TW_SIGNAL_HUE];
  const View *view = &layout->view;
  draw_cursor(pen, &layout->signal, figure);
  tw_pen_frame(pen, &layout->signal);
  if (figure->shows_spectrum)
    draw_waves(pen, &layout->signal, view, figure->probe, signal->peak, 0.6);
  draw_series(pen, &layout->signal, view, signal->size, figure->probe, get_sample, color,
              signal->is_complex ? &color : NULL);

  gboolean is_bare = signal->recipe.window.kind == TW_WINDOW_RECTANGULAR;

  tw_pen_heading(pen, &layout->signal,
                 TW_PHRASES({color, is_bare ? _("Signal") : _("Windowed signal")},
                            {color, signal->is_complex ? _("● real  ○ imaginary") : ""},
                            {hues[TW_COSINE_HUE], figure->shows_spectrum ? "cos" : ""},
                            {hues[TW_SINE_HUE], figure->shows_spectrum ? "−sin" : ""},
                            {pen->theme->dim, view->is_close_up ? _("close-up") : ""}));
}

static void draw_probe(const TwPen *pen, const Layout *layout, const TwProbeFigure *figure) {
  const TwColor *hues = pen->theme->hues;
  const TwChart *chart = &layout->waves;
  draw_cursor(pen, chart, figure);
  tw_pen_frame(pen, chart);
  draw_waves(pen, chart, &layout->view, figure->probe, 1, 1);
  if (figure->count > 0 && figure->count < figure->probe->signal->size) {
    double n = figure->count - 1;
    double complex wave = tw_probe_get_wave(figure->probe, n);
    tw_pen_dot(pen, tw_chart_point(chart, n, creal(wave)), hues[TW_COSINE_HUE], 0.32);
    tw_pen_hollow_dot(pen, tw_chart_point(chart, n, cimag(wave)), hues[TW_SINE_HUE], 0.32);
  }
  tw_pen_heading(pen, chart,
                 TW_PHRASES({pen->theme->foreground, _("Probe")}, {hues[TW_COSINE_HUE], "● cos"},
                            {hues[TW_SINE_HUE], "○ −sin"}));
}

static void draw_products(const TwPen *pen, const Layout *layout, const TwProbeFigure *figure) {
  const TwColor *hues = pen->theme->hues;
  const View *view = &layout->view;
  draw_cursor(pen, &layout->products, figure);
  tw_pen_frame(pen, &layout->products);
  draw_series(pen, &layout->products, view, figure->count, figure->probe, tw_probe_get_term,
              hues[TW_COSINE_HUE], &hues[TW_SINE_HUE]);
  tw_pen_heading(pen, &layout->products,
                 TW_PHRASES({pen->theme->foreground, _("Signal × probe")},
                            {hues[TW_COSINE_HUE], _("● real")},
                            {hues[TW_SINE_HUE], _("○ imaginary")}));
}

static void draw_running_sum(const TwPen *pen, const Layout *layout, const TwProbeFigure *figure) {
  const TwProbe *probe = figure->probe;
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
  double complex sum = tw_probe_get_sum(probe, figure->count);
  TwPenCurve real = tw_curve_begin(chart), imaginary = tw_curve_begin(chart);
  for (size_t block = 0; block * probe->block_size < figure->count; block++) {
    tw_curve_add(&real, block * probe->block_size - 1.0, creal(probe->running[block]));
    tw_curve_add(&imaginary, block * probe->block_size - 1.0, cimag(probe->running[block]));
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
                 TW_PHRASES({hues[TW_SUM_HUE], _("Running sum Σ")}, {hues[TW_COSINE_HUE], re},
                            {hues[TW_SINE_HUE], im}));
}

static void draw_spectrum(const TwPen *pen, const TwChart *chart, const TwProbeFigure *figure) {
  const TwProbe *probe = figure->probe;
  TwColor color = pen->theme->hues[TW_SUM_HUE], ahead = tw_pen_fade(pen, color, 0.3);
  double height = spectrum_height(figure, probe->frequency, probe->running[probe->n_blocks]);
  tw_chart_draw_axes(pen->cr, pen->theme, chart);

  TwPenCurve traced = tw_curve_begin(chart), rest = tw_curve_begin(chart);
  tw_curve_add(&rest, probe->frequency, height);
  for (size_t i = 0; i <= probe->n_bins * probe->steps_per_bin; i++) {
    double at = probe->first_bin + (double)i / probe->steps_per_bin;
    tw_curve_add(at <= probe->frequency ? &traced : &rest, at,
                 spectrum_height(figure, at, probe->curve[i]));
  }
  tw_curve_add(&traced, probe->frequency, height);
  tw_curve_finish(&rest, pen, ahead, TW_THIN);
  tw_curve_finish(&traced, pen, color, TW_MEDIUM);

  double radius = MIN(0.3, 0.3 * chart->area.width / probe->n_bins / pen->em);
  for (size_t k = probe->first_bin; k <= probe->first_bin + probe->n_bins; k++) {
    double complex sum = probe->curve[(k - probe->first_bin) * probe->steps_per_bin];
    tw_pen_dot(pen, tw_chart_point(chart, k, MAX(spectrum_height(figure, k, sum), chart->y.min)),
               k <= probe->frequency ? pen->theme->foreground : ahead, radius);
  }
  tw_pen_marker(pen, chart, probe->frequency, color, NULL);
  tw_pen_dot(pen, tw_chart_point(chart, probe->frequency, MAX(height, chart->y.min)), color, 0.45);
  tw_pen_heading(pen, chart,
                 TW_PHRASES({color, figure->in_decibels ? _("Level of the sum, in dBFS")
                                                        : _("Magnitude of the sum")},
                            {pen->theme->foreground, _("● the DFT’s bins")}));
}

/* A sum that is only rounding error has no phase to speak of, and no digits worth showing. */
static double complex significant_sum(const TwProbeFigure *figure) {
  const TwLessonSignal *signal = figure->probe->signal;
  double complex sum = tw_probe_get_sum(figure->probe, figure->count);
  return !signal->sample_rate && cabs(sum) < 1e-7 * signal->peak * signal->size ? 0 : sum;
}

static double degrees_of(double complex z) {
  return tw_rounded(carg(z) * 180 / G_PI, 1);
}

static void draw_readout(const TwPen *pen, TwRect box, const TwProbeFigure *figure) {
  TwColor color = pen->theme->hues[TW_SUM_HUE], plain = pen->theme->foreground;
  double complex sum = significant_sum(figure), mean = sum / MAX(figure->count, 1);
  int decimals = tw_decimals_for(cabs(sum));
  g_autofree char *sum_text = tw_complex_format(sum, decimals);
  g_autofree char *mean_text = tw_complex_format(mean, tw_decimals_for(cabs(mean)));
  tw_pen_write_line(pen, &box, color, "<b>Σ = %s</b>", sum_text);
  tw_pen_write_line(pen, &box, color, "● Σ / %zu = %s", MAX(figure->count, 1), mean_text);
  tw_pen_write_line(pen, &box, plain, _("Magnitude: %.*f"), decimals, cabs(sum));
  tw_pen_write_line(pen, &box, plain, _("Phase: %.1f°"), degrees_of(sum));
}

static char *describe_term(const TwProbe *probe, size_t n) {
  const TwLessonSignal *signal = probe->signal;
  int decimals = tw_decimals_for(signal->peak);
  g_autofree char *value = tw_complex_format(signal->samples[n], decimals);
  g_autofree char *sample =
      signal->is_complex
          ? g_strdup_printf("(%s)", value)
          : tw_text_format("%.*f", decimals, tw_rounded(crealf(signal->samples[n]), decimals));
  g_autofree char *wave = tw_complex_format(tw_probe_get_wave(probe, n), 2);
  g_autofree char *term = tw_complex_format(tw_probe_get_term(probe, n), decimals);
  /* Translators: a sample's number, then its value times the probe's, and their product. */
  return g_strdup_printf(_("Sample %zu adds %s × (%s) = %s."), n, sample, wave, term);
}

char *tw_probe_figure_describe(const TwProbeFigure *figure) {
  const TwProbe *probe = figure->probe;
  const TwLessonSignal *signal = probe->signal;
  if (figure->count == 0)
    return g_strdup(_("The sum starts at zero. Step forward to add the first sample."));
  if (figure->count < signal->size)
    return describe_term(probe, figure->count - 1);

  double complex sum = significant_sum(figure);
  double amplitude = cabs(sum) * tw_lesson_signal_gain(signal, probe->frequency);
  int decimals = tw_decimals_for(cabs(sum));
  if (signal->sample_rate)
    return tw_text_format(_("At k = %.2f, or %.1f Hz, the sum has magnitude %.*f and phase %.1f°. "
                            "In this frame, that is a level of %.2f %s."),
                          probe->frequency, probe->frequency * signal->sample_rate / signal->size,
                          decimals, cabs(sum), degrees_of(sum),
                          figure->as_density
                              ? tw_lesson_signal_density(signal, probe->frequency, cabs(sum))
                              : tw_amplitude_level(amplitude),
                          figure->as_density ? "dBFS/Hz" : "dBFS");
  if (sum == 0)
    return tw_text_format(_("At k = %.2f the products cancel, and the sum is zero."),
                          probe->frequency);
  return tw_text_format(
      _("At k = %.2f the sum has magnitude %.*f and phase %.1f°. That is an amplitude of %.*f."),
      probe->frequency, decimals, cabs(sum), degrees_of(sum), tw_decimals_for(amplitude),
      amplitude);
}

void tw_probe_figure_draw(cairo_t *cr, const TwTheme *theme, TwRect bounds,
                          const TwProbeFigure *figure) {
  TwPen pen = tw_pen(cr, theme);
  Layout layout = lay_out(theme, bounds, figure);
  draw_formula(&pen, layout.formula, figure);
  draw_signal(&pen, &layout, figure);
  draw_products(&pen, &layout, figure);
  tw_winding_draw(&pen, &layout.plane, figure->probe, figure->count);
  if (figure->shows_spectrum) {
    draw_spectrum(&pen, &layout.result, figure);
  } else {
    draw_probe(&pen, &layout, figure);
    draw_running_sum(&pen, &layout, figure);
  }
  draw_readout(&pen, layout.readout, figure);
  g_autofree char *verdict = tw_probe_figure_describe(figure);
  tw_pen_verdict(&pen, layout.verdict, verdict);
}

gboolean tw_probe_figure_pick(const TwTheme *theme, TwRect bounds, const TwProbeFigure *figure,
                              const TwPointer *pointer, double *value) {
  TwChart chart = lay_out(theme, bounds, figure).result;
  if (!tw_chart_pick_x(theme, &chart, pointer, value))
    return FALSE;
  if (!figure->shows_spectrum)
    *value = round(*value) + 1;
  return TRUE;
}
