#include "learn/lessons/leakage/tw-leakage-figure.h"

#include "learn/tw-pen-chart.h"

#include <glib/gi18n.h>

#define SIDE_FRAMES 0.6 /* how much of the repeats shows on either side */
#define BINS_SHOWN_FOR_TONES 25

typedef struct {
  TwChart repeats, spectrum;
} Layout;

static Layout lay_out(const TwTheme *theme, TwRect bounds, const TwLeakageFigure *figure) {
  const TwLessonSignal *signal = figure->model->signal;
  Layout layout = {0};
  tw_rect_cut_summary(&bounds, theme);
  double size = signal->size, top = ceil(tw_amplitude_level(signal->peak ?: 1) / 10 - 0.1) * 10;
  TwAxis time = {
      .min = -SIDE_FRAMES * size, .max = (1 + SIDE_FRAMES) * size, .style = TW_TICKS_NONE};
  layout.repeats = tw_chart_fit_with_heading(
      theme, tw_rect_cut_top(&bounds, (figure->idea == 1 ? 1 : 0.38) * bounds.height), time,
      tw_axis_around_zero(1.5 * signal->peak, TW_TICKS_PLAIN));

  TwAxis frequency = {.min = 0,
                      .max = figure->tone ? BINS_SHOWN_FOR_TONES
                                          : MAX(tw_lesson_signal_top_bin(signal), 1),
                      .style = TW_TICKS_WHOLE,
                      .title = _("Frequency k, in cycles a frame")};
  double depth = figure->tone && !figure->weak_tone ? MIN(60 + 6 * figure->model->beta, 120) : 120;
  layout.spectrum = tw_chart_fit_with_heading(theme, bounds, frequency,
                                              (TwAxis){.min = top - depth, .max = top + depth / 8});
  return layout;
}

/* One repeat of the frame. It ends at the sample that follows the frame in the signal. */
static void draw_copy(const TwPen *pen, const TwChart *chart, const TwLeakageModel *model,
                      int copy) {
  const TwLessonSignal *signal = model->signal;
  TwPenCurve curve = tw_curve_begin(chart);
  for (size_t n = 0; n <= signal->size; n++) {
    double x = (double)copy * signal->size + n;
    if (x >= chart->x.min && x <= chart->x.max)
      tw_curve_add(&curve, x, crealf(signal->samples[n]) * model->window[n < signal->size ? n : 0]);
  }
  tw_curve_finish(&curve, pen, tw_pen_fade(pen, pen->theme->hues[TW_SIGNAL_HUE], copy ? 0.5 : 1),
                  TW_MEDIUM);
}

static void draw_repeats(const TwPen *pen, const TwChart *chart, const TwLeakageModel *model) {
  const TwLessonSignal *signal = model->signal;
  const TwColor *hues = pen->theme->hues;
  double left = tw_chart_x(chart, 0), right = tw_chart_x(chart, signal->size);
  tw_pen_fill(pen, (TwRect){left, chart->area.y, right - left, chart->area.height},
              tw_pen_fade(pen, hues[TW_SIGNAL_HUE], 0.07));
  tw_pen_frame(pen, chart);

  if (model->beta > 0) {
    TwPenCurve window = tw_curve_begin(chart);
    for (size_t n = 0; n < signal->size; n++)
      tw_curve_add(&window, n, model->window[n] * signal->peak);
    tw_curve_finish(&window, pen, hues[TW_WEIGHT_HUE], TW_MEDIUM);
  }
  for (int copy = -1; copy <= 1; copy++)
    draw_copy(pen, chart, model, copy);

  for (size_t seam = 0; seam <= signal->size; seam += signal->size) {
    double weight = model->window[0];
    double complex end =
        tw_chart_point(chart, seam, weight * crealf(signal->samples[signal->size]));
    double complex start = tw_chart_point(chart, seam, weight * crealf(signal->samples[0]));
    tw_pen_marker(pen, chart, seam, hues[TW_WRONG_HUE], _("seam"));
    tw_pen_line(pen, end, start, hues[TW_WRONG_HUE], 0.3);
    tw_pen_hollow_dot(pen, end, hues[TW_WRONG_HUE], 0.36);
    tw_pen_dot(pen, start, hues[TW_WRONG_HUE], 0.36);
  }
  g_autofree char *window = tw_text_format(_("Kaiser window, β = %.1f"), model->beta);
  tw_pen_heading(pen, chart,
                 TW_TEXT_PARTS({hues[TW_SIGNAL_HUE], _("The frame, repeated")},
                               {hues[TW_WEIGHT_HUE], model->beta > 0 ? window : ""}));
}

