/* The passes of a strip's FFT. One inline butterfly serves them all: they differ only in where it
 * reads and writes, so that no pass exists merely to move, window or square the data. */

#include "compute/cpu/vector/tw-passes.h"

#include "compute/cpu/vector/tw-butterfly.h"

typedef enum {
  FROM_POINTS,
  FROM_SAMPLES,
  JOIN,  /* in place, twiddles first: decimation in time */
  SPLIT, /* in place, twiddles last: decimation in frequency */
  TO_POINTS,
  TO_SUMS,
  TO_MAXIMA,
  N_KINDS,
} Kind;

/* Where one butterfly's data is. Each kind uses a few of these. */
typedef struct {
  TwVector *strip;
  size_t span;
  const TwComplex *twiddles;
  const guint32 *offsets;
  const TwComplex *in;
  const float *samples;
  const TwVector *window;
  TwComplex *out;
  TwFloats *powers;
} Place;

TW_INLINE TwVector read_point(Kind kind, const Place *at, int n) {
  if (kind == FROM_POINTS)
    return tw_vector_load_points(at->in + at->offsets[n]);
  if (kind == FROM_SAMPLES) {
    const float *samples = at->samples + at->offsets[n];
    return (TwVector){tw_floats_load(samples) * at->window[n].re,
                      tw_floats_load(samples + TW_LANES) * at->window[n].im};
  }
  TwVector point = at->strip[n * at->span];
  return kind == JOIN && n > 0 ? tw_vector_rotate(point, at->twiddles[n - 1]) : point;
}

TW_INLINE void write_bin(Kind kind, const Place *at, int k, TwVector bin) {
  if (kind == TO_POINTS)
    tw_vector_store_points(at->out + at->offsets[k], bin);
  else if (kind == TO_SUMS)
    at->powers[k] = at->powers[k] + bin.re * bin.re + bin.im * bin.im;
  else if (kind == TO_MAXIMA)
    at->powers[k] = tw_floats_max(at->powers[k], tw_vector_power(bin));
  else
    at->strip[k * at->span] =
        kind == SPLIT && k > 0 ? tw_vector_rotate(bin, at->twiddles[k - 1]) : bin;
}

/* A DFT of first × second points, as two rounds of small butterflies. If the two share no factor,
 * Good and Thomas's order of points and bins does away with the twiddles between the rounds. */
TW_INLINE void run_butterfly(Kind kind, const Place *at, int first, int second) {
  const int radix = first * second;
  const gboolean is_coprime = second == 1 || (first % second != 0 && second % first != 0);
  TwVector between[TW_MAX_RADIX], x[TW_MAX_RADIX];
  tw_unrolled_for (int column = 0; column < second; column++) {
    tw_unrolled_for (int n = 0; n < first; n++)
      x[n] = read_point(kind, at, (n * second + column * (is_coprime ? first : 1)) % radix);
    tw_butterfly(x, first);
    tw_unrolled_for (int k = 0; k < first; k++)
      between[k * second + column] = tw_butterfly_twiddle(x[k], is_coprime ? 0 : k * column, radix);
  }
  tw_unrolled_for (int row = 0; row < first; row++) {
    TwVector *bins = between + row * second;
    tw_butterfly(bins, second);
    tw_unrolled_for (int k = row; k < radix; k += first)
      write_bin(kind, at, k, bins[is_coprime ? k % second : k / first]);
  }
}

TW_INLINE void run_inner_pass(Kind kind, const Place *start, size_t length, int first, int second) {
  const size_t radix = first * second, span = start->span;
  const TwComplex *twiddles = start->twiddles;
  for (TwVector *block = start->strip, *end = block + length; block < end; block += radix * span) {
    Place at = {.strip = block, .span = span, .twiddles = twiddles};
    for (; at.strip < block + span; at.strip++, at.twiddles += radix - 1)
      run_butterfly(kind, &at, first, second);
  }
}

