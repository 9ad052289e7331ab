#pragma once

#include "analysis/tw-origin.h"
#include "compute/tw-plan.h"

/* Reassignment of one frame. It takes three real transforms: through the window, through its slope,
 * and through the window times the time from its centre. Two real transforms fit into a complex
 * one, so a pair of frames takes three of those. */

#define TW_TRANSFORMS_PER_PAIR 3

typedef struct {
  size_t size, length;
  float *window, *slope, *ramp;
  /* A tone's power is own_share × its highest bin's + neighbour_share × the next highest's. */
  float own_share, neighbour_share;
} TwReassigner;

TwReassigner *tw_reassigner_new(const TwOrigin *origin, GError **error);
void tw_reassigner_free(TwReassigner *reassigner);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwReassigner, tw_reassigner_free)

/* Fills the input of a pair's transforms, with the samples multiplied by `gain`. */
void tw_reassigner_pack(const TwReassigner *reassigner, const float *first, const float *second,
                        float gain, TwComplex *points);

/* Where the bins of one frame belong. Each array has a value a bin. */
typedef struct {
  float *shift; /* in bins, from its own */
  float *delay; /* in samples, from the frame's centre */
  float *power; /* |Y|², made up for what a tone loses between two bins */
  float *width; /* in bins, from 0 for a tone to 1 for a click */

  float *bin_powers, *memory; /* for the work */
  TwComplex *mirrors;
} TwPlaces;

gboolean tw_places_init(TwPlaces *places, size_t size, GError **error);
void tw_places_clear(TwPlaces *places);

/* From the output of a pair's transforms: call it for the first frame, and then for the second. */
void tw_reassigner_place(const TwReassigner *reassigner, const TwComplex *transforms,
                         gboolean is_second, TwPlaces *places);
