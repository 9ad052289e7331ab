#pragma once

#include "learn/tw-lesson-signal.h"

/* Lesson 2: a frame built back from its strongest components. */

#define TW_SYNTHESIS_MAX_SIZE 4096
#define TW_SYNTHESIS_MAX_EDITS 128
#define TW_SYNTHESIS_ALL G_MAXSIZE

/* A phasor, coefficient · exp(2πi · frequency · t), with t from 0 to 1 over the frame. For a real
 * signal it stands for bins k and N − k together, and the wave is its real part. */
typedef struct {
  int frequency;
  double complex coefficient;
} TwComponent;

/* Coefficients that the student has changed. */
typedef struct {
  size_t count;
  TwComponent components[TW_SYNTHESIS_MAX_EDITS];
} TwEdits;

typedef struct {
  TwLessonSignal *signal;
  TwComponent *components; /* strongest first, as they were before any edit */
  size_t n_components;
  size_t n_audible; /* those that are more than rounding error, and one at least */
  size_t n_used;
  double strongest; /* amplitude, before any edit */

  float complex *wave; /* the sum of the used components, `oversampling` points a sample */
  size_t oversampling;
  double remainder; /* the energy of the signal less the wave, as a share of the signal's */
} TwSynthesis;

/* When the list is full, the oldest edit gives way. */
void tw_edits_set(TwEdits *edits, TwComponent component);

/* Replaces the coefficient if it has been edited. */
void tw_edits_apply(const TwEdits *edits, TwComponent *component);

static inline size_t tw_components_count(const TwLessonSignal *signal) {
  return tw_lesson_signal_top_bin(signal) + 1;
}

/* All of the frame's components, strongest first. */
TwComponent *tw_components_find(const TwLessonSignal *signal, GCancellable *cancellable,
                                GError **error);

static inline double complex tw_component_at(const TwComponent *component, double time) {
  return component->coefficient * tw_turn(component->frequency * time);
}

/* `n_used` is held to the audible components, unless it is TW_SYNTHESIS_ALL. `edits` may be NULL.
 */
TwSynthesis *tw_synthesis_new(TwLessonSignal *signal, size_t n_used, const TwEdits *edits,
                              GCancellable *cancellable, GError **error);
void tw_synthesis_free(TwSynthesis *synthesis);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwSynthesis, tw_synthesis_free)

/* NULL if the frame has no such frequency. */
const TwComponent *tw_synthesis_find(const TwSynthesis *synthesis, int frequency);

/* The rebuilt wave at sample n. */
double complex tw_synthesis_get_sample(const TwSynthesis *synthesis, size_t n);

/* The real part of the rebuilt frame, repeated for a moment at a safe level. */
TwSource *tw_synthesis_new_sound(const TwSynthesis *synthesis);
