#include "learn/lessons/synthesis/tw-synthesis-figure.h"

#include "learn/tw-pen-chart.h"

#include <glib/gi18n.h>

enum {
  MAX_ARROWS = 48,
  MAX_CIRCLES = 12,
  MAX_SAMPLE_DOTS = 128,
  MIN_BINS_SHOWN = 32
};

typedef struct {
  TwRect dial_heading, dial_readout;
  TwChart phasors, wave, remainder, dial, stems;
} Layout;

double tw_synthesis_figure_max_amplitude(const TwSynthesisModel *model) {
  return 1.25 * (model->strongest ?: 1);
}

/* A long frame's spectrum is mostly empty: show as much as holds its strongest components. */
static TwAxis frequency_axis(const TwSynthesisFigure *figure) {
  const TwSynthesisModel *model = figure->model;
  int size = model->signal->size, top = MAX(MIN_BINS_SHOWN, abs(figure->focus->frequency));
  for (size_t i = 0; i < MIN(model->n_significant, MAX_ARROWS); i++)
    top = MAX(top, abs(model->components[i].frequency));
  int bottom = model->signal->is_complex ? -MIN(top, (size - 1) / 2) : 0;
  return (TwAxis){.min = bottom - 0.7,
                  .max = MIN(top, size / 2) + 0.7,
                  .style = TW_TICKS_WHOLE,
                  .title = _("Frequency k, in cycles a frame")};
}

static double remainder_at(const TwSynthesisModel *model, size_t n) {
  return creal(model->signal->samples[n] - tw_synthesis_model_get_sample(model, n));
}

static Layout lay_out(const TwTheme *theme, TwRect bounds, const TwSynthesisFigure *figure) {
  const TwSynthesisModel *model = figure->model;
  double limit = 1.5 * model->signal->peak, largest = tw_synthesis_figure_max_amplitude(model);
  for (size_t i = 0; i < model->signal->size * model->oversampling; i++)
    limit = MAX(limit, 1.05 * fabsf(crealf(model->wave[i])));
  double missing = 1.1 * model->signal->peak;
  for (size_t n = 0; n < model->signal->size; n++)
    missing = MAX(missing, fabs(remainder_at(model, n)));
  TwAxis time = {.min = 0, .max = model->signal->size, .style = TW_TICKS_NONE};
  TwAxis height = tw_axis_around_zero(limit, TW_TICKS_PLAIN);

  Layout layout = {0};
  tw_rect_cut_summary(&bounds, theme);
  TwRect side = tw_rect_cut_left(&bounds, MIN(0.32 * bounds.width, 0.55 * bounds.height));
  double upper = 0.46 * bounds.height;
  /* Until the phasors and the remainder come, the wave and the stems have their room. */
  TwRect wave = tw_rect_cut_top(&bounds, figure->idea == 1 ? bounds.height : upper);
  if (!tw_idea_is_reached(figure->idea, 3))
    wave = (TwRect){side.x, wave.y, side.width + wave.width, wave.height};
  layout.wave = tw_chart_fit_with_heading(theme, wave, time, height);
  layout.remainder = tw_chart_fit_with_heading(
      theme, tw_rect_cut_top(&bounds, figure->idea ? 0 : 0.19 * side.height), time,
      tw_axis_around_zero(missing, height.style));
  layout.stems =
      tw_chart_fit_with_heading(theme, bounds, frequency_axis(figure), (TwAxis){.max = largest});

  height.style = TW_TICKS_NONE;
  layout.phasors = tw_chart_fit_with_heading(theme, tw_rect_cut_top(&side, upper), height, height);
  layout.phasors.x.max *= layout.phasors.area.width / layout.phasors.area.height;
  layout.phasors.x.min = -layout.phasors.x.max;
  tw_rect_cut_left(&side, 0.5 * theme->font_size);
  layout.dial_readout = tw_rect_cut_bottom(&side, 2.2 * TW_LINE_HEIGHT * theme->font_size);
  layout.dial = tw_chart_fit_plane(theme, side, largest);
  layout.dial_heading = side;
  return layout;
}