static void draw_spectrum(const TwPen *pen, const TwChart *chart, const TwLeakageFigure *figure) {
  const TwLeakageModel *model = figure->model;
  const TwColor *hues = pen->theme->hues, dim = pen->theme->dim;
  double step = 1.0 / TW_LEAKAGE_STEPS_PER_BIN;
  gboolean is_windowed = model->beta > 0;
  tw_chart_draw_grid(pen->cr, pen->theme, chart);
  tw_chart_draw_axes(pen->cr, pen->theme, chart);
  size_t n_steps = MIN(chart->x.max / step + 1, model->n_levels);
  if (is_windowed) {
    TwPenCurve unwindowed = tw_curve_begin(chart);
    for (size_t i = 0; i < n_steps; i += TW_LEAKAGE_STEPS_PER_BIN)
      tw_curve_add(&unwindowed, i * step, model->unwindowed_levels[i]);
    tw_curve_finish(&unwindowed, pen, tw_pen_fade(pen, dim, 0.7), TW_THIN);
  }
  gboolean has_stems = chart->area.width / chart->x.max > 0.5 * pen->em;
  TwPenCurve curve = tw_curve_begin(chart);
  /* If the bins are too close for stems, the lobes between them are left out too. */
  for (size_t i = 0; i < n_steps; i += has_stems ? 1 : TW_LEAKAGE_STEPS_PER_BIN)
    tw_curve_add(&curve, i * step, model->levels[i]);
  tw_curve_finish(&curve, pen, tw_pen_fade(pen, hues[TW_RESULT_HUE], has_stems ? 0.5 : 1), TW_THIN);
  for (size_t i = 0; has_stems && i < n_steps; i += TW_LEAKAGE_STEPS_PER_BIN)
    tw_pen_stem(pen, chart, i * step, model->levels[i],
                (TwStemStyle){.color = hues[TW_RESULT_HUE], .spacing = 1, .is_hollow = FALSE});

  if (figure->tone)
    tw_pen_marker(pen, chart, figure->tone->frequency, pen->theme->foreground, _("tone"));
  if (figure->weak_tone) {
    const TwWave *weak = figure->weak_tone;
    tw_pen_marker(pen, chart, weak->frequency, hues[TW_SECOND_HUE], _("weak tone"));
    tw_pen_hollow_dot(pen,
                      tw_chart_point(chart, weak->frequency, tw_amplitude_level(weak->amplitude)),
                      hues[TW_SECOND_HUE], 0.45);
  }
  g_autofree char *lobes = tw_text_format(_("main lobe %.1f bins wide, sidelobes %.0f dB"),
                                          2 * model->first_null, model->sidelobe_level);
  tw_pen_heading(
      pen, chart,
      TW_TEXT_PARTS(
          {hues[TW_RESULT_HUE], _("● Bins, in dB")},
          {tw_pen_fade(pen, hues[TW_RESULT_HUE], 0.6), has_stems ? _("between them") : ""},
          {dim, is_windowed ? _("with no window") : ""},
          {hues[TW_WEIGHT_HUE], is_windowed || figure->weak_tone ? lobes : ""}));
}

char *tw_leakage_figure_describe(const TwLeakageFigure *figure) {
  const TwLeakageModel *model = figure->model;
  if (!figure->weak_tone && model->has_kink)
    return tw_text_format(_("The ends meet, but the slope jumps at each seam, and %.1f%% of the "
                            "energy lies outside the main lobe."),
                          100 * model->leaked);
  if (!figure->weak_tone)
    return tw_text_format(_("The wave jumps by %.*f at each seam, and %.1f%% of the energy lies "
                            "outside the main lobe."),
                          tw_decimals_for(model->signal->peak / 2), model->seam,
                          100 * model->leaked);

  double distance = figure->weak_tone->frequency - figure->tone->frequency;
  double level = tw_amplitude_level(figure->weak_tone->amplitude);
  if (tw_leakage_model_is_weak_tone_clear(model))
    return tw_text_format(
        _("The weak tone stands clear: it is at %.0f dB, and the spectrum reads %.1f dB there."),
        level, model->weak_reading);
  /* The reading alone can be right by luck, in a gap between two sidelobes. */
  return tw_text_format(
      distance - 0.5 < model->first_null
          ? _("The strong tone’s main lobe reaches the weak tone, which is at %.0f dB. Leakage "
              "there rises to %.0f dB, so the reading of %.1f dB cannot be trusted.")
          : _("The strong tone’s sidelobes reach the weak tone, which is at %.0f dB. Leakage "
              "there rises to %.0f dB, so the reading of %.1f dB cannot be trusted."),
      level, model->weak_leakage, model->weak_reading);
}

void tw_leakage_figure_draw(cairo_t *cr, const TwTheme *theme, TwRect bounds,
                            const TwLeakageFigure *figure) {
  TwPen pen = tw_pen(cr, theme);
  Layout layout = lay_out(theme, bounds, figure);
  draw_repeats(&pen, &layout.repeats, figure->model);
  if (tw_idea_is_reached(figure->idea, 2))
    draw_spectrum(&pen, &layout.spectrum, figure);
}

gboolean tw_leakage_figure_pick(const TwTheme *theme, TwRect bounds, const TwLeakageFigure *figure,
                                const TwPointer *pointer, double *frequency, double *level) {
  TwChart chart = lay_out(theme, bounds, figure).spectrum;
  if (figure->weak_tone && fabs(pointer->y - pointer->start_y) > 0.7 * theme->font_size)
    *level = tw_chart_value_at_y(&chart, pointer->y);
  return tw_idea_is_reached(figure->idea, 2) && tw_chart_pick_x(theme, &chart, pointer, frequency);
}
