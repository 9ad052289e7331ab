#pragma once

#include "compute/tw-window.h"

#define TW_LOBES_STEPS_PER_BIN 32

/* Longer windows differ from one of this length by less than the window or a peak table shows. */
#define TW_LOBES_QUICK_LENGTH 1024

/* What a window does to a tone: the size of its transform, from the centre out over the main lobe
 * and the near sidelobes. Distances are in bins of a transform as long as the window. */
typedef struct {
  TwWindow window;
  size_t length;
  double sidelobe_db;     /* the highest; TW_SILENCE_DB if there is none above that */
  double first_null_bins; /* half the main lobe's width */
  double noise_bandwidth_bins;
  double scalloping_db; /* the loss halfway between two bins */

  double edge; /* the first coefficient over the mean one; it sets the farthest sidelobes */
  size_t n_steps;
  double *gains;    /* amplitude, 1 at the centre, TW_LOBES_STEPS_PER_BIN to a bin */
  double *envelope; /* the largest gain from each step outwards */
} TwLobes;

/* Takes about a microsecond for each sample of the length, so it belongs in a worker. */
TwLobes *tw_lobes_new(const TwWindow *window, size_t length);
void tw_lobes_free(TwLobes *lobes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwLobes, tw_lobes_free)

double tw_lobes_get_gain(const TwLobes *lobes, double bins);

/* A bound on the gain at this distance and beyond, extrapolated past the computed steps, for such a
 * window of any `length`. */
double tw_lobes_get_leakage(const TwLobes *lobes, double bins, size_t length);

/* The Kaiser beta whose highest sidelobe is at this level, which lies between these two. */
#define TW_HIGHEST_SIDELOBE_DB (-13.3)
#define TW_LOWEST_SIDELOBE_DB (-250.0)
double tw_lobes_find_beta(double sidelobe_db, size_t length);
