#pragma once

#include <complex.h>
#include <glib.h>

#define TW_MAX_ENVELOPE_TERMS 6

/* Samples in double precision, each with the weight that it has in a fit. */
typedef struct {
  double *values;
  const double *weights; /* NULL weighs all alike */
  size_t count;
} TwSamples;

/* A sinusoid whose complex amplitude is a polynomial in time, so that it can follow a slow drift of
 * level or frequency. Set the first two members and zero the rest. At frequency 0 it is an offset.
 */
typedef struct {
  double frequency; /* cycles a sample */
  int n_terms;
  double complex terms[TW_MAX_ENVELOPE_TERMS];

  gboolean has_equations;
  double equations[2 * TW_MAX_ENVELOPE_TERMS][2 * TW_MAX_ENVELOPE_TERMS];
} TwSinusoid;

/* Takes the least-squares fit out of the samples and adds it to the sinusoid. Doing this to several
 * sinusoids by turns converges on their joint fit. Always pass the same weights and count. */
void tw_sinusoid_extract(TwSinusoid *sinusoid, TwSamples samples);

/* Adds the first `count` of the sinusoid's samples to `values`. It was fitted to `n_fitted`. */
void tw_sinusoid_add(const TwSinusoid *sinusoid, size_t n_fitted, double *values, size_t count);

/* The square of its amplitude at the first sample. */
double tw_sinusoid_get_first_power(const TwSinusoid *sinusoid);

/* The weighted sum of squares that a fit with so many terms takes out of white noise of variance 1.
 */
double tw_sinusoid_count_absorbed(TwSamples samples, int n_terms);

/* The weighted sum of squares. */
double tw_samples_get_energy(TwSamples samples);
