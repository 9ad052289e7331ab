#pragma once

#include "compute/tw-window.h"

#define TW_SILENCE_DB (-300.0)

typedef enum {
  TW_SCALE_DBFS,    /* a full-scale sine reads 0 */
  TW_SCALE_DENSITY, /* the same, per hertz */
} TwScale;

extern const TwName tw_scale_names[];

/* How power becomes the level that a person reads, and in which unit. Plain data. */
typedef struct {
  TwScale scale;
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

/* For people: "dBFS" or "dBFS/Hz". */
char *tw_scaling_dup_unit(const TwScaling *scaling);

/* Never below TW_SILENCE_DB. */
double tw_power_to_db(double power);
