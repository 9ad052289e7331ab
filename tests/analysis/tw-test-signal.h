#pragma once

#include "audio/audio-fixture.h"
#include "document/tw-findings.h"

/* Builds a float recording from parts whose levels are known. */
typedef struct {
  int rate, channels;
  gint64 frames;
  double *samples; /* interleaved */
} TwTestSignal;

TwTestSignal tw_test_signal_new(int rate, int channels, gint64 frames);
void tw_test_add_tone(TwTestSignal *signal, int channel, double frequency, double amplitude);

/* With a phase in radians, over a part of the signal. */
void tw_test_add_burst(TwTestSignal *signal, int channel, TwSpan span, double frequency,
                       double amplitude, double phase);

/* Seeded white noise of that RMS. */
void tw_test_add_noise(TwTestSignal *signal, int channel, TwSpan span, double rms);

/* Each frees the samples. The first returns the path of a file in the test's folder. */
char *tw_test_signal_save(TwTestSignal *signal, const char *name);
TwSource *tw_test_signal_open(TwTestSignal *signal);

TwSource *tw_test_open_tone(int rate, gint64 frames, double frequency, double amplitude);

/* The defaults, changed by options such as "size=256 window=hann". */
TwSettings tw_test_settings(const char *options);

TwCurve *tw_test_curve(TwSource *source, const char *options);

/* Runs the pipeline, which must succeed. */
TwFindings *tw_test_find(TwSource *source, const char *options, TwResults wanted);

/* Whether one of the findings' warnings holds those words. */
gboolean tw_test_warns(const TwFindings *findings, const char *words);

/* Evenly over the logarithm. */
double tw_test_random_between(GRand *random, double low, double high);

/* IEC 61672-1's formula, in dB. */
double tw_test_a_weighting(double frequency);