TW_INLINE void run_outer_pass(Kind kind, const Place *start, size_t length, int first, int second) {
  const size_t radix = first * second;
  Place at = *start;
  at.span = 1;
  for (const TwVector *end = at.strip + length; at.strip < end; at.strip += radix) {
    run_butterfly(kind, &at, first, second);
    at.offsets += radix;
    if (kind == FROM_SAMPLES)
      at.window += radix;
    if (kind == TO_SUMS || kind == TO_MAXIMA)
      at.powers += radix;
  }
}

#define EACH_RADIX(f, kind)                                                                        \
  f(kind, 2, 1) f(kind, 3, 1) f(kind, 4, 1) f(kind, 5, 1) f(kind, 2, 3) f(kind, 7, 1)              \
      f(kind, 4, 2) f(kind, 3, 3) f(kind, 2, 5) f(kind, 11, 1) f(kind, 4, 3) f(kind, 13, 1)        \
          f(kind, 2, 7) f(kind, 3, 5) f(kind, 4, 4)
#define EACH_PASS(f)                                                                               \
  EACH_RADIX(f, FROM_POINTS)                                                                       \
  EACH_RADIX(f, FROM_SAMPLES)                                                                      \
  EACH_RADIX(f, JOIN) EACH_RADIX(f, SPLIT) EACH_RADIX(f, TO_POINTS) EACH_RADIX(f, TO_SUMS)         \
      EACH_RADIX(f, TO_MAXIMA)

#define DEFINE_PASS(kind, first, second)                                                           \
  static void pass_##kind##_##first##x##second(const Place *start, size_t length) {                \
    if ((kind) == JOIN || (kind) == SPLIT)                                                         \
      run_inner_pass(kind, start, length, first, second);                                          \
    else                                                                                           \
      run_outer_pass(kind, start, length, first, second);                                          \
  }
#define LIST_PASS(kind, first, second)                                                             \
  [kind][(first) * (second)] = pass_##kind##_##first##x##second,

EACH_PASS(DEFINE_PASS)

static void (*const passes[N_KINDS][TW_MAX_RADIX + 1])(const Place *,
                                                       size_t) = {EACH_PASS(LIST_PASS)};

TW_INLINE void run_pass(Kind kind, const TwStripFft *fft, unsigned index, TwVector *strip,
                        Place *at) {
  const TwPass *pass = &fft->passes[index];
  at->strip = strip;
  at->span = pass->span;
  at->twiddles = pass->twiddles;
  at->offsets = fft->offsets;
  passes[kind][pass->radix](at, fft->length);
}

TW_INLINE void gather(Kind kind, const TwStripFft *fft, TwVector *strip, Place *at) {
  run_pass(kind, fft, 0, strip, at);
  for (unsigned index = 1; index < fft->n_passes; index++)
    run_pass(JOIN, fft, index, strip, at);
}

TW_INLINE void scatter(Kind kind, const TwStripFft *fft, TwVector *strip, Place *at) {
  for (unsigned index = fft->n_passes - 1; index > 0; index--)
    run_pass(SPLIT, fft, index, strip, at);
  run_pass(kind, fft, 0, strip, at);
}

void tw_strip_from_points(const TwStripFft *fft, TwVector *strip, const TwComplex *points) {
  gather(FROM_POINTS, fft, strip, &(Place){.in = points});
}

void tw_strip_from_samples(const TwStripFft *fft, TwVector *strip, const float *samples,
                           const TwVector *window) {
  gather(FROM_SAMPLES, fft, strip, &(Place){.samples = samples, .window = window});
}

void tw_strip_to_points(const TwStripFft *fft, TwVector *strip, TwComplex *points) {
  scatter(TO_POINTS, fft, strip, &(Place){.out = points});
}

void tw_strip_to_powers(const TwStripFft *fft, TwVector *strip, TwFloats *powers, TwOutput output) {
  scatter(output == TW_OUTPUT_POWER_SUM ? TO_SUMS : TO_MAXIMA, fft, strip,
          &(Place){.powers = powers});
}
