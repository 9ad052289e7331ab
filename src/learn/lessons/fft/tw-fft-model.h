#pragma once

#include "learn/tw-lesson-signal.h"

/* An FFT by decimation in time, as a graph that keeps the values between all its stages. A row is
 * an index into the array that is transformed, and a leg is one input of a butterfly. */

enum {
  TW_FFT_MIN_SIZE = 4,
  TW_FFT_MAX_SIZE = 64,
  TW_FFT_MAX_STAGES = 6,
  TW_FFT_MAX_RADIX = 4,
};

/* It joins the rows first, first + stride, … and writes its results back to them. */
typedef struct {
  int radix, first, stride;
  int twiddles[TW_FFT_MAX_RADIX]; /* input j is first multiplied by exp(−2πi·twiddles[j] / N) */
} TwButterfly;

typedef struct {
  int multiplications, additions; /* of complex numbers */
} TwOperations;

typedef struct {
  int size, n_stages;
  int radices[TW_FFT_MAX_STAGES]; /* radix 4 starts with a radix-2 stage when log2 N is odd */
  int source[TW_FFT_MAX_SIZE];    /* the sample that digit reversal brings to each row */
  double complex input[TW_FFT_MAX_SIZE];
  /* Before each stage, and last the DFT. */
  double complex values[TW_FFT_MAX_STAGES + 1][TW_FFT_MAX_SIZE];
} TwFftModel;

/* The signal's size is a power of two within the limits above, and the radix is 2 or 4. */
void tw_fft_model_init(TwFftModel *graph, const TwLessonSignal *signal, int radix);

/* Butterflies are numbered from the top, N / radix of them a stage. */
TwButterfly tw_fft_model_get_butterfly(const TwFftModel *graph, int stage, int number);
int tw_fft_model_butterfly_number_at(const TwFftModel *graph, int stage, int row);

static inline TwButterfly tw_fft_model_butterfly_at(const TwFftModel *graph, int stage, int row) {
  return tw_fft_model_get_butterfly(graph, stage,
                                    tw_fft_model_butterfly_number_at(graph, stage, row));
}

static inline int tw_butterfly_row(const TwButterfly *butterfly, int leg) {
  return butterfly->first + leg * butterfly->stride;
}

/* Reads and writes the butterfly's own rows of two columns. */
void tw_butterfly_apply(const TwButterfly *butterfly, int size, const double complex *in,
                        double complex *out);

/* Whether a row's value before `stage` goes into an output. */
gboolean tw_fft_model_feeds(const TwFftModel *graph, int stage, int row, int output);

/* The row that digit reversal sends a sample to. */
int tw_fft_model_destination(const TwFftModel *graph, int sample);

/* Writes the digits of a row and of the sample that it receives, which mirror each other. */
void tw_fft_model_format_digits(const TwFftModel *graph, int row,
                                char row_digits[TW_FFT_MAX_STAGES + 1],
                                char source_digits[TW_FFT_MAX_STAGES + 1]);

/* Every twiddle counts, even 1, as does every term of the direct sum. */
TwOperations tw_fft_model_count(const TwFftModel *graph, int n_stages);
TwOperations tw_fft_model_count_direct(const TwFftModel *graph);
