#pragma once

#include "base/tw-names.h"

#include <gio/gio.h>

/* Test signals to play through what is to be measured. */

typedef enum {
  TW_STIMULUS_SINE,
  TW_STIMULUS_TWO_TONE,
  TW_STIMULUS_WHITE,
  TW_STIMULUS_PINK,
  TW_STIMULUS_SWEEP,
} TwStimulusKind;

extern const TwName tw_stimulus_names[];

#define TW_MAX_STIMULUS_SAMPLES ((size_t)1 << 28)

typedef struct {
  TwStimulusKind kind;
  double sample_rate, duration;
  double level_db; /* RMS; a full-scale sine is 0 */
  /* Hz, or 0 for the usual: a sine's in the first; two tones; or where a sweep starts and ends. */
  double frequencies[2];
} TwStimulus;

/* One channel. Refuses, with TW_ERROR_USAGE, a frequency past Nyquist or a level that would clip.
 */
float *tw_stimulus_make(const TwStimulus *stimulus, size_t *count, GCancellable *cancellable,
                        GError **error);
