#pragma once

#include "analysis/tw-curve.h"
#include "analysis/tw-distortion.h"
#include "plot/tw-skyline.h"

/* What is pointed out on a curve that has been drawn. */
typedef struct {
  const TwCurve *curve;
  double gain_db;
  gboolean has_one_color;         /* and not one a trace */
  const GArray *peaks;            /* of TwPeak; may be NULL */
  const TwDistortion *distortion; /* for its harmonics; may be NULL */
} TwSpectrumLabels;

/* Every harmonic is marked. It and the strongest peaks are named where the skyline has room. */
void tw_spectrum_labels_draw(cairo_t *cr, const TwTheme *theme, const TwChart *chart,
                             TwSkyline *skyline, const TwSpectrumLabels *labels);
