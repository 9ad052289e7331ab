#pragma once

#include "base/tw-names.h"

#define TW_MAX_BETA 100.0
#define TW_WINDOW_N_TERMS 5
#define TW_WINDOW_MAX_SERIES 128 /* I0's series needs 101 terms at the largest beta */

typedef enum {
  TW_WINDOW_RECTANGULAR,
  TW_WINDOW_HANN,
  TW_WINDOW_HAMMING,
  TW_WINDOW_BLACKMAN_HARRIS,
  TW_WINDOW_FLAT_TOP,
  TW_WINDOW_KAISER,
  TW_N_WINDOWS,
} TwWindowKind;

/* Kaiser is symmetric and the others are periodic. Any window of length 1 is 1. */
typedef struct {
  TwWindowKind kind;
  double beta; /* Kaiser only */
} TwWindow;

typedef struct {
  double sum, sum_of_squares;
} TwWindowSums;

extern const TwName tw_window_names[TW_N_WINDOWS + 1];

/* The a[j] of w[n] = Σ a[j]·cos(2π·j·n / length), for every kind but Kaiser. */
extern const double tw_window_cosine_terms[TW_N_WINDOWS][TW_WINDOW_N_TERMS];

/* The Kaiser window as a power series in 1 − ((n − a)/a)². Returns the number of terms. */
int tw_window_kaiser_series(double beta, double terms[TW_WINDOW_MAX_SERIES]);

gboolean tw_window_equal(const TwWindow *a, const TwWindow *b);

/* These compute on the host, in double precision. */
void tw_window_fill(const TwWindow *window, size_t length, float *coefficients);
void tw_window_fill_range(const TwWindow *window, size_t length, size_t first, size_t end,
                          float *coefficients); /* writes coefficients[first] to [end − 1] */
void tw_window_fill_double(const TwWindow *window, size_t length, double *coefficients);
TwWindowSums tw_window_sums(const TwWindow *window, size_t length);
