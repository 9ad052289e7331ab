#pragma once

#include "learn/lessons/sampling/tw-resolution-model.h"
#include "learn/tw-lesson.h"

typedef struct {
  const TwResolutionModel *model;
  const TwWave *tones; /* what the signal is known to hold */
  size_t n_tones;
  int idea; /* this and the next as in TwSceneContext */
  gboolean hides_answers;
} TwResolutionFigure;

void tw_resolution_figure_draw(cairo_t *cr, const TwTheme *theme, TwRect bounds,
                               const TwResolutionFigure *figure);
char *tw_resolution_figure_describe(const TwResolutionFigure *figure);

/* The frequency under a drag on either spectrum. */
gboolean tw_resolution_figure_pick(const TwTheme *theme, TwRect bounds,
                                   const TwResolutionFigure *figure, const TwPointer *pointer,
                                   double *frequency);
