#pragma once

#include "analysis/tw-settings.h"

/* How a result came about: all that is needed to label it, calibrate it and make it again. */
typedef struct {
  TwSettings settings;
  char *name, *path; /* of the audio; the path may be NULL */
  double sample_rate;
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

/* The window as it is applied, which differs from the settings' only where that would underflow. */
TwWindow tw_origin_get_window(const TwOrigin *origin);

static inline double tw_origin_get_bin_width(const TwOrigin *origin) {
  return origin->sample_rate / origin->settings.size;
}

/* Whether the bin is DC or Nyquist, which have no mirror image to share a tone with. */
static inline gboolean tw_origin_is_edge_bin(const TwOrigin *origin, size_t bin) {
  return bin == 0 || 2 * bin == origin->settings.size;
}

/* What turns |Y[bin]|² into a power on that scale. */
static inline double tw_origin_get_gain(const TwOrigin *origin, TwScale scale, size_t bin) {
  gboolean is_edge = tw_origin_is_edge_bin(origin, bin);
  if (scale == TW_SCALE_DBFS)
    return (is_edge ? 1 : 4) / (origin->sums.sum * origin->sums.sum);
  return (is_edge ? 2 : 4) / (origin->sample_rate * origin->sums.sum_of_squares);
}

/* Never below TW_SILENCE_DB. */
double tw_power_to_db(double power);