/* Returns the last tip, in the plane's own units. */
static double complex draw_phasors(const TwPen *pen, const TwChart *chart,
                                   const TwSynthesisFigure *figure) {
  const TwSynthesisModel *model = figure->model;
  TwRect room = chart->area;
  room.width += 5 * pen->em;
  cairo_save(pen->cr);
  tw_rect_trace(pen->cr, room);
  cairo_clip(pen->cr);

  double complex sum = 0, tail = tw_chart_plane_point(chart, 0), tip = tail;
  for (size_t i = 0; i < model->n_used; i++) {
    const TwComponent *component = &model->components[i];
    gboolean is_focus = component == figure->focus;
    TwColor color = is_focus ? pen->theme->foreground : pen->theme->hues[TW_RESULT_HUE];
    sum += tw_component_at(component, figure->time);
    if (i >= MAX_ARROWS && i + 1 < model->n_used)
      continue; /* the remaining weak components are summed into one arrow */
    tip = tw_chart_plane_point(chart, sum);
    if ((i < MAX_CIRCLES || is_focus) && cabs(tip - tail) > 2)
      tw_pen_circle(pen, tail, cabs(tip - tail), tw_pen_fade(pen, color, is_focus ? 0.7 : 0.3));
    tw_pen_arrow(pen, tail, tip, color, TW_MEDIUM);
    tail = tip;
  }
  cairo_restore(pen->cr);
  tw_pen_heading(pen, chart,
                 TW_TEXT_PARTS({pen->theme->hues[TW_RESULT_HUE], _("Phasors, tip to tail")}));
  return sum;
}

/* The wave is the real part of the last tip. A quarter circle turns that width into a height. */
static void draw_projection(const TwPen *pen, const Layout *layout, double complex sum,
                            double time) {
  const TwChart *plane = &layout->phasors;
  TwColor color = pen->theme->hues[TW_COSINE_HUE];
  double complex origin = tw_chart_plane_point(plane, 0);
  double complex foot = tw_chart_plane_point(plane, creal(sum));
  double complex raised = tw_chart_plane_point(plane, I * creal(sum));
  double complex cursor = layout->wave.area.x + time * layout->wave.area.width + I * cimag(raised);
  tw_pen_dashes(pen, tw_chart_plane_point(plane, sum), foot, pen->theme->dim, TW_THIN);
  tw_pen_line(pen, origin, foot, color, TW_MEDIUM);
  cairo_arc_negative(pen->cr, creal(origin), cimag(origin), cabs(foot - origin),
                     carg(foot - origin), carg(foot - origin) - G_PI / 2);
  tw_pen_stroke(pen, color, TW_THIN);
  tw_pen_dashes(pen, raised, cursor, color, TW_THIN);
  tw_pen_dot(pen, cursor, pen->theme->hues[TW_COSINE_HUE], 0.42);
}

static void draw_wave(const TwPen *pen, const TwChart *chart, const TwSynthesisModel *model) {
  const TwLessonSignal *signal = model->signal;
  TwColor color = pen->theme->hues[TW_RESULT_HUE], given = pen->theme->hues[TW_SIGNAL_HUE];
  tw_pen_frame(pen, chart);
  TwPenCurve original = tw_curve_begin(chart);
  for (size_t n = 0; n < signal->size; n++)
    if (signal->size > MAX_SAMPLE_DOTS)
      tw_curve_add(&original, n, crealf(signal->samples[n]));
    else
      tw_pen_dot(pen, tw_chart_point(chart, n, crealf(signal->samples[n])), given, 0.26);
  tw_curve_finish(&original, pen, tw_pen_fade(pen, given, 0.5), TW_THIN);

  TwPenCurve rebuilt = tw_curve_begin(chart);
  size_t length = signal->size * model->oversampling;
  for (size_t i = 0; i <= length; i++)
    tw_curve_add(&rebuilt, (double)i / model->oversampling,
                 crealf(model->wave[i < length ? i : 0]));
  tw_curve_finish(&rebuilt, pen, color, TW_MEDIUM);

  /* With every component in the sum, only an edit can have moved a sample. */
  gboolean has_all = model->n_used == model->n_components && signal->size <= MAX_SAMPLE_DOTS;
  for (size_t n = 0; has_all && n < signal->size; n++)
    if (fabs(remainder_at(model, n)) > 1e-3 * chart->y.max)
      tw_pen_dot(pen, tw_chart_point(chart, n, creal(tw_synthesis_model_get_sample(model, n))),
                 color, 0.26);
  tw_pen_heading(pen, chart,
                 TW_TEXT_PARTS({given, _("● the signal")}, {color, _("Sum of the components")},
                               {pen->theme->dim, signal->is_complex ? _("real parts only") : ""}));
}

