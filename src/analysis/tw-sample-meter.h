#pragma once

#include "audio/tw-source.h"

#define TW_TRUE_PEAK_PHASES 4
#define TW_TRUE_PEAK_TAPS 24

/* What one trace's samples tell, fed in order: mean, variance, peaks and clipping. */
typedef struct {
  float peak, true_peak;
  gint64 n_clipped;

  gint64 count;
  double first, sum, sum_of_squares; /* sums of the differences from the first sample */
  float full_scale;
  gint64 run; /* samples at full scale up to the last one; negative at the negative end */
  float taps[TW_TRUE_PEAK_PHASES - 1][TW_TRUE_PEAK_TAPS];
  float most_overshoot; /* the largest factor by which interpolation can exceed the samples */
  float history[TW_TRUE_PEAK_TAPS - 1];
} TwSampleMeter;

void tw_sample_meter_init(TwSampleMeter *meter, const TwSourceInfo *info);
void tw_sample_meter_add(TwSampleMeter *meter, const float *samples, size_t count);

double tw_sample_meter_get_mean(const TwSampleMeter *meter);
double tw_sample_meter_get_variance(const TwSampleMeter *meter);
