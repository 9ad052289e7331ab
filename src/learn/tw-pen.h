#pragma once

#include "learn/tw-figure-layout.h"

/* Draws the lines, arrows and dots of a figure. A point is x + i·y, in pixels. Widths and radii are
 * in ems, so that a figure grows with its font size. */

typedef struct {
  cairo_t *cr;
  const TwTheme *theme;
  double em;
} TwPen;

/* A colour means the same in every lesson. What is selected has the colour of the text. */
#define TW_SIGNAL_HUE TW_HUE_BLUE   /* the signal and its samples */
#define TW_SECOND_HUE TW_HUE_SKY    /* the second of two signals, tones or windows */
#define TW_COSINE_HUE TW_HUE_ORANGE /* cosines and real parts */
#define TW_SINE_HUE TW_HUE_GREEN    /* sines and imaginary parts */
#define TW_RESULT_HUE TW_HUE_PINK   /* sums, bins and spectra */
#define TW_WEIGHT_HUE TW_HUE_YELLOW /* windows, filters and twiddles */
#define TW_WRONG_HUE TW_HUE_RED     /* seams, aliases, errors and waste */

#define TW_THIN 0.08
#define TW_MEDIUM 0.14
#define TW_THICK 0.22

static inline TwPen tw_pen(cairo_t *cr, const TwTheme *theme) {
  return (TwPen){cr, theme, theme->font_size};
}

/* Mixes a colour with the background: `strength` 0 gives the background and 1 the colour. */
TwColor tw_pen_fade(const TwPen *pen, TwColor color, double strength);

/* Strokes the current path. */
void tw_pen_stroke(const TwPen *pen, TwColor color, double width);

void tw_pen_line(const TwPen *pen, double complex from, double complex to, TwColor color,
                 double width);
void tw_pen_dashes(const TwPen *pen, double complex from, double complex to, TwColor color,
                   double width);
void tw_pen_arrow(const TwPen *pen, double complex from, double complex to, TwColor color,
                  double width);
void tw_pen_dot(const TwPen *pen, double complex centre, TwColor color, double radius);
void tw_pen_hollow_dot(const TwPen *pen, double complex centre, TwColor color, double radius);
void tw_pen_circle(const TwPen *pen, double complex centre, double pixels, TwColor color);
void tw_pen_fill(const TwPen *pen, TwRect rect, TwColor color);
