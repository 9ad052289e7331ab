#pragma once

#include "document/live/tw-pace.h"
#include "document/tw-findings.h"

typedef enum {
  TW_AVERAGING_FAST, /* a sound level meter's time constants: 125 ms and 1 s */
  TW_AVERAGING_SLOW,
  TW_AVERAGING_ENDLESS,
} TwAveraging;

/* The average and the maximum of the frames of audio that grows. Start from all zeros. */
typedef struct {
  gint64 end;      /* of the newest frame, in the take */
  gint64 averaged; /* how much audio has gone into it */
  TwSpectrum *mean, *highest;
  TwPace pace;
  gboolean has_skipped; /* in the last step */
} TwRunningSpectrum;

/* Needed whenever the settings make the spectrum stale. The next step starts afresh. */
void tw_running_spectrum_restart(TwRunningSpectrum *self);

/* Takes in the frames that are new in the query's source, as many as there is time for. The last
 * ends on the newest sample. The findings have spectrum, curves and peaks. */
TwFindings *tw_running_spectrum_step(TwRunningSpectrum *self, const TwQuery *query,
                                     TwAveraging averaging, gboolean holds_peaks,
                                     const TwMonitor *monitor, GError **error);
