#pragma once

#include "learn/tw-synthesis.h"

/* Lesson 4: a wave, a few samples of it, and the slowest wave that has the same samples. */

#define TW_ALIASING_MAX_SIZE 256

enum {
  TW_ALIASING_STEPS = 1024
};

typedef struct {
  double frequency;
  double alias; /* within half the sample rate of 0; below 0 the phasor seems to turn backwards */
  double complex coefficient;
} TwPartial;

typedef struct {
  TwPartial *partials; /* strongest first */
  size_t n_partials;
  int rate; /* samples a frame */
  double wave[TW_ALIASING_STEPS + 1], alias_wave[TW_ALIASING_STEPS + 1];
  double peak;
  double aliased; /* the share of the energy above half the sample rate */
} TwAliasing;

TwAliasing *tw_aliasing_new_for_tone(double frequency, int rate);

/* The frame's components stand for the wave before it was sampled. */
TwAliasing *tw_aliasing_new(const TwLessonSignal *signal, int rate, GCancellable *cancellable,
                            GError **error);
void tw_aliasing_free(TwAliasing *aliasing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwAliasing, tw_aliasing_free)

/* The true wave at sample n. */
double tw_aliasing_get_sample(const TwAliasing *aliasing, int n);

/* Where a frequency appears, between −rate/2 and rate/2. */
double tw_aliasing_fold(double frequency, int rate);
