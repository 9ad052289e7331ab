#pragma once

#include "document/live/tw-running-spectrum.h"
#include "document/tw-analyser.h"

/* How the analyser follows a live document. Its results are then of the newest audio. */

/* Each of these starts the average and the held peaks afresh. */
void tw_analyser_set_averaging(TwAnalyser *self, TwAveraging averaging);
void tw_analyser_restart_averaging(TwAnalyser *self);

void tw_analyser_set_holds_peaks(TwAnalyser *self, gboolean holds_peaks);

/* For while nobody looks. It catches up afterwards. */
void tw_analyser_set_resting(TwAnalyser *self, gboolean is_resting);

/* Whether pictures follow each other so closely that a plot need not be drawn between them, which
 * would only hold the next one up. */
gboolean tw_analyser_is_rolling(TwAnalyser *self);

/* Whether frames were lately left out, because the algorithm is too slow for them all. */
gboolean tw_analyser_is_skipping(TwAnalyser *self);

/* The source that the results on show were worked out from; NULL if they are not live. */
TwSource *tw_analyser_get_live_source(TwAnalyser *self);
