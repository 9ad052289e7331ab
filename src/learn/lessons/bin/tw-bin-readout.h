#pragma once

#include "learn/lessons/bin/tw-bin-model.h"
#include "learn/tw-pen.h"

/* The sum of the first `count` terms, as lines of numbers and as a sentence. */
void tw_bin_readout_draw(const TwPen *pen, TwRect box, const TwBinModel *model, size_t count);
char *tw_bin_readout_describe(const TwBinModel *model, size_t count, gboolean as_density);
