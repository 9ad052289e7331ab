#pragma once

#include "analysis/tw-microphone.h"
#include "compute/tw-window.h"

#define TW_SILENCE_DB (-300.0)

typedef enum {
  TW_SCALE_DBFS,    /* a full-scale sine reads 0 */
  TW_SCALE_DENSITY, /* the same, per hertz */
} TwScale;

typedef enum {
  TW_WEIGHTING_Z,
  TW_WEIGHTING_A,
  TW_WEIGHTING_C,
} TwWeighting;

extern const TwName tw_scale_names[], tw_weighting_names[];

/* How power becomes the level that a person reads, and in which unit. Plain data. */
typedef struct {
  TwScale scale;
  TwWeighting weighting;
  gboolean is_calibrated;
  double calibration_db;          /* what a full-scale sine stands for; 0 unless calibrated */
  char unit[48];                  /* of calibrated levels: the user's text, perhaps empty */
  const TwMicrophone *microphone; /* or NULL */
} TwScaling;

extern const TwScaling tw_plain_dbfs;

/* What turns a bin's |Y|² into a power on that scale. `has_mirror` is FALSE at DC and Nyquist,
 * where no negative frequency takes half of a tone. */
static inline double tw_scale_get_gain(TwScale scale, TwWindowSums window, double sample_rate,
                                       gboolean has_mirror) {
  if (scale == TW_SCALE_DBFS)
    return (has_mirror ? 4 : 1) / (window.sum * window.sum);
  return (has_mirror ? 4 : 2) / (sample_rate * window.sum_of_squares);
}

/* The factor in power that calibration, microphone and weighting make together. */
double tw_scaling_get_gain(const TwScaling *scaling, double frequency);

static inline TwScaling tw_scaling_with_weighting(TwScaling scaling, TwWeighting weighting) {
  scaling.weighting = weighting;
  return scaling;
}

/* Calibration, unit and microphone; scale and weighting stay. */
void tw_scaling_copy_calibration(TwScaling *to, const TwScaling *from);

/* Of a plain RMS level: "dBFS", or the calibration's. */
const char *tw_scaling_get_rms_unit(const TwScaling *scaling);

/* For people, with scale and weighting: "dBFS/Hz", "dB SPL (A)". */
char *tw_scaling_dup_unit(const TwScaling *scaling);

/* For people: the calibration and the microphone's file, or NULL if neither applies. */
char *tw_scaling_describe_calibration(const TwScaling *scaling);

/* Never below TW_SILENCE_DB. */
double tw_power_to_db(double power);

/* NAN, which stands for no reading, where tw_power_to_db() would give silence. */
double tw_power_to_reading(double power);
