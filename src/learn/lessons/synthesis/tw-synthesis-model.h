#pragma once

#include "learn/tw-components.h"

/* A frame built back from its strongest components. */

#define TW_SYNTHESIS_MAX_SIZE 4096
#define TW_SYNTHESIS_MAX_EDITS 128
#define TW_SYNTHESIS_ALL G_MAXSIZE

/* Coefficients that the student has changed. */
typedef struct {
  size_t count;
  TwComponent components[TW_SYNTHESIS_MAX_EDITS];
} TwEdits;

typedef struct {
  TwLessonSignal *signal;
  TwComponent *components; /* strongest first, as they were before any edit */
  size_t n_components;
  size_t n_significant; /* those that are more than rounding error, and one at least */
  size_t n_used;
  size_t n_present; /* of those used, the ones that are not zero */
  double strongest; /* amplitude, before any edit */

  float complex *wave; /* the sum of the used components, `oversampling` points a sample */
  size_t oversampling;
  double remainder; /* energy of (signal − wave) / energy of the signal */
} TwSynthesisModel;

/* Adds or replaces an edit. If the list is full, the oldest is dropped. */
void tw_edits_set(TwEdits *edits, TwComponent component);

/* Replaces the coefficient if it has been edited. */
void tw_edits_apply(const TwEdits *edits, TwComponent *component);

/* `n_used` is limited to the significant components, unless it is TW_SYNTHESIS_ALL. `edits` may be
 * NULL. */
TwSynthesisModel *tw_synthesis_model_new(TwLessonSignal *signal, size_t n_used,
                                         const TwEdits *edits, GCancellable *cancellable,
                                         GError **error);
void tw_synthesis_model_free(TwSynthesisModel *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwSynthesisModel, tw_synthesis_model_free)

/* NULL if the frame has no such frequency. */
const TwComponent *tw_synthesis_model_find(const TwSynthesisModel *model, int frequency);

/* The rebuilt wave at sample n. */
double complex tw_synthesis_model_get_sample(const TwSynthesisModel *model, size_t n);

/* Edits every coefficient, so that sample n takes that value and the others stay. The model has
 * TW_SYNTHESIS_MAX_EDITS components at most. */
void tw_synthesis_model_move_sample(const TwSynthesisModel *model, size_t n, double value,
                                    TwEdits *edits);
