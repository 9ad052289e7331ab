#pragma once

#include "analysis/tw-peaks.h"

/* Of one trace's strongest tone, each as a ratio to that tone's power. */
typedef struct {
  int trace;
  double frequency;
  double thd_db;   /* every harmonic below Nyquist that stands out of the noise */
  double thd_n_db; /* everything but the tone and DC */
  double snr_db;   /* the tone over everything but itself, its harmonics and DC */
} TwDistortion;

/* A TwDistortion for each trace that has a peak with enough cycles in the selection. The leakage of
 * an everyday window would pass for noise, so this reads the selection again, through a window and
 * an N of its own. */
GArray *tw_distortion_measure(TwSource *source, const TwSpectrum *spectrum, const GArray *peaks,
                              const TwMonitor *monitor, GError **error);
