#pragma once

#include "learn/tw-lesson-signal.h"

/* Lesson 4: two ways to a longer transform. Frequencies are in cycles of the short frame. */

#define TW_RESOLUTION_MAX_SIZE 1024

enum {
  TW_RESOLUTION_MAX_STRETCH = 8,
  TW_RESOLUTION_STEPS_PER_BIN = 64,
  TW_RESOLUTION_MAX_SPAN = 6,
};

typedef struct {
  size_t n_samples; /* taken from the signal; the rest are zeros */
  double *bins;     /* amplitudes, as many as the transform is long */
  double curve[TW_RESOLUTION_MAX_SPAN * TW_RESOLUTION_STEPS_PER_BIN + 1];
  int n_peaks; /* on the curve, of more than half its height */
} TwStretchedFrame;

typedef struct {
  TwLessonSignal *signal; /* TW_RESOLUTION_MAX_STRETCH frames long */
  size_t length;          /* of both transforms */
  size_t first_bin, span; /* the stretch of spectrum round the short frame's strongest bin */
  TwStretchedFrame padded, longer;
  double peak;
} TwResolution;

TwResolution *tw_resolution_new(TwLessonSignal *signal, double stretch, GCancellable *cancellable,
                                GError **error);
void tw_resolution_free(TwResolution *resolution);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwResolution, tw_resolution_free)
