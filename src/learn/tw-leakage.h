#pragma once

#include "learn/tw-lesson-signal.h"

/* Lesson 3: what the ends of a frame do to its spectrum, bare and under a Kaiser window. */

#define TW_LEAKAGE_MAX_SIZE 1024

enum {
  TW_LEAKAGE_STEPS_PER_BIN = 32
};

typedef struct {
  TwLessonSignal *signal; /* two frames long, to show how it really goes on */
  double beta;
  double *window;
  double first_null, sidelobe_level; /* the window's, in bins and dB */

  /* In dB, from frequency 0 to the top bin. */
  size_t n_levels;
  double *levels, *bare_levels;

  double seam;   /* how far the repeat starts from where the windowed frame was heading */
  double leaked; /* the share of the energy outside the strongest bin */
} TwLeakage;

TwLeakage *tw_leakage_new(TwLessonSignal *signal, double beta, GCancellable *cancellable,
                          GError **error);
void tw_leakage_free(TwLeakage *leakage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwLeakage, tw_leakage_free)

/* The highest level within half a bin of a frequency, so that a null there does not mislead. */
double tw_leakage_get_level_near(const TwLeakage *leakage, double frequency);
