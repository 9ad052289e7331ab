#pragma once

#include "analysis/tw-monitor.h"
#include "analysis/tw-origin.h"
#include "analysis/tw-signal-pair.h"

#include <complex.h>

/* One bin's sums over frames, of reference X and measured Y. */
typedef struct {
  double xx, yy;
  double complex xy; /* conj(X)·Y */
  double outer_xx;   /* the part of xx that the first and last frames gave */
} TwCrossBin;

/* The sums over the frames of `origin`, which is of the measured signal, with the reference read
 * `delay` samples earlier. Notes the frames, the device and the warnings in the origin. */
TwCrossBin *tw_cross_spectrum_compute(const TwSignalPair *pair, TwOrigin *origin, gint64 delay,
                                      const TwMonitor *monitor, GError **error);
