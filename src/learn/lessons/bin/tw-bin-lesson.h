#pragma once

#include "analysis/tw-settings.h"
#include "learn/tw-lesson.h"

extern const TwLesson tw_bin_lesson;

/* Sets the state of one of that lesson's scenes to a bin of the Analyse page's spectrum. */
void tw_bin_lesson_explain(gpointer state, const TwSettings *settings, size_t bin);
