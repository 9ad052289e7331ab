#pragma once

#include "learn/tw-lesson-signal.h"

/* A phasor, coefficient · exp(2πi · frequency · t), with t from 0 to 1 over the frame. For a real
 * signal it stands for bins k and N − k together, and the wave is its real part. */
typedef struct {
  int frequency;
  double complex coefficient;
} TwComponent;

static inline size_t tw_components_count(const TwLessonSignal *signal) {
  return tw_lesson_signal_top_bin(signal) + 1;
}

/* All of the frame's components, strongest first. */
TwComponent *tw_components_find(const TwLessonSignal *signal, GCancellable *cancellable,
                                GError **error);

static inline double complex tw_component_at(const TwComponent *component, double time) {
  return component->coefficient * tw_turn(component->frequency * time);
}

/* The sum of `count` components at `length` points of the frame, by an inverse transform. */
float complex *tw_components_sum(const TwComponent *components, size_t count, size_t length,
                                 GCancellable *cancellable, GError **error);
