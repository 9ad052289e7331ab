#include "document/live/tw-pace.h"

#include "base/tw-clock.h"

/* Of the estimate, from one timing to the next. A thread that had to wait for a core once must not
 * make frames look dear, while a quick run proves that they are cheap. */
#define MOST_RISE 1.3

gint64 tw_pace_count_affordable(const TwPace *pace, double seconds) {
  return pace->seconds_a_frame > 0 ? (gint64)MAX(seconds / pace->seconds_a_frame, 1) : 1;
}

void tw_pace_note(TwPace *pace, gint64 n_frames, double started) {
  double seconds = MAX(tw_clock_now() - started, 1e-6) / n_frames;
  pace->seconds_a_frame =
      pace->seconds_a_frame > 0 ? MIN(seconds, MOST_RISE * pace->seconds_a_frame) : seconds;
}
