#pragma once

#include "analysis/tw-lines.h"
#include "analysis/tw-sinusoid.h"

/* Overlapping frames weigh the middle of a selection evenly and fade its ends. An end frame makes
 * up the weight that is missing there: it starts at full weight on the outermost sample, the cut,
 * and fades inwards. */

typedef enum {
  TW_END_HEAD,
  TW_END_TAIL,
  TW_N_ENDS,
} TwEnd;

typedef struct {
  TwEnd end;
  TwSpan span;
  double *weights;     /* of power, from the cut inwards */
  double total_weight; /* their sum */
} TwEndFrame;

/* The share of the selection's weight that the origin's own frames carry. It is 0 if there is only
 * one, padded: the two end frames then cross over in the middle, and resolve tones better. */
double tw_end_frames_get_inner_share(const TwOrigin *origin);

gboolean tw_end_frame_init(TwEndFrame *frame, const TwOrigin *origin, TwEnd end, GError **error);
void tw_end_frame_clear(TwEndFrame *frame);

/* Drift and rumble lie too near DC to be lines. Returns the Hz of a wave that can stand for them,
 * or 0 if its fit would reach a line or the band. */
double tw_end_frame_find_drift(const TwEndFrame *frame, const TwBins *bins, const GArray *lines);

typedef struct {
  double energy;      /* the weighted sum of squares that was taken out */
  double first_power; /* at the cut; a full-scale sine gives 1 */
  double noise_share; /* how much of `energy` white noise of variance 1 would account for */
} TwEndLine;

/* The cut would smear a steady tone over the whole spectrum. So this takes DC, drift and the
 * `lines` out of the frame's `samples`, which run from the cut inwards, and says in `taken` what
 * each line held, and after those the drift. A line that does not reach the cut is left in, since
 * taking it out would make an edge. */
gboolean tw_end_frame_extract(const TwEndFrame *frame, double *samples, double sample_rate,
                              const GArray *lines, double drift_frequency, int most_terms,
                              TwEndLine *taken, GCancellable *cancellable, GError **error);
