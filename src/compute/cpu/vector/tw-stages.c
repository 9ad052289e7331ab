/* The stages of a strip's FFT. One inline butterfly serves them all: they differ only in where it
 * reads and writes, so that no loop exists merely to move, window or square the data.
 *
 * An inner stage works within the strip, and has twiddles. The one outer stage has none: it comes
 * first and reads from outside the strip, or last and writes there. */

#include "compute/cpu/vector/tw-stages.h"

#include "compute/cpu/vector/tw-butterfly.h"
#include "compute/cpu/vector/tw-vector-max.h"

enum {
  LONG_STRIP = 256
};

typedef enum {
  FROM_POINTS,
  FROM_SAMPLES,
  JOIN,  /* in place, twiddles first: decimation in time */
  SPLIT, /* in place, twiddles last: decimation in frequency */
  TO_POINTS,
  TO_SUMS,
  TO_MAXIMA,
  TO_BOTH,
  N_KINDS,
} Kind;

/* Where one butterfly reads and writes. `twiddles` is for an inner stage, and the fields after it
 * for an outer one. */
typedef struct {
  TwVector *strip;
  size_t span;
  const TwComplex *twiddles;
  const guint32 *offsets;
  union {
    const float *in;
    float *out;
    TwFloats *powers;
  };
  const TwVector *window;
} Operands;

/* Consecutive positions in a strip. */
typedef struct {
  guint32 first, count;
} Positions;

TW_INLINE TwVector read_point(Kind kind, const Operands *at, int n) {
  if (kind == FROM_POINTS)
    return tw_vector_load_points((const TwComplex *)(at->in + at->offsets[n]));
  if (kind == FROM_SAMPLES) {
    const float *samples = at->in + at->offsets[n];
    return (TwVector){tw_floats_load(samples) * at->window[n].re,
                      tw_floats_load(samples + TW_LANES) * at->window[n].im};
  }
  TwVector point = tw_vector_load(&at->strip[n * at->span]);
  return kind == JOIN && n > 0 ? tw_vector_rotate(point, at->twiddles[n - 1]) : point;
}

TW_INLINE void keep_both(TwFloats *largest_and_sum, TwFloats power) {
  largest_and_sum[0] = tw_floats_max(largest_and_sum[0], power);
  largest_and_sum[1] += power;
}

TW_INLINE void write_bin(Kind kind, const Operands *at, int k, TwVector bin) {
  if (kind == TO_POINTS)
    tw_vector_store_points((TwComplex *)(at->out + at->offsets[k]), bin);
  else if (kind == TO_SUMS)
    at->powers[k] = at->powers[k] + bin.re * bin.re + bin.im * bin.im;
  else if (kind == TO_MAXIMA)
    at->powers[k] = tw_floats_max(at->powers[k], tw_vector_power(bin));
  else if (kind == TO_BOTH)
    keep_both(at->powers + 2 * k, tw_vector_power(bin));
  else
    at->strip[k * at->span] =
        kind == SPLIT && k > 0 ? tw_vector_rotate(bin, at->twiddles[k - 1]) : bin;
}

/* A DFT of first × second points, as two rounds of small butterflies. If the two share no factor,
 * Good and Thomas's order of points and bins does away with the twiddles between the rounds. */
