#include "learn/tw-winding.h"

#include "learn/tw-phrase.h"

#include <glib/gi18n.h>

enum {
  MAX_WIRE_SAMPLES = 128,
  MAX_WIRE_TURNS = 12,
  MAX_CLOUD_POINTS = 4096
};

/* The signal as a wire, straight from sample to sample until it is wound. */
static void draw_wire(const TwPen *pen, const TwChart *plane, const TwProbe *probe, size_t count) {
  const float complex *samples = probe->signal->samples;
  TwColor color = pen->theme->hues[TW_SIGNAL_HUE];
  /* With many turns the wire is only a tangle, so it fades away. */
  TwColor faint = tw_pen_fade(pen, color, 0.6 * MIN(1, (MAX_WIRE_TURNS - probe->frequency) / 4));
  int bends =
      probe->frequency > MAX_WIRE_TURNS ? 0 : 1 + 40 * probe->frequency / probe->signal->size;
  for (size_t n = 0; bends && n + 1 < count; n++) {
    for (int bend = 0; bend <= bends; bend++) {
      double share = (double)bend / bends;
      double complex point =
          tw_chart_plane_point(plane, (samples[n] + share * (samples[n + 1] - samples[n])) *
                                          tw_probe_get_wave(probe, n + share));
      cairo_line_to(pen->cr, creal(point), cimag(point));
    }
    tw_pen_stroke(pen, faint, TW_THIN);
  }
  for (size_t n = 0; n < count; n++)
    tw_pen_dot(pen, tw_chart_plane_point(plane, tw_probe_get_term(probe, n)), color, 0.22);
}

static void draw_cloud(const TwPen *pen, const TwChart *plane, const TwProbe *probe, size_t count) {
  TwColor color = pen->theme->hues[TW_SIGNAL_HUE];
  size_t size = probe->signal->size;

  /* One sample from an uneven place in each stretch: even ones could keep step with the probe. */
  size_t stretch = (size - 1) / MAX_CLOUD_POINTS + 1;
  double side = MAX(2, round(0.14 * pen->em));
  tw_set_color(pen->cr, color, 1);
  for (size_t i = 0; i * stretch < count; i++) {
    size_t n = MIN((i + fmod(i * G_SQRT2, 1)) * stretch, count - 1);
    double complex point = tw_chart_plane_point(plane, tw_probe_get_term(probe, n));
    cairo_rectangle(pen->cr, round(creal(point) - side / 2), round(cimag(point) - side / 2), side,
                    side);
    cairo_fill(pen->cr);
  }
}

void tw_winding_draw(const TwPen *pen, const TwChart *plane, const TwProbe *probe, size_t count) {
  const TwColor *hues = pen->theme->hues;
  double reach = plane->x.max;
  double complex origin = tw_chart_plane_point(plane, 0), nudge = 0.7 * pen->em * I;
  double complex right = tw_chart_point(plane, reach, 0), top = tw_chart_point(plane, 0, reach);
  tw_pen_circle(pen, origin, 0.45 * plane->area.width, pen->theme->grid);
  tw_pen_arrow(pen, tw_chart_point(plane, -reach, 0), right, hues[TW_COSINE_HUE], TW_THIN);
  tw_pen_arrow(pen, tw_chart_point(plane, 0, -reach), top, hues[TW_SINE_HUE], TW_THIN);
  tw_pen_label(pen, right + 1.3 * nudge, 1, hues[TW_COSINE_HUE], "Re");
  tw_pen_label(pen, top + nudge * (1 - I), 0, hues[TW_SINE_HUE], "Im");
  (probe->signal->size <= MAX_WIRE_SAMPLES ? draw_wire : draw_cloud)(pen, plane, probe, count);

  if (count > 0 && count < probe->signal->size)
    tw_pen_arrow(pen, origin, tw_chart_plane_point(plane, tw_probe_get_term(probe, count - 1)),
                 hues[TW_SIGNAL_HUE], TW_MEDIUM);
  double complex mean = tw_probe_get_sum(probe, count) / MAX(count, 1);
  double complex centre = tw_chart_plane_point(plane, mean);
  tw_pen_line(pen, origin, centre, hues[TW_SUM_HUE], TW_THICK);
  tw_pen_dot(pen, centre, pen->theme->background, 0.65);
  tw_pen_dot(pen, centre, hues[TW_SUM_HUE], 0.5);
  tw_pen_heading(
      pen, plane,
      TW_PHRASES({hues[TW_SIGNAL_HUE], _("Wound up")}, {hues[TW_SUM_HUE], _("● centre of mass")}));
}
