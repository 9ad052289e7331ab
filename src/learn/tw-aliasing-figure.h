#pragma once

#include "learn/tw-aliasing.h"
#include "learn/tw-pen.h"

typedef struct {
  const TwAliasing *aliasing;
  double top_frequency; /* of the axis */
} TwAliasingFigure;

void tw_aliasing_figure_draw(cairo_t *cr, const TwTheme *theme, TwRect bounds,
                             const TwAliasingFigure *figure);
char *tw_aliasing_figure_describe(const TwAliasingFigure *figure);

/* The frequency that a drag on the spectrum asks for. */
gboolean tw_aliasing_figure_pick(const TwTheme *theme, TwRect bounds,
                                 const TwAliasingFigure *figure, const TwPointer *pointer,
                                 double *frequency);
