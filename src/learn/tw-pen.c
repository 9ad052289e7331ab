#include "learn/tw-pen.h"

TwColor tw_pen_fade(const TwPen *pen, TwColor color, double strength) {
  return tw_color_mix(pen->theme->background, color, strength);
}

void tw_pen_stroke(const TwPen *pen, TwColor color, double width) {
  tw_set_color(pen->cr, color, 1);
  cairo_set_line_width(pen->cr, MAX(1, width * pen->em));
  cairo_stroke(pen->cr);
}

void tw_pen_line(const TwPen *pen, double complex from, double complex to, TwColor color,
                 double width) {
  double pixels = MAX(1, round(width * pen->em));
  double left = MIN(creal(from), creal(to)), top = MIN(cimag(from), cimag(to));
  if (creal(from) == creal(to))
    tw_pen_fill(pen, (TwRect){left - pixels / 2, top, pixels, cabs(to - from)}, color);
  else if (cimag(from) == cimag(to))
    tw_pen_fill(pen, (TwRect){left, top - pixels / 2, cabs(to - from), pixels}, color);
  else {
    cairo_move_to(pen->cr, creal(from), cimag(from));
    cairo_line_to(pen->cr, creal(to), cimag(to));
    tw_pen_stroke(pen, color, width);
  }
}

void tw_pen_dashes(const TwPen *pen, double complex from, double complex to, TwColor color,
                   double width) {
  double length = cabs(to - from), dash = 0.4 * pen->em;
  for (int i = 0; 2 * i * dash < length; i++)
    tw_pen_line(pen, from + (to - from) * 2 * i * dash / length,
                from + (to - from) * MIN(1, (2 * i + 1.2) * dash / length), color, width);
}

void tw_pen_arrow(const TwPen *pen, double complex from, double complex to, TwColor color,
                  double width) {
  double length = cabs(to - from);
  if (length < 1)
    return;
  double complex head = (to - from) / length * MIN((0.35 + 2 * width) * pen->em, length / 2);
  tw_pen_line(pen, from, to - 0.8 * head, color, width);
  cairo_move_to(pen->cr, creal(to), cimag(to));
  for (int side = -1; side <= 1; side += 2) {
    double complex barb = to - head * (1 + 0.45 * I * side);
    cairo_line_to(pen->cr, creal(barb), cimag(barb));
  }
  cairo_fill(pen->cr);
}

void tw_pen_dot(const TwPen *pen, double complex centre, TwColor color, double radius) {
  tw_set_color(pen->cr, color, 1);
  cairo_arc(pen->cr, creal(centre), cimag(centre), radius * pen->em, 0, 2 * G_PI);
  cairo_fill(pen->cr);
}

void tw_pen_hollow_dot(const TwPen *pen, double complex centre, TwColor color, double radius) {
  tw_pen_dot(pen, centre, color, radius);
  tw_pen_dot(pen, centre, pen->theme->background, radius - MIN(TW_MEDIUM, radius / 2));
}

void tw_pen_circle(const TwPen *pen, double complex centre, double pixels, TwColor color) {
  cairo_arc(pen->cr, creal(centre), cimag(centre), pixels, 0, 2 * G_PI);
  tw_pen_stroke(pen, color, TW_THIN);
}

/* Rounded to whole pixels, which gives sharp edges and needs no antialiasing. */
void tw_pen_fill(const TwPen *pen, TwRect rect, TwColor color) {
  double left = round(rect.x), top = round(rect.y);
  tw_set_color(pen->cr, color, 1);
  cairo_rectangle(pen->cr, left, top, round(rect.x + rect.width) - left,
                  round(rect.y + rect.height) - top);
  cairo_fill(pen->cr);
}
