#pragma once

#include "analysis/tw-curve.h"
#include "analysis/tw-distortion.h"

#define TW_LISTED_PEAKS 10

/* Everything that the window shows about one spectrum. */
typedef struct {
  TwCurve *curve;
  TwCurve *reference; /* on the same scale; NULL if none is pinned */
  GArray *peaks;      /* of TwPeak */
  GArray *distortion; /* of TwDistortion; NULL until it has been measured */
} TwFindings;

/* The copy shares the parts, which never change. */
TwFindings *tw_findings_copy(const TwFindings *findings);
void tw_findings_free(TwFindings *findings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwFindings, tw_findings_free)
