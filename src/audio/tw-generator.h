#pragma once

#include "audio/tw-source.h"
#include "base/tw-names.h"

typedef enum {
  TW_WAVE_SINE,
  TW_WAVE_SQUARE,
  TW_WAVE_SAW,
  TW_WAVE_IMPULSE,
  TW_WAVE_CHIRP,
  TW_WAVE_NOISE,
  TW_N_WAVES,
} TwWaveShape;

extern const TwName tw_wave_names[TW_N_WAVES + 1];

/* One voice. Square and saw hold only the harmonics below Nyquist; a sine is free to alias. */
typedef struct {
  TwWaveShape shape;
  double frequency;     /* Hz. Impulses repeat at this rate, or come once if it is 0 */
  double amplitude;     /* peak; for noise, the bound of a uniform distribution */
  double phase;         /* radians at sample 0, as in sin(ωt + phase); it also delays impulses */
  double end_frequency; /* chirp: reached linearly after `duration` seconds */
  double duration;
  guint32 seed; /* noise */
} TwWave;

/* Writes the sum of the voices. A sample depends only on its position, however calls are cut. */
void tw_generator_fill(const TwWave *waves, size_t n_waves, double sample_rate, gint64 start,
                       size_t count, float *samples);

/* The signals that the window offers when no file is open. */
typedef enum {
  TW_SIGNAL_TONES, /* three tones of very different level over faint noise */
  TW_SIGNAL_SQUARE,
  TW_SIGNAL_SWEEP,
  TW_SIGNAL_CLICKS,
  TW_SIGNAL_NOISE,
  TW_N_SIGNALS,
} TwSignal;

extern const TwName tw_signal_names[TW_N_SIGNALS + 1];

/* A few seconds of one channel at 48 kHz. */
TwSource *tw_generator_new_source(TwSignal signal);
