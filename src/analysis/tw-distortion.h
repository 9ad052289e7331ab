#pragma once

#include "analysis/tw-monitor.h"
#include "analysis/tw-origin.h"
#include "analysis/tw-tone-reading.h"

/* The distortion and noise of each trace's test tone. Counted, and never changed once returned. */
typedef struct {
  TwOrigin origin;
  TwBand band;
  TwToneReading *traces;
} TwDistortion;

/* In the settings' band, whose open ends are those of `usual`. The leakage of an everyday window
 * would pass for noise, so this reads the selection through a window and an N of its own. */
TwDistortion *tw_distortion_measure(TwSource *source, const TwSettings *settings, TwBand usual,
                                    const TwMonitor *monitor, GError **error);
TwDistortion *tw_distortion_ref(TwDistortion *distortion);
void tw_distortion_unref(TwDistortion *distortion);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwDistortion, tw_distortion_unref)
