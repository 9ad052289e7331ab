#pragma once

#include "analysis/tw-bands.h"
#include "analysis/tw-curve.h"
#include "analysis/tw-distortion.h"
#include "analysis/tw-levels.h"
#include "analysis/tw-peaks.h"
#include "analysis/tw-response.h"
#include "document/tw-results.h"

/* The pipeline that the window and the command line share: from audio and settings to results. */

#define TW_LISTED_PEAKS 10

typedef struct {
  TwSource *source;
  TwSettings settings;
  TwSpectrum *reference; /* to hold the spectrum against; may be NULL */
  guint n_peaks;         /* of each trace */
  gboolean is_draft;     /* a few frames will do */
  TwSource *stimulus;    /* the reference of a response; NULL for the source's first channel */
  gboolean is_full_band; /* distortion runs from DC to Nyquist unless the settings say otherwise */
} TwQuery;

/* What is known so far. Each part is NULL until it has been worked out, and then never changes. */
typedef struct {
  TwSpectrum *spectrum;
  TwCurve *curve;
  TwCurve *reference;           /* the query's, on the curve's scale */
  TwCurve *held;                /* live: the highest that each bin has been */
  GArray *peaks;                /* of TwPeak */
  gboolean has_unresolved_peak; /* too near DC to be listed */
  TwLevels *levels;
  TwBands *bands;
  TwDistortion *distortion;
  TwResponse *response;
} TwFindings;

TwFindings *tw_findings_new(void);
TwFindings *tw_findings_copy(const TwFindings *findings); /* shares the parts */
void tw_findings_free(TwFindings *findings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwFindings, tw_findings_free)

/* Works out the wanted parts that are missing, and those that they rest on. */
gboolean tw_findings_complete(TwFindings *findings, const TwQuery *query, TwResults wanted,
                              const TwMonitor *monitor, GError **error);

/* Drops those parts, and the ones that rest on them. */
void tw_findings_forget(TwFindings *findings, TwResults stale);

/* Every part's warnings, each once, and then the advice on what the spectrum cannot show. */
GStrv tw_findings_dup_warnings(const TwFindings *findings);
