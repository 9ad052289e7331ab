#pragma once

#include "learn/lessons/synthesis/tw-synthesis-model.h"
#include "learn/tw-lesson.h"

typedef struct {
  const TwSynthesisModel *model;
  double time;              /* from 0 to 1 over the frame */
  const TwComponent *focus; /* the one on the dial */
  int idea;                 /* this and the next as in TwSceneContext */
  gboolean hides_answers;
} TwSynthesisFigure;

void tw_synthesis_figure_draw(cairo_t *cr, const TwTheme *theme, TwRect bounds,
                              const TwSynthesisFigure *figure);
char *tw_synthesis_figure_describe(const TwSynthesisFigure *figure);

/* The largest amplitude that the figure has room for. */
double tw_synthesis_figure_max_amplitude(const TwSynthesisModel *model);

/* The component whose stem is where a drag began, or NULL. */
const TwComponent *tw_synthesis_figure_pick_stem(const TwTheme *theme, TwRect bounds,
                                                 const TwSynthesisFigure *figure,
                                                 const TwPointer *pointer);

/* The component that a drag on a stem or on the dial selects, with its new coefficient. */
gboolean tw_synthesis_figure_pick(const TwTheme *theme, TwRect bounds,
                                  const TwSynthesisFigure *figure, const TwPointer *pointer,
                                  TwComponent *component);

/* The sample under a drag on the wave, and its new value. Only samples shown as dots can be picked.
 */
gboolean tw_synthesis_figure_pick_sample(const TwTheme *theme, TwRect bounds,
                                         const TwSynthesisFigure *figure, const TwPointer *pointer,
                                         size_t *n, double *value);
