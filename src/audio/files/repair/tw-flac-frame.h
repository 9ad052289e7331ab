#pragma once

#include "audio/files/tw-input.h"

/* What a FLAC frame's header says. It does not say where the frame ends, so frames are found by
 * searching for the next header. */
typedef struct {
  gint64 offset;
  gboolean counts_samples; /* `number` is that of the first sample, not of the frame */
  gint64 number;
  int samples; /* a channel; 0 if this is no frame */
  int sample_rate, channels, bits;
} TwFlacFrame;

/* The first header in [from, to) whose checksum is right, as one in some megabytes is by chance.
 * `like` gives the way of counting, and the rate and depth for a header that leaves them out. */
TwFlacFrame tw_flac_frame_find(TwInput *input, gint64 from, gint64 to, const TwFlacFrame *like);

/* Whether `next` has the number after `frame`'s. */
gboolean tw_flac_frame_follows(const TwFlacFrame *frame, const TwFlacFrame *next);

/* Whether the frame's checksum shows that it is undamaged and ends at `end`. */
gboolean tw_flac_frame_ends_at(TwInput *input, const TwFlacFrame *frame, gint64 end);
