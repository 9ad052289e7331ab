#pragma once

#include "analysis/tw-microphone.h"

/* Reads a maker's calibration file: lines of Hz, dB and perhaps phase. Fails with TW_ERROR_FILE,
 * naming the line. */
const TwMicrophone *tw_microphone_load(const char *path, GError **error);