static void draw_remainder(const TwPen *pen, const TwChart *chart, const TwSynthesisModel *model) {
  const TwLessonSignal *signal = model->signal;
  TwColor color = pen->theme->hues[TW_WRONG_HUE];
  tw_pen_frame(pen, chart);
  TwPenCurve curve = tw_curve_begin(chart);
  for (size_t n = 0; n < signal->size; n++) {
    double missing = remainder_at(model, n);
    if (signal->size > MAX_SAMPLE_DOTS)
      tw_curve_add(&curve, n, missing);
    else
      tw_pen_stem(pen, chart, n, missing,
                  (TwStemStyle){.color = color, .spacing = 0.6, .is_hollow = FALSE});
  }
  tw_curve_finish(&curve, pen, color, TW_THIN);
  tw_pen_heading(pen, chart, TW_TEXT_PARTS({color, _("Remainder")}));
}

static void draw_stems(const TwPen *pen, const TwChart *chart, const TwSynthesisFigure *figure) {
  const TwSynthesisModel *model = figure->model;
  const TwColor *hues = pen->theme->hues, dim = pen->theme->dim;
  tw_pen_frame(pen, chart);
  for (size_t i = model->n_components; i-- > 0;) {
    const TwComponent *component = &model->components[i];
    gboolean is_waiting = i >= model->n_used;
    if (component->frequency > chart->x.min && component->frequency < chart->x.max)
      tw_pen_stem(pen, chart, component->frequency, cabs(component->coefficient),
                  (TwStemStyle){.color = is_waiting ? dim : hues[TW_RESULT_HUE],
                                .spacing = 1,
                                .is_hollow = is_waiting});
  }
  double k = figure->focus->frequency, height = MIN(cabs(figure->focus->coefficient), chart->y.max);
  tw_pen_line(pen, tw_chart_point(chart, k, 0), tw_chart_point(chart, k, height),
              pen->theme->foreground, TW_THICK);
  tw_pen_dot(pen, tw_chart_point(chart, k, height), pen->theme->foreground, 0.48);
  gboolean has_all = model->n_used == model->n_components;
  tw_pen_heading(pen, chart,
                 TW_TEXT_PARTS({hues[TW_RESULT_HUE], _("● Amplitudes")},
                               {dim, has_all ? "" : _("○ not yet added")}));
}

static void draw_dial(const TwPen *pen, const Layout *layout, const TwSynthesisFigure *figure) {
  const TwComponent *focus = figure->focus;
  const TwChart *dial = &layout->dial;
  TwColor color = pen->theme->foreground;
  double radius = dial->area.width / 2, amplitude = cabs(focus->coefficient);
  double complex origin = tw_chart_plane_point(dial, 0);
  double complex tip = tw_chart_plane_point(dial, focus->coefficient);
  tw_pen_circle(pen, origin, radius, pen->theme->grid);
  tw_pen_line(pen, origin - radius, origin + radius, pen->theme->grid, TW_THIN);
  tw_pen_line(pen, origin - I * radius, origin + I * radius, pen->theme->grid, TW_THIN);
  tw_pen_label(pen, origin + radius + 0.3 * pen->em, 0, pen->theme->dim, "0°");
  tw_pen_label(pen, origin - I * (radius - pen->em) + 0.3 * pen->em, 0, pen->theme->dim, "90°");
  tw_pen_line(pen, origin, tip, color, TW_THICK);
  tw_pen_dot(pen, tip, color, 0.48);

  TwRect heading = layout->dial_heading, box = layout->dial_readout;
  tw_pen_write_line(pen, &heading, color, _("<b>Coefficient at k = %d</b>"), focus->frequency);
  if (figure->hides_answers)
    return;
  int decimals = tw_decimals_for(dial->x.max / 10);
  gboolean has_phase = tw_rounded(amplitude, decimals) > 0;
  tw_pen_write_line(pen, &box, color, _("Amplitude: %.*f"), decimals, amplitude);
  if (has_phase)
    tw_pen_write_line(pen, &box, color, _("Phase: %.1f°"),
                      tw_rounded(carg(focus->coefficient) * 180 / G_PI, 1));
}

