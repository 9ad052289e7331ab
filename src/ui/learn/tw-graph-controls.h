#pragma once

#include "ui/learn/tw-lesson.h"

/* What the lessons on the butterfly graph have in common. It comes first in their states. */
typedef struct {
  double size, radix; /* indices of choices */
} TwGraphState;

extern const TwControl tw_graph_size_control, tw_graph_radix_control;

int tw_graph_state_get_radix(const TwGraphState *state);
void tw_graph_prepare(const TwSceneContext *context, TwRecipe *recipe);
