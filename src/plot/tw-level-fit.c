#include "plot/tw-level-fit.h"

#include <math.h>

/* In dB. */
#define HEADROOM 4.0
#define NARROWEST_AXIS 30.0
#define NARROWEST_COLOURS 60.0 /* or a recording of noise would lie at the dark end */
#define WIDEST 180.0           /* float32 has only rounding errors below this */

enum {
  FLOOR_PARTS = 64
};

void tw_level_range_add(TwLevelRange *range, double level) {
  if (level > TW_SILENCE_DB) {
    range->low = fmin(range->low, level);
    range->high = fmax(range->high, level);
  }
}

/* The floor is the lowest of the highest bins in each part of the curve, so that a narrow notch
 * does not stretch the axis. */
void tw_level_range_add_curve(TwLevelRange *range, const TwCurve *curve, double gain_db) {
  const TwOrigin *origin = &curve->spectrum->origin;
  double width = (origin->sample_rate / 2 + tw_origin_get_bin_width(origin) / 2) / FLOOR_PARTS;
  for (int trace = 0; trace < origin->n_traces; trace++)
    for (int part = 0; part < FLOOR_PARTS; part++) {
      gssize bin = tw_curve_find_highest(curve, trace, part * width, (part + 1) * width);
      if (bin >= 0 && tw_curve_get(curve, trace, bin) > TW_SILENCE_DB)
        tw_level_range_add(range, tw_curve_get(curve, trace, bin) + gain_db);
    }
}

static TwAxis fit(TwAxis axis, TwLevelRange range, double margin, double step, double narrowest) {
  if (isnan(range.high))
    range = (TwLevelRange){.low = tw_default_settings.view.min_level + margin,
                           .high = tw_default_settings.view.max_level - margin};
  if (isnan(axis.max))
    axis.max = fmax(step * ceil((range.high + margin) / step) + 0.0, axis.min + narrowest);
  if (isnan(axis.min))
    axis.min =
        CLAMP(step * floor((range.low - margin) / step), axis.max - WIDEST, axis.max - narrowest);
  return axis;
}

TwAxis tw_level_fit_axis(TwAxis axis, TwLevelRange range) {
  return fit(axis, range, HEADROOM, 10, NARROWEST_AXIS);
}

TwAxis tw_level_fit_colours(TwAxis axis, TwLevelRange range) {
  return fit(axis, range, 0, 5, NARROWEST_COLOURS);
}
