#pragma once

#include "analysis/tw-curve.h"
#include "analysis/tw-distortion.h"
#include "analysis/tw-spectrogram.h"

/* Results as the content of data files. */

/* With a reference, which may be NULL, they also hold it and the difference at each bin. */
GBytes *tw_report_spectrum_csv(const TwCurve *curve, const TwCurve *reference, GError **error);
GBytes *tw_report_spectrum_json(const TwCurve *curve, const TwCurve *reference, GError **error);

/* The first `count` peaks. `distortion` may be NULL. */
GBytes *tw_report_peaks_json(const TwOrigin *origin, const GArray *peaks, guint count,
                             const GArray *distortion);

GBytes *tw_report_spectrogram_npy(const TwSpectrogram *spectrogram, GError **error);
