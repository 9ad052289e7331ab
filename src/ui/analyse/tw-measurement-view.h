#pragma once

#include "ui/analyse/tw-plot-view.h"

/* The bands or the response, with a cursor. It is blank until there is a result. */
#define TW_TYPE_MEASUREMENT_VIEW (tw_measurement_view_get_type())
G_DECLARE_FINAL_TYPE(TwMeasurementView, tw_measurement_view, TW, MEASUREMENT_VIEW, TwPlotView)

/* `which` is TW_RESULT_BANDS or TW_RESULT_RESPONSE. It is measured only while the view is on show.
 */
void tw_measurement_view_set_analyser(TwMeasurementView *self, TwAnalyser *analyser,
                                      TwResults which);
