#pragma once

#include "learn/lessons/fft/tw-fft-model.h"
#include "learn/tw-lesson.h"

/* The controls that other lessons on the butterfly graph use too. This must be the first member of
 * their State, since the controls have offsets from its start. */
typedef struct {
  double size, radix; /* indices of choices */
} TwFftState;

extern const TwControl tw_fft_size_control, tw_fft_radix_control;

/* The values of `size` rows after each stage. Stage 0 is the reordering. */
void tw_fft_tabulate(const double complex (*values)[TW_FFT_MAX_SIZE], int n_stages, int size,
                     TwTable *table);

int tw_fft_state_get_radix(const TwFftState *state);
void tw_fft_prepare_signal(const TwSceneContext *context, TwSignalSpec *spec);
