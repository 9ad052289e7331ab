#pragma once

#include "learn/tw-lesson-signal.h"

/* Two ways to a longer transform: zero padding and more samples. Frequencies are in cycles of the
 * short frame. */

#define TW_RESOLUTION_MAX_SIZE 1024

enum {
  TW_RESOLUTION_MAX_FRAMES = 8,
  TW_RESOLUTION_STEPS_PER_BIN = 64,
  TW_RESOLUTION_MAX_SPAN = 6,
};

typedef struct {
  size_t n_samples; /* taken from the signal; the rest are zeros */
  double *bins;     /* amplitudes, as many as the transform is long */
  double curve[TW_RESOLUTION_MAX_SPAN * TW_RESOLUTION_STEPS_PER_BIN + 1];
  int n_peaks; /* on the curve, of more than half its height */
} TwExtendedFrame;

typedef struct {
  TwLessonSignal *signal; /* TW_RESOLUTION_MAX_FRAMES frames long */
  size_t length;          /* of both transforms */
  size_t first_bin, span; /* the bins shown, round the strongest one */
  TwExtendedFrame padded, longer;
  double peak;
} TwResolutionModel;

TwResolutionModel *tw_resolution_model_new(TwLessonSignal *signal, double n_frames,
                                           GCancellable *cancellable, GError **error);
void tw_resolution_model_free(TwResolutionModel *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwResolutionModel, tw_resolution_model_free)
