#pragma once

#include <glib.h>

/* How long frames take to transform, as timed. It tells how many fit into one picture's time. All
 * zeros is a pace that is not yet known. */
typedef struct {
  double seconds_a_frame;
} TwPace;

/* At least 1. */
gint64 tw_pace_count_affordable(const TwPace *pace, double seconds);

/* Notes that so many frames were done since `started`, on the clock. */
void tw_pace_note(TwPace *pace, gint64 n_frames, double started);
