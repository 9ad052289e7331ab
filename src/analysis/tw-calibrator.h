#pragma once

#include "analysis/tw-monitor.h"
#include "analysis/tw-settings.h"

#define TW_CALIBRATOR_LEVEL_DB 94.0
#define TW_CALIBRATOR_UNIT "dB SPL"

/* Calibrates the settings so that the steady tone in `recording` reads `level_db`, with their
 * microphone and no weighting. It takes their channel if the recording has it, and else its loudest
 * tone. Fails with TW_ERROR_AUDIO if there is no such tone. */
gboolean tw_calibrator_apply(TwSettings *settings, TwSource *recording, double level_db,
                             const TwMonitor *monitor, GError **error);
