#pragma once

#include "analysis/tw-monitor.h"
#include "analysis/tw-origin.h"

/* The transfer function H1 from a reference to a measured signal, a value a bin, with the delay
 * taken out of the phase. Counted, and never changed once returned. */
typedef struct {
  TwOrigin origin; /* of the measured signal, over the part that has a reference */
  char *reference_name, *reference_path;
  int reference_channel;
  double delay; /* seconds; NAN if none was found, and then none was removed */
  size_t n_bins;
  double *gain_db, *phase_deg; /* NAN where a signal has no power at all */
  double *coherence;           /* see tw-coherence.h */
} TwResponse;

/* From channel 1 of `source` to channel 2 or, if there is a `reference`, from that to `source`. The
 * channel setting names another measured channel. */
TwResponse *tw_response_measure(TwSource *source, TwSource *reference, const TwSettings *settings,
                                const TwMonitor *monitor, GError **error);
TwResponse *tw_response_ref(TwResponse *response);
void tw_response_unref(TwResponse *response);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwResponse, tw_response_unref)
