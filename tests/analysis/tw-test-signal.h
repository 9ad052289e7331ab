#pragma once

#include "analysis/tw-curve.h"
#include "audio/audio-fixture.h"

/* Builds a float recording from parts whose levels are known. */
typedef struct {
  int rate, channels;
  gint64 frames;
  double *samples; /* interleaved */
} TwTestSignal;

TwTestSignal tw_test_signal_new(int rate, int channels, gint64 frames);
void tw_test_add_tone(TwTestSignal *signal, int channel, double frequency, double amplitude);

/* Seeded white noise of that RMS. */
void tw_test_add_noise(TwTestSignal *signal, int channel, TwSpan span, double rms);

/* Each frees the samples. The first returns the path of a file in the test's folder. */
char *tw_test_signal_save(TwTestSignal *signal, const char *name);
TwSource *tw_test_signal_open(TwTestSignal *signal);

TwSource *tw_test_open_tone(int rate, gint64 frames, double frequency, double amplitude);

/* The defaults, changed by options such as "size=256 window=hann". */
TwSettings tw_test_settings(const char *options);

TwCurve *tw_test_curve(TwSource *source, const char *options);
