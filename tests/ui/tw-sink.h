#pragma once

#include <glib.h>

/* Stands in for a 48 kHz sound device, and keeps the samples that reach it. */

/* Applies to what is played next. The sound is ended after `most_buffers`, unless that is −1. */
void tw_sink_open(int most_buffers);

/* The floats of the left speaker, once the sound has ended. */
GArray *tw_sink_read(void);

/* The level of a tone in dBFS, over that time in seconds. */
double tw_sink_measure(const GArray *sound, double frequency, double start, double end);
