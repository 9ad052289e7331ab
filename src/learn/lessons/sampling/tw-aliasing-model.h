#pragma once

#include "learn/tw-components.h"

/* A wave, a few samples of it, and the slowest wave that has the same samples. */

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
  double aliased; /* the fraction of the energy above half the sample rate */
} TwAliasingModel;

TwAliasingModel *tw_aliasing_model_new_for_tone(double frequency, double degrees, int rate);

/* Treats the sum of the frame's components as the continuous wave, and samples that. */
TwAliasingModel *tw_aliasing_model_new(const TwLessonSignal *signal, int rate,
                                       GCancellable *cancellable, GError **error);
void tw_aliasing_model_free(TwAliasingModel *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwAliasingModel, tw_aliasing_model_free)

/* The true wave at sample n. */
double tw_aliasing_model_get_sample(const TwAliasingModel *model, int n);
