#pragma once

#include "document/tw-findings.h"

/* Finds the peaks of the frequencies in view, in a worker of its own, so that a zoom never disturbs
 * the work on the spectrum. */
typedef struct TwVisiblePeaks TwVisiblePeaks;

/* `on_changed` is called with `owner` whenever the list may be another. */
TwVisiblePeaks *tw_visible_peaks_new(void (*on_changed)(gpointer owner), gpointer owner);
void tw_visible_peaks_free(TwVisiblePeaks *self);

/* What is searched: the part of the settings' band that is in view. */
TwBand tw_visible_peaks_get_band(const TwSettings *settings, double sample_rate);

/* `source` is the findings' audio, for a second look at the low end; it may be NULL. */
void tw_visible_peaks_update(TwVisiblePeaks *self, TwSource *source, const TwFindings *findings,
                             const TwSettings *settings);

/* The TwPeaks last found, or else those of the findings last given. */
GArray *tw_visible_peaks_get(const TwVisiblePeaks *self, const TwFindings *findings);

gboolean tw_visible_peaks_is_busy(const TwVisiblePeaks *self);
void tw_visible_peaks_cancel(TwVisiblePeaks *self);

/* Drops the list and any work on it without a call, for when the findings have gone. */
void tw_visible_peaks_forget(TwVisiblePeaks *self);
