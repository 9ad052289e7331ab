#pragma once

#include "learn/lessons/leakage/tw-leakage-model.h"
#include "learn/tw-lesson.h"

typedef struct {
  const TwLeakageModel *model;
  const TwWave *tone, *weak_tone; /* what the signal is known to hold; either may be NULL */
  int idea;                       /* as in TwSceneContext */
} TwLeakageFigure;

void tw_leakage_figure_draw(cairo_t *cr, const TwTheme *theme, TwRect bounds,
                            const TwLeakageFigure *figure);
char *tw_leakage_figure_describe(const TwLeakageFigure *figure);

/* The frequency under a drag on the spectrum. `level` is set only if the drag has left the height
 * at which it began. */
gboolean tw_leakage_figure_pick(const TwTheme *theme, TwRect bounds, const TwLeakageFigure *figure,
                                const TwPointer *pointer, double *frequency, double *level);
