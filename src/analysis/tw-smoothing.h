#pragma once

#include "base/tw-names.h"

typedef enum {
  TW_SMOOTHING_NONE,
  TW_SMOOTHING_THIRD,
  TW_SMOOTHING_SIXTH,
  TW_SMOOTHING_TWELFTH,
} TwSmoothing;

extern const TwName tw_smoothing_names[];

/* Gives each bin the mean of the bins within half that fraction of an octave on each side. */
gboolean tw_smooth(double *values, size_t n_bins, TwSmoothing smoothing, GError **error);
