#pragma once

#include "learn/lessons/bin/tw-bin-model.h"
#include "learn/tw-lesson.h"

typedef struct {
  const TwBinModel *model;
  size_t count;            /* of the terms added so far */
  gboolean shows_spectrum; /* in place of the probe and the running sum */
  gboolean in_decibels;
  gboolean as_density; /* a recording's level is told in dBFS/Hz */
  int idea;            /* this and the next as in TwSceneContext */
  gboolean hides_answers;
} TwBinFigure;

void tw_bin_figure_draw(cairo_t *cr, const TwTheme *theme, TwRect bounds,
                        const TwBinFigure *figure);
char *tw_bin_figure_describe(const TwBinFigure *figure);

/* The frequency under a drag on the spectrum, or the count under a drag on the running sum. */
gboolean tw_bin_figure_pick(const TwTheme *theme, TwRect bounds, const TwBinFigure *figure,
                            const TwPointer *pointer, double *value);
