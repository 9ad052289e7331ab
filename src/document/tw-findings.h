#pragma once

#include "analysis/tw-curve.h"
#include "analysis/tw-distortion.h"
#include "document/tw-results.h"

/* The pipeline that the window and the command line share: from audio and settings to results. */

#define TW_LISTED_PEAKS 10

typedef struct {
  TwSource *source;
  TwSettings settings;
  TwSpectrum *reference; /* to hold the spectrum against; may be NULL */
  guint n_peaks;         /* of each trace */
  gboolean is_draft;     /* a few frames will do */
} TwQuery;

/* What is known so far. Each part is NULL until it has been worked out, and then never changes. */
typedef struct {
  TwSpectrum *spectrum;
  TwCurve *curve;
  TwCurve *reference; /* the query's, on the curve's scale */
  GArray *peaks;      /* of TwPeak */
  GArray *distortion; /* of TwDistortion */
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
