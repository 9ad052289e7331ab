#pragma once

#include "learn/tw-lesson-signal.h"

/* The DFT's sum at one frequency, which need not be a whole bin, and the curve of that sum over the
 * frequencies nearby. The probe is the wave that the signal is multiplied by. */

enum {
  TW_BIN_MAX_BLOCKS = 1024,
  TW_BIN_MAX_CURVE_BINS = 64,
  TW_BIN_CURVE_STEPS = 1024,
};

typedef struct {
  TwLessonSignal *signal;
  double frequency;

  /* The running sum is stored once for each block of samples, which keeps long frames quick. */
  size_t block_size, n_blocks;
  double complex running[TW_BIN_MAX_BLOCKS + 1]; /* before each block, then the whole sum */

  /* The whole sum at the frequencies round this one: all of them, for a short frame. */
  size_t first_bin, n_bins;
  size_t steps_per_bin;
  double complex curve[TW_BIN_CURVE_STEPS + 1]; /* n_bins · steps_per_bin + 1 of them */
  double curve_peak;
} TwBinModel;

/* The frequency is clamped between 0 and tw_lesson_signal_top_bin(). The curve is centred on
 * `centre`, so that its axis stays still while the frequency changes. It moves only if the
 * frequency would fall outside it. */
TwBinModel *tw_bin_model_new(TwLessonSignal *signal, double frequency, double centre,
                             GCancellable *cancellable, GError **error);
void tw_bin_model_free(TwBinModel *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwBinModel, tw_bin_model_free)

/* cos θ − i·sin θ at sample n, which need not be whole. */
double complex tw_bin_model_get_wave(const TwBinModel *model, double n);

/* Sample n times the probe wave. */
double complex tw_bin_model_get_term(const TwBinModel *model, size_t n);

/* The sum of the first `count` terms. */
double complex tw_bin_model_get_sum(const TwBinModel *model, size_t count);
