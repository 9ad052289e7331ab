#pragma once

#include "learn/lessons/bin/tw-bin-model.h"
#include "learn/tw-pen.h"

/* Draws the first `count` terms of the sum as points of the complex plane, which winds the signal
 * round the origin, and their mean. */
void tw_bin_winding_draw(const TwPen *pen, const TwChart *plane, const TwBinModel *model,
                         size_t count);
