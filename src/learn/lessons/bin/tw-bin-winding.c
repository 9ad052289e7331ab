#include "learn/lessons/bin/tw-bin-winding.h"

#include "learn/tw-pen-chart.h"

#include <glib/gi18n.h>

enum {
  MAX_LINE_SAMPLES = 128,
  MAX_LINE_TURNS = 12,
  MAX_SCATTER_POINTS = 2048
};

/* Joins the terms by interpolating the samples linearly before they are multiplied by the probe. */
static void draw_line(const TwPen *pen, const TwChart *plane, const TwBinModel *model,
                      size_t count) {
  const float complex *samples = model->signal->samples;
  TwColor color = pen->theme->hues[TW_SIGNAL_HUE];
  /* With many turns the line is unreadable, so it fades out. */
  TwColor faint = tw_pen_fade(pen, color, 0.6 * MIN(1, (MAX_LINE_TURNS - model->frequency) / 4));
  int n_segments =
      model->frequency > MAX_LINE_TURNS ? 0 : 1 + 40 * model->frequency / model->signal->size;
  for (size_t n = 0; n_segments && n + 1 < count; n++) {
    for (int segment = 0; segment <= n_segments; segment++) {
      double fraction = (double)segment / n_segments;
      double complex point =
          tw_chart_plane_point(plane, (samples[n] + fraction * (samples[n + 1] - samples[n])) *
                                          tw_bin_model_get_wave(model, n + fraction));
      cairo_line_to(pen->cr, creal(point), cimag(point));
    }
    tw_pen_stroke(pen, faint, TW_THIN);
  }
  for (size_t n = 0; n < count; n++)
    tw_pen_dot(pen, tw_chart_plane_point(plane, tw_bin_model_get_term(model, n)), color, 0.22);
}

static void draw_scatter(const TwPen *pen, const TwChart *plane, const TwBinModel *model,
                         size_t count) {
  TwColor color = pen->theme->hues[TW_SIGNAL_HUE];
  size_t size = model->signal->size;

  /* Draws one term of every `stride`, at irregular places. Regular ones could alias with the probe
   * and all land at the same angle. */
  size_t stride = (size - 1) / MAX_SCATTER_POINTS + 1;
  double side = MAX(2, round(0.14 * pen->em));
  tw_set_color(pen->cr, color, 1);
  for (size_t i = 0; i * stride < count; i++) {
    size_t n = MIN((i + fmod(i * G_SQRT2, 1)) * stride, count - 1);
    double complex point = tw_chart_plane_point(plane, tw_bin_model_get_term(model, n));
    cairo_rectangle(pen->cr, round(creal(point) - side / 2), round(cimag(point) - side / 2), side,
                    side);
    cairo_fill(pen->cr);
  }
}

void tw_bin_winding_draw(const TwPen *pen, const TwChart *plane, const TwBinModel *model,
                         size_t count) {
  const TwColor *hues = pen->theme->hues;
  double limit = plane->x.max;
  double complex origin = tw_chart_plane_point(plane, 0);
  double complex right = tw_chart_point(plane, limit, 0), top = tw_chart_point(plane, 0, limit);
  tw_pen_circle(pen, origin, 0.45 * plane->area.width, pen->theme->grid);
  tw_pen_arrow(pen, tw_chart_point(plane, -limit, 0), right, hues[TW_COSINE_HUE], TW_THIN);
  tw_pen_arrow(pen, tw_chart_point(plane, 0, -limit), top, hues[TW_SINE_HUE], TW_THIN);
  tw_pen_name_plane_axes(pen, plane);
  if (model->signal->size <= MAX_LINE_SAMPLES)
    draw_line(pen, plane, model, count);
  else
    draw_scatter(pen, plane, model, count);

  if (count > 0 && count < model->signal->size)
    tw_pen_arrow(pen, origin, tw_chart_plane_point(plane, tw_bin_model_get_term(model, count - 1)),
                 hues[TW_SIGNAL_HUE], TW_MEDIUM);
  double complex mean = tw_bin_model_get_sum(model, count) / MAX(count, 1);
  double complex centre = tw_chart_plane_point(plane, mean);
  tw_pen_line(pen, origin, centre, hues[TW_RESULT_HUE], TW_THICK);
  tw_pen_dot(pen, centre, pen->theme->background, 0.65);
  tw_pen_dot(pen, centre, hues[TW_RESULT_HUE], 0.5);
  tw_pen_heading(pen, plane,
                 TW_TEXT_PARTS({hues[TW_SIGNAL_HUE], _("Wound up")},
                               {hues[TW_RESULT_HUE], _("● their mean")}));
}
