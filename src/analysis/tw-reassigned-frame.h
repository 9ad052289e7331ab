#pragma once

#include "analysis/tw-origin.h"
#include "compute/tw-plan.h"

/* Reassignment of one frame. It takes three real transforms: through the window, through its slope,
 * and through the window times the time from its centre. Two real transforms fit into a complex
 * one, so a pair of frames takes three of those. */

#define TW_TRANSFORMS_PER_PAIR 3

typedef struct {
  size_t size, length;
  gint64 hop;
  int reach; /* how many frames away a bin can land */
  float *window, *slope, *ramp;
  /* A tone's power is own_share × its highest bin's + neighbour_share × the next highest's. */
  float own_share, neighbour_share;
  float tone_width; /* a bin that lands this close to a neighbour, in bins, is part of a tone */
  float edge_gain;  /* of DC and Nyquist, which have no mirror image, over that of other bins */
  gboolean has_avx2;
} TwReassigner;

TwReassigner *tw_reassigner_new(const TwOrigin *origin, gint64 hop, GError **error);
void tw_reassigner_free(TwReassigner *reassigner);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwReassigner, tw_reassigner_free)

/* Fills the input of a pair's transforms, with the samples multiplied by `gain`. */
void tw_reassigner_pack(const TwReassigner *reassigner, const float *first, const float *second,
                        float gain, TwComplex *points);

/* Where the bins of one frame belong. Each array has a value a bin. */
typedef struct {
  float *shift; /* in bins, from its own */
  float *width; /* in bins, from 0 for a tone to 1 for a click */
  float *power; /* |Y|²; a tone's is made up for what it loses between two bins */
  int *bin;     /* the nearest to where it lands */
  int *frame;   /* the same, counted from `reach` frames before its own */

  float *delay, *bin_power, *parts, *memory; /* for the work */
} TwPlaces;

gboolean tw_places_init(TwPlaces *places, size_t size, GError **error);
void tw_places_clear(TwPlaces *places);

/* From the output of a pair's transforms: call it for the first frame, and then for the second.
 * `lateness` is how far the frame lies off the grid, in samples. */
void tw_reassigner_place(const TwReassigner *reassigner, const TwComplex *transforms,
                         gboolean is_second, float lateness, TwPlaces *places);
