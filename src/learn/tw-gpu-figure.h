#pragma once

#include "learn/tw-gpu-run.h"
#include "learn/tw-pen.h"

typedef struct {
  const TwGpuRun *run;
  double time;
  gboolean colors_blocks; /* rather than threads */
} TwGpuFigure;

void tw_gpu_figure_draw(cairo_t *cr, const TwTheme *theme, TwRect bounds,
                        const TwGpuFigure *figure);
char *tw_gpu_figure_describe(const TwGpuFigure *figure);

/* The stage after the barrier under the pointer, or TW_GPU_NONE_REMOVED. */
int tw_gpu_figure_pick(const TwTheme *theme, TwRect bounds, const TwGpuFigure *figure,
                       const TwPointer *pointer);
