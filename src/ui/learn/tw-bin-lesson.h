#pragma once

#include "analysis/tw-settings.h"

/* Points the state of one of lesson 1's scenes at a bin of the Analyse page's spectrum. */
void tw_bin_lesson_explain(gpointer state, const TwSettings *settings, size_t bin);
