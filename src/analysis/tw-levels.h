#pragma once

#include "analysis/tw-monitor.h"
#include "analysis/tw-origin.h"

/* Each figure is NAN where it does not exist, and the origin's warnings then say why. */
typedef struct {
  double rms_db, a_db, c_db; /* in the band, without DC, calibrated */
  double peak_dbfs, true_peak_dbtp;
  double dc;        /* the mean sample; full scale is 1 */
  gint64 clipped;   /* samples in runs of three or more at full scale */
  double bandwidth; /* Hz: the top of a steep shelf; NAN, without a warning, if there is none */
} TwTraceLevels;

/* Counted, and never changed once returned. */
typedef struct {
  TwOrigin origin;
  TwBand band;
  double loudness_lufs, range_lu; /* of the traces together, never calibrated or band-limited */
  TwTraceLevels *traces;
} TwLevels;

TwLevels *tw_levels_measure(TwSource *source, const TwSettings *settings, const TwMonitor *monitor,
                            GError **error);
TwLevels *tw_levels_ref(TwLevels *levels);
void tw_levels_unref(TwLevels *levels);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwLevels, tw_levels_unref)

/* The gain in dB that brings `levels` to the target's loudness. Where one has no loudness it goes
 * by their RMS levels, and it is 0 for silence. */
double tw_levels_match(const TwLevels *target, const TwLevels *levels);
