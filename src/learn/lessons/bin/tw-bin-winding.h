#pragma once

#include "learn/lessons/bin/tw-bin-model.h"
#include "learn/tw-pen.h"

/* The colours of the terms of the DFT's formula. */
#define TW_SIGNAL_HUE TW_HUE_BLUE
#define TW_COSINE_HUE TW_HUE_ORANGE
#define TW_SINE_HUE TW_HUE_GREEN
#define TW_SUM_HUE TW_HUE_PINK

/* Draws the first `count` terms of the sum as points of the complex plane, which winds the signal
 * round the origin, and their mean. */
void tw_bin_winding_draw(const TwPen *pen, const TwChart *plane, const TwBinModel *model,
                         size_t count);
