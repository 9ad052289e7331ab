#pragma once

#include "analysis/tw-settings.h"

/* How a result came about: all that is needed to label it, calibrate it and make it again. */
typedef struct {
  TwSettings settings;
  char *name, *path;          /* of the audio; the path may be NULL */
  TwOpenOptions open_options; /* those that it needs to be opened in the same way again */
  double sample_rate;
  gint64 seek_frames; /* as in TwSourceInfo */
  int n_traces;
  TwSpan span;
  size_t window_length; /* N, or the span's length if that is less */
  TwWindowSums sums;
  gint64 n_frames;
  gboolean is_draft; /* only some of the frames went into it */
  const TwDevice *device;
  GStrv warnings;
} TwOrigin;

/* Checks the settings against the audio. Clear the origin whatever the outcome. */
gboolean tw_origin_init(TwOrigin *origin, TwSource *source, const TwSettings *settings,
                        GError **error);
void tw_origin_copy(TwOrigin *copy, const TwOrigin *origin);
void tw_origin_clear(TwOrigin *origin);

/* Starts the warnings afresh, with what is known of the audio by now. */
void tw_origin_reset_warnings(TwOrigin *origin, TwSource *source);
void tw_origin_add_warning(TwOrigin *origin, const char *format, ...) G_GNUC_PRINTF(2, 3);

void tw_origin_warn_of_silence(TwOrigin *origin, int trace);

/* Which of a reference's traces another result's trace is held against: the same channel if it has
 * that, or else its first. */
int tw_origin_match_trace(const TwOrigin *reference, const TwOrigin *origin, int trace);

/* The window as it is applied, which differs from the settings' only where that would underflow. */
TwWindow tw_origin_get_window(const TwOrigin *origin);

static inline double tw_origin_get_bin_width(const TwOrigin *origin) {
  return origin->sample_rate / origin->settings.size;
}

/* The window's, in bins of the transform. */
static inline double tw_origin_get_noise_bandwidth(const TwOrigin *origin) {
  return origin->settings.size * origin->sums.sum_of_squares /
         (origin->sums.sum * origin->sums.sum);
}

/* About how many frames without overlap would average noise as well as the origin's do. */
double tw_origin_count_independent_frames(const TwOrigin *origin);

/* Whether the bin is DC or Nyquist, which have no mirror image to share a tone with. */
static inline gboolean tw_origin_is_edge_bin(const TwOrigin *origin, size_t bin) {
  return bin == 0 || 2 * bin == origin->settings.size;
}

/* What turns |Y[bin]|² into a power on that scaling. */
double tw_origin_get_gain(const TwOrigin *origin, const TwScaling *scaling, size_t bin);
