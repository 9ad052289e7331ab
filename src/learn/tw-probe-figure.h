#pragma once

#include "learn/tw-pen.h"
#include "learn/tw-probe.h"

typedef struct {
  const TwProbe *probe;
  size_t count;            /* of the terms added so far */
  gboolean shows_spectrum; /* in place of the products and the running sum */
  gboolean in_decibels;
  gboolean as_density; /* a recording's level is told in dBFS/Hz */
} TwProbeFigure;

void tw_probe_figure_draw(cairo_t *cr, const TwTheme *theme, TwRect bounds,
                          const TwProbeFigure *figure);
char *tw_probe_figure_describe(const TwProbeFigure *figure);

/* The frequency that a drag on the spectrum asks for, or the count that one on the sum does. */
gboolean tw_probe_figure_pick(const TwTheme *theme, TwRect bounds, const TwProbeFigure *figure,
                              const TwPointer *pointer, double *value);
