#pragma once

#include "learn/tw-pen.h"
#include "learn/tw-probe.h"

/* The colours of the terms of the DFT's formula. */
#define TW_SIGNAL_HUE TW_HUE_BLUE
#define TW_COSINE_HUE TW_HUE_ORANGE
#define TW_SINE_HUE TW_HUE_GREEN
#define TW_SUM_HUE TW_HUE_PINK

/* The first `count` samples wound round the plane, and their centre of mass. */
void tw_winding_draw(const TwPen *pen, const TwChart *plane, const TwProbe *probe, size_t count);
