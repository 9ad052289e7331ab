#pragma once

#include "learn/tw-lesson-signal.h"

/* Lesson 5: an FFT by decimation in time, with every value on the way kept. */

enum {
  TW_GRAPH_MIN_SIZE = 4,
  TW_GRAPH_MAX_SIZE = 64,
  TW_GRAPH_MAX_STAGES = 6,
  TW_GRAPH_MAX_RADIX = 4,
};

/* It joins the rows first, first + stride, … and writes its results back to them. */
typedef struct {
  int radix, first, stride;
  int twiddles[TW_GRAPH_MAX_RADIX]; /* input j is first multiplied by exp(−2πi·twiddles[j] / N) */
} TwButterfly;

typedef struct {
  int multiplications, additions; /* of complex numbers */
} TwOperations;

typedef struct {
  int size, n_stages;
  int radices[TW_GRAPH_MAX_STAGES]; /* radix 4 starts with a radix-2 stage when log2 N is odd */
  int source[TW_GRAPH_MAX_SIZE];    /* the sample that digit reversal brings to each row */
  double complex input[TW_GRAPH_MAX_SIZE];
  /* Before each stage, and last the DFT. */
  double complex values[TW_GRAPH_MAX_STAGES + 1][TW_GRAPH_MAX_SIZE];
} TwButterflies;

/* The signal's size is a power of two within the limits above, and the radix is 2 or 4. */
void tw_butterflies_init(TwButterflies *graph, const TwLessonSignal *signal, int radix);

/* Butterflies are numbered from the top, N / radix of them a stage. */
TwButterfly tw_butterflies_get(const TwButterflies *graph, int stage, int number);
int tw_butterflies_number_at(const TwButterflies *graph, int stage, int row);

static inline TwButterfly tw_butterflies_at(const TwButterflies *graph, int stage, int row) {
  return tw_butterflies_get(graph, stage, tw_butterflies_number_at(graph, stage, row));
}

static inline int tw_butterfly_row(const TwButterfly *butterfly, int leg) {
  return butterfly->first + leg * butterfly->stride;
}

/* Reads and writes the butterfly's own rows of two columns. */
void tw_butterfly_apply(const TwButterfly *butterfly, int size, const double complex *in,
                        double complex *out);

/* Whether a row's value before `stage` goes into an output. */
gboolean tw_butterflies_feeds(const TwButterflies *graph, int stage, int row, int output);

/* The row that digit reversal sends a sample to. */
int tw_butterflies_destination(const TwButterflies *graph, int sample);

/* Writes the digits of a row and of the sample that it receives, which mirror each other. */
void tw_butterflies_spell(const TwButterflies *graph, int row,
                          char row_digits[TW_GRAPH_MAX_STAGES + 1],
                          char source_digits[TW_GRAPH_MAX_STAGES + 1]);

/* Every twiddle counts, even 1, as does every term of the direct sum. */
TwOperations tw_butterflies_count(const TwButterflies *graph, int n_stages);
TwOperations tw_butterflies_count_direct(const TwButterflies *graph);
