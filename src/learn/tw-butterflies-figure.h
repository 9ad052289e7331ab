#pragma once

#include "learn/tw-butterflies.h"
#include "learn/tw-pen.h"

#define TW_NO_OUTPUT (-1)

typedef struct {
  const TwButterflies *graph;
  double progress; /* 0 at the input, 1 once it is reordered, and one more for each stage */
  int output;      /* whose paths are lit */
} TwButterfliesFigure;

void tw_butterflies_figure_draw(cairo_t *cr, const TwTheme *theme, TwRect bounds,
                                const TwButterfliesFigure *figure);
char *tw_butterflies_figure_describe(const TwButterfliesFigure *figure);

/* The output in the row under the pointer, or TW_NO_OUTPUT. */
int tw_butterflies_figure_pick(const TwTheme *theme, TwRect bounds,
                               const TwButterfliesFigure *figure, const TwPointer *pointer);