char *tw_synthesis_figure_describe(const TwSynthesisFigure *figure) {
  const TwSynthesisModel *model = figure->model;
  size_t used = model->n_present;
  if (model->remainder < 1e-9)
    return g_strdup_printf(ngettext("%zu component gives back every sample.",
                                    "%zu components give back every sample.", used),
                           used);
  double percent = 100 * model->remainder;
  return tw_text_format(
      ngettext("With %zu component, the remainder has %.*f%% of the signal’s energy.",
               "With %zu components, the remainder has %.*f%% of the signal’s energy.", used),
      used, tw_decimals_for(percent) - 1, percent);
}

void tw_synthesis_figure_draw(cairo_t *cr, const TwTheme *theme, TwRect bounds,
                              const TwSynthesisFigure *figure) {
  TwPen pen = tw_pen(cr, theme);
  Layout layout = lay_out(theme, bounds, figure);
  draw_wave(&pen, &layout.wave, figure->model);
  if (tw_idea_is_reached(figure->idea, 2)) {
    draw_stems(&pen, &layout.stems, figure);
    draw_dial(&pen, &layout, figure);
  }
  if (tw_idea_is_reached(figure->idea, 3))
    draw_projection(&pen, &layout, draw_phasors(&pen, &layout.phasors, figure), figure->time);
  if (!figure->idea)
    draw_remainder(&pen, &layout.remainder, figure->model);
}

/* If several stems are near the pointer, picks the strongest. */
const TwComponent *tw_synthesis_figure_pick_stem(const TwTheme *theme, TwRect bounds,
                                                 const TwSynthesisFigure *figure,
                                                 const TwPointer *pointer) {
  const TwSynthesisModel *model = figure->model;
  TwChart stems = lay_out(theme, bounds, figure).stems;
  /* The dots of zero stems lie on the axis, half outside the chart. */
  TwRect hit_area = stems.area;
  hit_area.height += 0.6 * theme->font_size;
  if (!tw_idea_is_reached(figure->idea, 2) ||
      !tw_rect_contains(hit_area, pointer->start_x, pointer->start_y))
    return NULL;
  double limit = MAX(0.3 * theme->font_size, (tw_chart_x(&stems, 1) - tw_chart_x(&stems, 0)) / 2);
  for (size_t i = 0; i < model->n_components; i++)
    if (fabs(tw_chart_x(&stems, model->components[i].frequency) - pointer->start_x) <= limit)
      return &model->components[i];
  return NULL;
}

gboolean tw_synthesis_figure_pick(const TwTheme *theme, TwRect bounds,
                                  const TwSynthesisFigure *figure, const TwPointer *pointer,
                                  TwComponent *component) {
  Layout layout = lay_out(theme, bounds, figure);
  const TwChart *dial = &layout.dial, *stems = &layout.stems;
  if (!tw_idea_is_reached(figure->idea, 2))
    return FALSE;
  if (tw_rect_contains(dial->area, pointer->start_x, pointer->start_y)) {
    double complex z =
        tw_chart_value_at_x(dial, pointer->x) + I * tw_chart_value_at_y(dial, pointer->y);
    *component = (TwComponent){figure->focus->frequency, z / MAX(1, cabs(z) / dial->x.max)};
    return TRUE;
  }

  const TwComponent *grabbed = tw_synthesis_figure_pick_stem(theme, bounds, figure, pointer);
  if (!grabbed)
    return FALSE;
  *component = *grabbed;
  if (fabs(pointer->y - pointer->start_y) > 0.2 * theme->font_size) {
    double amplitude = CLAMP(tw_chart_value_at_y(stems, pointer->y), 0, stems->y.max);
    component->coefficient = amplitude * cexp(I * carg(grabbed->coefficient));
  }
  return TRUE;
}

gboolean tw_synthesis_figure_pick_sample(const TwTheme *theme, TwRect bounds,
                                         const TwSynthesisFigure *figure, const TwPointer *pointer,
                                         size_t *n, double *value) {
  const TwLessonSignal *signal = figure->model->signal;
  TwChart chart = lay_out(theme, bounds, figure).wave;
  double x = 0, limit = 1.4 * (signal->peak ?: 0.7); /* within the axis, which then stays still */
  if (signal->size > MAX_SAMPLE_DOTS || !tw_chart_pick_x(theme, &chart, pointer, &x))
    return FALSE;
  *n = MIN((size_t)lround(x), signal->size - 1);
  *value = CLAMP(tw_chart_value_at_y(&chart, pointer->y), -limit, limit);
  return TRUE;
}
