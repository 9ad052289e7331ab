#pragma once

#include "learn/tw-pen.h"
#include "learn/tw-synthesis.h"

typedef struct {
  const TwSynthesis *synthesis;
  double time;              /* from 0 to 1 over the frame */
  const TwComponent *focus; /* the one on the dial */
} TwSynthesisFigure;

void tw_synthesis_figure_draw(cairo_t *cr, const TwTheme *theme, TwRect bounds,
                              const TwSynthesisFigure *figure);
char *tw_synthesis_figure_describe(const TwSynthesisFigure *figure);

/* The largest amplitude that the figure has room for. */
double tw_synthesis_figure_reach(const TwSynthesis *synthesis);

/* What a drag on a stem or on the dial makes of that component. */
gboolean tw_synthesis_figure_pick(const TwTheme *theme, TwRect bounds,
                                  const TwSynthesisFigure *figure, const TwPointer *pointer,
                                  TwComponent *component);
