#pragma once

#include "document/tw-analyser.h"

#include <gtk/gtk.h>

/* The tables of peaks, levels and distortion, one at a time. Only the one on show is measured. */
#define TW_TYPE_READINGS (tw_readings_get_type())
G_DECLARE_FINAL_TYPE(TwReadings, tw_readings, TW, READINGS, GtkBox)

/* Adds the actions "readings", whose state is "peaks", "levels" or "distortion", and "copy-table".
 */
TwReadings *tw_readings_new(TwAnalyser *analyser, GActionMap *actions);

/* TW_RESULT_PEAKS, TW_RESULT_LEVELS or TW_RESULT_DISTORTION. */
TwResults tw_readings_get_shown(TwReadings *self);
