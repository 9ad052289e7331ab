#pragma once

#include "analysis/tw-curve.h"

/* Sentences on what a spectrum's settings hide or make easy to misread, each with the way out.
 * `curve` may be NULL. */
void tw_advice_add(GPtrArray *sentences, const TwSpectrum *spectrum, const TwCurve *curve,
                   gboolean has_unresolved_peak);

/* That one of them, or NULL if the selection is no shorter than N. */
char *tw_advice_on_padding(const TwOrigin *origin);

/* Whether the frames miss so much that one whole frame is advised. */
gboolean tw_advice_wants_whole_frame(const TwSpectrum *spectrum);
