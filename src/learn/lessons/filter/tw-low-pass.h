#pragma once

#include <glib.h>

/* A low-pass filter by Kaiser's method: the taps of the ideal filter, under a Kaiser window. */
typedef struct {
  double beta;
  size_t n_taps; /* odd */
  double taps[];
} TwLowPass;

/* Frequencies are fractions of the sample rate. The cutoff is the middle of the transition, and
 * the attenuation, of more than 21 dB, is that of the stopband. Free it with g_free(). */
TwLowPass *tw_low_pass_new(double cutoff, double width, double attenuation);

double tw_low_pass_get_level(const TwLowPass *filter, double frequency);

/* The output for samples[0], from that and the n_taps − 1 samples before it. */
double tw_low_pass_apply(const TwLowPass *filter, const float _Complex *samples);
