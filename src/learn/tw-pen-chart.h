#pragma once

#include "learn/tw-pen-text.h"

/* Axes, markers, stems and curves, placed by a chart's values rather than in pixels. */

/* A dashed line up a chart, labelled at the top unless `label` is NULL. */
void tw_pen_marker(const TwPen *pen, const TwChart *chart, double x, TwColor color,
                   const char *label);

/* The line at y = 0, and the chart's frame and labels. */
void tw_pen_frame(const TwPen *pen, const TwChart *chart);

/* Writes Re and Im at the ends of the complex plane's axes. */
void tw_pen_name_plane_axes(const TwPen *pen, const TwChart *plane);

/* `spacing` is the distance between stems on the x axis. It limits the size of the dot on each. */
typedef struct {
  TwColor color;
  double spacing;
  gboolean is_hollow;
} TwStemStyle;

void tw_pen_stem(const TwPen *pen, const TwChart *chart, double x, double y, TwStemStyle style);

/* Add points from left to right. tw_curve_finish() draws them and frees them. */
typedef struct {
  const TwChart *chart;
  GArray *points;
} TwPenCurve;

TwPenCurve tw_curve_begin(const TwChart *chart);
void tw_curve_add(TwPenCurve *curve, double x, double y);
void tw_curve_finish(TwPenCurve *curve, const TwPen *pen, TwColor color, double width);

/* `count` values, from x = first on in equal steps. */
void tw_pen_plot(const TwPen *pen, const TwChart *chart, const double *values, size_t count,
                 double first, double step, TwColor color, double width);
