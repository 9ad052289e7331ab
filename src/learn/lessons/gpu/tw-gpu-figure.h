#pragma once

#include "learn/lessons/gpu/tw-gpu-model.h"
#include "learn/tw-lesson.h"

typedef struct {
  const TwGpuModel *model;
  double time;
  gboolean colors_blocks; /* rather than threads */
  int idea;               /* this and the next as in TwSceneContext */
  gboolean hides_answers;
} TwGpuFigure;

void tw_gpu_figure_draw(cairo_t *cr, const TwTheme *theme, TwRect bounds,
                        const TwGpuFigure *figure);
char *tw_gpu_figure_describe(const TwGpuFigure *figure);

/* The stage after the barrier under the pointer, or TW_GPU_NONE_REMOVED. */
int tw_gpu_figure_pick(const TwTheme *theme, TwRect bounds, const TwGpuFigure *figure,
                       const TwPointer *pointer);
