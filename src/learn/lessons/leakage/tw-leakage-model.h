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

  double seam;       /* the jump at a seam, after windowing */
  gboolean has_kink; /* the ends meet, but at different slopes */
  double leaked;     /* the fraction of the energy outside the main lobe of the strongest peak */

  /* In dB, from tw_leakage_model_measure_tones(). */
  double weak_reading; /* the spectrum at the weak tone's own frequency */
  double weak_leakage; /* the most that the strong tone alone gives within half a bin of there */
} TwLeakageModel;

TwLeakageModel *tw_leakage_model_new(TwLessonSignal *signal, double beta, GCancellable *cancellable,
                                     GError **error);
void tw_leakage_model_free(TwLeakageModel *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwLeakageModel, tw_leakage_model_free)

/* For a signal whose first wave is a strong tone and whose second is a weak one. */
void tw_leakage_model_measure_tones(TwLeakageModel *model);

gboolean tw_leakage_model_is_weak_tone_clear(const TwLeakageModel *model);
