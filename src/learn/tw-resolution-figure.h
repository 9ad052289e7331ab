#pragma once

#include "learn/tw-pen.h"
#include "learn/tw-resolution.h"

typedef struct {
  const TwResolution *resolution;
  const TwWave *tones; /* what the signal is known to hold */
  size_t n_tones;
} TwResolutionFigure;

void tw_resolution_figure_draw(cairo_t *cr, const TwTheme *theme, TwRect bounds,
                               const TwResolutionFigure *figure);
char *tw_resolution_figure_describe(const TwResolutionFigure *figure);
