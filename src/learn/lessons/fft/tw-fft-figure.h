#pragma once

#include "learn/lessons/fft/tw-fft-model.h"
#include "learn/tw-lesson.h"

#define TW_NO_OUTPUT (-1)

typedef struct {
  const TwFftModel *graph;
  double progress; /* 0 at the input, 1 once it is reordered, and one more for each stage */
  int output;      /* whose paths are highlighted */
  int idea;        /* this and the next as in TwSceneContext */
  gboolean hides_answers;
} TwFftFigure;

void tw_fft_figure_draw(cairo_t *cr, const TwTheme *theme, TwRect bounds,
                        const TwFftFigure *figure);
char *tw_fft_figure_describe(const TwFftFigure *figure);

/* The output in the row under the pointer, or TW_NO_OUTPUT. */
int tw_fft_figure_pick(const TwTheme *theme, TwRect bounds, const TwFftFigure *figure,
                       const TwPointer *pointer);
