#pragma once

#include "learn/lessons/sampling/tw-aliasing-model.h"
#include "learn/tw-lesson.h"

typedef struct {
  const TwAliasingModel *model;
  double top_frequency; /* of the axis */
  int idea;             /* as in TwSceneContext */
} TwAliasingFigure;

void tw_aliasing_figure_draw(cairo_t *cr, const TwTheme *theme, TwRect bounds,
                             const TwAliasingFigure *figure);
char *tw_aliasing_figure_describe(const TwAliasingFigure *figure);

/* The frequency under a drag on the spectrum. */
gboolean tw_aliasing_figure_pick(const TwTheme *theme, TwRect bounds,
                                 const TwAliasingFigure *figure, const TwPointer *pointer,
                                 double *frequency);
