#pragma once

#include "plot/tw-axis.h"
#include "plot/tw-text.h"

/* A rectangle with two axes. y grows upwards. */
typedef struct {
  TwRect area;
  TwAxis x, y;
} TwChart;

/* Fits a chart into `bounds`, leaving room for its axes' labels and titles. */
TwChart tw_chart_fit(const TwTheme *theme, TwRect bounds, TwAxis x, TwAxis y);

/* From values to pixels, and back. Far-off pixels are held within what Cairo can take. */
double tw_chart_x(const TwChart *chart, double value);
double tw_chart_y(const TwChart *chart, double value);
double tw_chart_value_at_x(const TwChart *chart, double x);
double tw_chart_value_at_y(const TwChart *chart, double y);

/* The grid goes under the data; labels, titles and the frame go over it. */
void tw_chart_draw_grid(cairo_t *cr, const TwTheme *theme, const TwChart *chart);
void tw_chart_draw_axes(cairo_t *cr, const TwTheme *theme, const TwChart *chart);

/* That one part of the axes, for a title that several charts share. */
void tw_chart_draw_y_title(cairo_t *cr, const TwTheme *theme, const TwChart *chart);

/* Saves the state of `cr` and clips to the area. End with cairo_restore(). */
void tw_chart_clip(cairo_t *cr, const TwChart *chart);

/* Adds the nth of many columns, one pixel wide, to the path. End with cairo_fill(). */
void tw_chart_add_column(cairo_t *cr, guint n, double x, double top, double bottom);
