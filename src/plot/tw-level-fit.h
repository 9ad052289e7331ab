#pragma once

#include "analysis/tw-curve.h"
#include "plot/tw-axis.h"

/* A view may leave its lowest or highest level open, as NAN. The data then decide. */

/* The levels worth showing, in dB. Both are NAN if there are none. */
typedef struct {
  double low, high;
} TwLevelRange;

#define TW_NO_LEVELS ((TwLevelRange){.low = NAN, .high = NAN})

/* Widens `range` to hold a level. Silence is left out. */
void tw_level_range_add(TwLevelRange *range, double level);

/* Widens it to hold a curve, raised by `gain_db`, from its highest bin down to its floor. */
void tw_level_range_add_curve(TwLevelRange *range, const TwCurve *curve, double gain_db);

/* Gives the open ends of an axis from tw_level_axis() round values that hold `range`, with room
 * above it for labels. */
TwAxis tw_level_fit_axis(TwAxis axis, TwLevelRange range);

/* The same with no room to spare, for a scale of colours. */
TwAxis tw_level_fit_colours(TwAxis axis, TwLevelRange range);
