#pragma once

#include "analysis/tw-monitor.h"
#include "analysis/tw-origin.h"

/* One of IEC 61260-1's base-ten bands. */
typedef struct {
  double nominal, centre; /* Hz: as it is labelled, and exact */
  TwBand edges;
} TwOctaveBand;

/* The power in each band of 1/fraction octave. Counted, and never changed once returned. */
typedef struct {
  TwOrigin origin;
  int n_bands;
  TwOctaveBand *bands;
  double *db; /* trace after trace, on the settings' scaling; TW_SILENCE_DB where there is none */
  double *total_db; /* of each trace, over all the bands */
} TwBands;

TwBands *tw_bands_measure(TwSource *source, const TwSettings *settings, const TwMonitor *monitor,
                          GError **error);
TwBands *tw_bands_ref(TwBands *bands);
void tw_bands_unref(TwBands *bands);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwBands, tw_bands_unref)

static inline double tw_bands_get(const TwBands *bands, int trace, int band) {
  return bands->db[trace * bands->n_bands + band];
}
