#pragma once

#include "learn/tw-lesson-signal.h"

/* The spectrum of a frame with and without a Kaiser window. A seam is where one repeat of the frame
 * meets the next. */

#define TW_LEAKAGE_MAX_SIZE 1024

enum {
  TW_LEAKAGE_STEPS_PER_BIN = 32
};

typedef struct {
  TwLessonSignal *signal; /* two frames long, to give the sample after the frame */
  double beta;
  double *window;
  double first_null, sidelobe_level; /* the window's, in bins and dB */

  /* In dB, from frequency 0 to the top bin. */
  size_t n_levels;
  double *levels, *unwindowed_levels;

  double seam;   /* the jump at a seam, after windowing */
  double leaked; /* the fraction of the energy outside the strongest bin */
} TwLeakageModel;

TwLeakageModel *tw_leakage_model_new(TwLessonSignal *signal, double beta, GCancellable *cancellable,
                                     GError **error);
void tw_leakage_model_free(TwLeakageModel *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwLeakageModel, tw_leakage_model_free)

/* The highest level within half a bin of a frequency, so that a null there does not mislead. */
double tw_leakage_model_get_level_near(const TwLeakageModel *model, double frequency);