TW_INLINE void run_butterfly(Kind kind, const Operands *at, int first, int second) {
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

TW_INLINE void run_inner_stage(Kind kind, int first, int second, const TwStripStage *stage,
                               TwVector *strip, size_t length) {
  const size_t radix = first * second, span = stage->span;
  for (TwVector *dft = strip; dft < strip + length; dft += radix * span) {
    Operands at = {.strip = dft, .span = span, .twiddles = stage->twiddles};
    for (; at.strip < dft + span; at.strip++, at.twiddles += radix - 1)
      run_butterfly(kind, &at, first, second);
  }
}

TW_INLINE void run_outer_stage(Kind kind, int first, int second, const TwStripFft *fft,
                               TwStrips strips, Positions positions, const float *outside,
                               const TwVector *window) {
  const size_t radix = first * second;
  for (size_t i = 0; i < strips.count; i++) {
    Operands at = {.strip = strips.first + i * fft->pitch + positions.first,
                   .span = 1,
                   .offsets = fft->offsets + positions.first};
    at.in = outside + i * 2 * TW_LANES;
    if (kind == FROM_SAMPLES)
      at.window = window + i * fft->length + positions.first;
    for (const TwVector *end = at.strip + positions.count; at.strip < end; at.strip += radix) {
      run_butterfly(kind, &at, first, second);
      at.offsets += radix;
      if (kind == FROM_SAMPLES)
        at.window += radix;
      if (kind == TO_SUMS || kind == TO_MAXIMA)
        at.powers += radix;
      if (kind == TO_BOTH)
        at.powers += 2 * radix;
    }
  }
}

/* The macros below make one function for each radix and kind, and tables of them. Those of one
 * radix run in turn, so they lie side by side, where they do not compete for the processor's cache
 * of decoded instructions. */

typedef void InnerStage(const TwStripStage *stage, TwVector *strip, size_t length);
typedef void OuterStage(const TwStripFft *fft, TwStrips strips, Positions positions,
                        gconstpointer outside, const TwVector *window);

// clang-format off
#define EACH_RADIX(f)                                                                              \
  f(2, 1)  f(3, 1) f(4, 1)  f(5, 1) f(2, 3) f(7, 1) f(4, 2) f(3, 3)                                \
  f(2, 5) f(11, 1) f(4, 3) f(13, 1) f(2, 7) f(3, 5) f(4, 4)
#define EACH_INNER_KIND(f, ...) f(JOIN, __VA_ARGS__) f(SPLIT, __VA_ARGS__)
#define EACH_OUTER_KIND(f, ...)                                                                    \
  f(FROM_POINTS, __VA_ARGS__) f(TO_POINTS, __VA_ARGS__) f(TO_BOTH, __VA_ARGS__)                    \
  f(TO_MAXIMA, __VA_ARGS__) f(FROM_SAMPLES, __VA_ARGS__) f(TO_SUMS, __VA_ARGS__)
// clang-format on

#define STAGE(kind, first, second) stage_##kind##_##first##x##second
#define DEFINE_INNER_STAGE(kind, first, second)                                                    \
  static void STAGE(kind, first, second)(const TwStripStage *stage, TwVector *strip,               \
                                         size_t length) {                                          \
    run_inner_stage(kind, first, second, stage, strip, length);                                    \
  }
#define DEFINE_OUTER_STAGE(kind, first, second)                                                    \
  static void STAGE(kind, first, second)(const TwStripFft *fft, TwStrips strips,                   \
                                         Positions positions, gconstpointer outside,               \
                                         const TwVector *window) {                                 \
    run_outer_stage(kind, first, second, fft, strips, positions, outside, window);                 \
  }
#define DEFINE_STAGES(...)                                                                         \
  EACH_OUTER_KIND(DEFINE_OUTER_STAGE, __VA_ARGS__) EACH_INNER_KIND(DEFINE_INNER_STAGE, __VA_ARGS__)
#define LIST_STAGE(kind, first, second) [kind][(first) * (second)] = STAGE(kind, first, second),
#define LIST_INNER_STAGES(...) EACH_INNER_KIND(LIST_STAGE, __VA_ARGS__)
#define LIST_OUTER_STAGES(...) EACH_OUTER_KIND(LIST_STAGE, __VA_ARGS__)

EACH_RADIX(DEFINE_STAGES)

static InnerStage *const inner_stages[N_KINDS][TW_MAX_RADIX + 1] = {EACH_RADIX(LIST_INNER_STAGES)};
static OuterStage *const outer_stages[N_KINDS][TW_MAX_RADIX + 1] = {EACH_RADIX(LIST_OUTER_STAGES)};

TW_INLINE void run_inner_stages(Kind kind, const TwStripFft *fft, TwStrips strips) {
  if (fft->n_stages == 1)
    return;
  for (TwVector *strip = strips.first; strips.count > 0; strips.count--, strip += fft->pitch)
    for (unsigned i = 1; i < fft->n_stages; i++) {
      const TwStripStage *stage = &fft->stages[kind == JOIN ? i : fft->n_stages - i];
      inner_stages[kind][stage->radix](stage, strip, fft->length);
    }
}

/* In a long strip, the points of one outer butterfly lie in several distant pages. The neighbouring
 * strips need the same pages, so that butterfly runs on all of them before the next one starts. */
TW_INLINE void run_outer_stages(Kind kind, const TwStripFft *fft, TwStrips strips,
                                gconstpointer outside, const TwVector *window) {
  guint32 radix = fft->stages[0].radix, length = fft->length;
  if (length < LONG_STRIP || strips.count == 1)
    outer_stages[kind][radix](fft, strips, (Positions){.first = 0, .count = length}, outside,
                              window);
  else
    for (guint32 position = 0; position < length; position += radix)
      outer_stages[kind][radix](fft, strips, (Positions){.first = position, .count = radix},
                                outside, window);
}

void tw_strips_from_points(const TwStripFft *fft, TwStrips strips, const TwComplex *points) {
  run_outer_stages(FROM_POINTS, fft, strips, points, NULL);
  run_inner_stages(JOIN, fft, strips);
}

void tw_strips_from_samples(const TwStripFft *fft, TwStrips strips, const float *samples,
                            const TwVector *window) {
  run_outer_stages(FROM_SAMPLES, fft, strips, samples, window);
  run_inner_stages(JOIN, fft, strips);
}

void tw_strips_to_points(const TwStripFft *fft, TwStrips strips, TwComplex *points) {
  run_inner_stages(SPLIT, fft, strips);
  run_outer_stages(TO_POINTS, fft, strips, points, NULL);
}

void tw_strip_to_powers(const TwStripFft *fft, TwVector *strip, TwFloats *powers,
                        TwReduction reduction) {
  static const Kind kinds[] = {[TW_REDUCTION_POWER_SUM] = TO_SUMS,
                               [TW_REDUCTION_POWER_MAX] = TO_MAXIMA,
                               [TW_REDUCTION_POWER_BOTH] = TO_BOTH};
  run_inner_stages(SPLIT, fft, (TwStrips){.first = strip, .count = 1});
  run_outer_stages(kinds[reduction], fft, (TwStrips){.first = strip, .count = 1}, powers, NULL);
}

void tw_strip_split(const TwStripFft *fft, TwVector *strip) {
  run_inner_stages(SPLIT, fft, (TwStrips){.first = strip, .count = 1});
}
