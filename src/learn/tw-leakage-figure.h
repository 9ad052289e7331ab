#pragma once

#include "learn/tw-leakage.h"
#include "learn/tw-pen.h"

typedef struct {
  const TwLeakage *leakage;
  const TwWave *tone, *weak_tone; /* what the signal is known to hold; either may be NULL */
} TwLeakageFigure;

void tw_leakage_figure_draw(cairo_t *cr, const TwTheme *theme, TwRect bounds,
                            const TwLeakageFigure *figure);
char *tw_leakage_figure_describe(const TwLeakageFigure *figure);

/* The frequency that a drag on the spectrum asks for. */
gboolean tw_leakage_figure_pick(const TwTheme *theme, TwRect bounds, const TwLeakageFigure *figure,
                                const TwPointer *pointer, double *frequency);
