#pragma once

#include "learn/tw-pen.h"

/* Text whose parts share their colours with the marks that they name. All of it is Pango markup
 * of our own, so none of it may come from a user. */

typedef struct {
  TwColor color;
  const char *markup;
} TwTextPart;

/* A list of parts, as the functions below take it. */
#define TW_TEXT_PARTS(...) ((const TwTextPart[]){__VA_ARGS__, {.markup = NULL}})

/* One line, as large as `scale` but shrunk to fit the box, and centred on the box's height. */
void tw_pen_write(const TwPen *pen, TwRect box, double align_x, double scale,
                  const TwTextPart *parts);

/* Cuts one plain line off the top of `rect` and writes it there. */
void tw_pen_write_line(const TwPen *pen, TwRect *rect, TwColor color, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* Writes the parts as a legend, above a chart from tw_chart_fit_with_heading(). */
void tw_pen_heading(const TwPen *pen, const TwChart *chart, const TwTextPart *parts);

/* The summary is the sentence under a figure that says what it shows now. The first function
 * reserves its place. */
TwRect tw_rect_cut_summary(TwRect *bounds, const TwTheme *theme);
void tw_pen_summary(const TwPen *pen, TwRect band, const char *text);

/* Small text, centred on the point's height. */
void tw_pen_label(const TwPen *pen, double complex point, double align_x, TwColor color,
                  const char *format, ...) G_GNUC_PRINTF(5, 6);

/* Enough decimals to show three digits of numbers up to that size; two at least. */
int tw_decimals_for(double size);

/* Rounded to those decimals, so that nothing reads "−0.00". */
double tw_rounded(double value, int decimals);

/* Such as "3.60 − 2.60i". */
char *tw_complex_format(double complex z, int decimals);
