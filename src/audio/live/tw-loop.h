#pragma once

#include "audio/tw-source.h"

/* One channel that fades in and then repeats those samples, for longer than anyone listens. It
 * takes the samples. */
TwSource *tw_loop_new(const char *name, float *samples, size_t count, double sample_rate);

/* That many frames of a loop from `start` on. Before 0 it is silent. */
TwSource *tw_loop_new_excerpt(TwSource *loop, gint64 start, gint64 frames);
