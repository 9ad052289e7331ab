/* The passes of a strip's FFT. One inline butterfly serves them all: they differ only in where it
 * reads and writes, so that no pass exists merely to move, window or square the data. */

#include "compute/cpu/vector/tw-passes.h"

#include "compute/cpu/vector/tw-butterfly.h"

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
  N_KINDS,
} Kind;

/* Where one butterfly's data is. An inner pass has twiddles, and an outer pass the rest. */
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
} Place;

typedef struct {
  guint32 first, count;
} Range;

TW_INLINE TwVector read_point(Kind kind, const Place *at, int n) {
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

TW_INLINE void write_bin(Kind kind, const Place *at, int k, TwVector bin) {
  if (kind == TO_POINTS)
    tw_vector_store_points((TwComplex *)(at->out + at->offsets[k]), bin);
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

TW_INLINE void run_inner_pass(Kind kind, int first, int second, const TwPass *pass, TwVector *strip,
                              size_t length) {
  const size_t radix = first * second, span = pass->span;
  for (TwVector *block = strip; block < strip + length; block += radix * span) {
    Place at = {.strip = block, .span = span, .twiddles = pass->twiddles};
    for (; at.strip < block + span; at.strip++, at.twiddles += radix - 1)
      run_butterfly(kind, &at, first, second);
  }
}

TW_INLINE void run_outer_pass(Kind kind, int first, int second, const TwStripFft *fft,
                              TwPanel panel, Range places, const float *outside,
                              const TwVector *window) {
  const size_t radix = first * second;
  for (size_t i = 0; i < panel.count; i++) {
    Place at = {panel.strips + i * fft->pitch + places.first, 1,
                .offsets = fft->offsets + places.first};
    at.in = outside + i * 2 * TW_LANES;
    if (kind == FROM_SAMPLES)
      at.window = window + i * fft->length + places.first;
    for (const TwVector *end = at.strip + places.count; at.strip < end; at.strip += radix) {
      run_butterfly(kind, &at, first, second);
      at.offsets += radix;
      if (kind == FROM_SAMPLES)
        at.window += radix;
      if (kind == TO_SUMS || kind == TO_MAXIMA)
        at.powers += radix;
    }
  }
}

/* One function for each radix and kind, and tables of them. Those of one radix run together, and
 * lie together so as not to compete for the processor's cache of decoded instructions. */

typedef void InnerPass(const TwPass *pass, TwVector *strip, size_t length);
typedef void OuterPass(const TwStripFft *fft, TwPanel panel, Range places, gconstpointer outside,
                       const TwVector *window);

// clang-format off
#define EACH_RADIX(f)                                                                              \
  f(2, 1)  f(3, 1) f(4, 1)  f(5, 1) f(2, 3) f(7, 1) f(4, 2) f(3, 3)                                \
  f(2, 5) f(11, 1) f(4, 3) f(13, 1) f(2, 7) f(3, 5) f(4, 4)
#define EACH_INNER_KIND(f, ...) f(JOIN, __VA_ARGS__) f(SPLIT, __VA_ARGS__)
#define EACH_OUTER_KIND(f, ...)                                                                    \
  f(FROM_POINTS, __VA_ARGS__) f(TO_POINTS, __VA_ARGS__)                                            \
  f(TO_MAXIMA, __VA_ARGS__) f(FROM_SAMPLES, __VA_ARGS__) f(TO_SUMS, __VA_ARGS__)
// clang-format on

#define PASS(kind, first, second) pass_##kind##_##first##x##second
#define DEFINE_INNER_PASS(kind, first, second)                                                     \
  static void PASS(kind, first, second)(const TwPass *pass, TwVector *strip, size_t length) {      \
    run_inner_pass(kind, first, second, pass, strip, length);                                      \
  }
#define DEFINE_OUTER_PASS(kind, first, second)                                                     \
  static void PASS(kind, first, second)(const TwStripFft *fft, TwPanel panel, Range places,        \
                                        gconstpointer outside, const TwVector *window) {           \
    run_outer_pass(kind, first, second, fft, panel, places, outside, window);                      \
  }
#define DEFINE_PASSES(...)                                                                         \
  EACH_OUTER_KIND(DEFINE_OUTER_PASS, __VA_ARGS__) EACH_INNER_KIND(DEFINE_INNER_PASS, __VA_ARGS__)
#define LIST_PASS(kind, first, second) [kind][(first) * (second)] = PASS(kind, first, second),
#define LIST_INNER_PASSES(...) EACH_INNER_KIND(LIST_PASS, __VA_ARGS__)
#define LIST_OUTER_PASSES(...) EACH_OUTER_KIND(LIST_PASS, __VA_ARGS__)

EACH_RADIX(DEFINE_PASSES)

static InnerPass *const inner_passes[N_KINDS][TW_MAX_RADIX + 1] = {EACH_RADIX(LIST_INNER_PASSES)};
static OuterPass *const outer_passes[N_KINDS][TW_MAX_RADIX + 1] = {EACH_RADIX(LIST_OUTER_PASSES)};

TW_INLINE void run_inner_passes(Kind kind, const TwStripFft *fft, TwPanel panel) {
  if (fft->n_passes == 1)
    return;
  for (TwVector *strip = panel.strips; panel.count > 0; panel.count--, strip += fft->pitch)
    for (unsigned i = 1; i < fft->n_passes; i++) {
      const TwPass *pass = &fft->passes[kind == JOIN ? i : fft->n_passes - i];
      inner_passes[kind][pass->radix](pass, strip, fft->length);
    }
}

/* Each butterfly of a long strip reaches into several distant pages, so it runs on every strip of
 * the panel while it is there. */
TW_INLINE void run_outer_passes(Kind kind, const TwStripFft *fft, TwPanel panel,
                                gconstpointer outside, const TwVector *window) {
  guint32 radix = fft->passes[0].radix, length = fft->length;
  if (length < LONG_STRIP || panel.count == 1)
    outer_passes[kind][radix](fft, panel, (Range){0, length}, outside, window);
  else
    for (guint32 place = 0; place < length; place += radix)
      outer_passes[kind][radix](fft, panel, (Range){place, radix}, outside, window);
}

void tw_panel_from_points(const TwStripFft *fft, TwPanel panel, const TwComplex *points) {
  run_outer_passes(FROM_POINTS, fft, panel, points, NULL);
  run_inner_passes(JOIN, fft, panel);
}

void tw_panel_from_samples(const TwStripFft *fft, TwPanel panel, const float *samples,
                           const TwVector *window) {
  run_outer_passes(FROM_SAMPLES, fft, panel, samples, window);
  run_inner_passes(JOIN, fft, panel);
}

void tw_panel_to_points(const TwStripFft *fft, TwPanel panel, TwComplex *points) {
  run_inner_passes(SPLIT, fft, panel);
  run_outer_passes(TO_POINTS, fft, panel, points, NULL);
}

void tw_strip_to_powers(const TwStripFft *fft, TwVector *strip, TwFloats *powers,
                        TwReduction reduction) {
  run_inner_passes(SPLIT, fft, (TwPanel){strip, 1});
  run_outer_passes(reduction == TW_REDUCTION_POWER_SUM ? TO_SUMS : TO_MAXIMA, fft,
                   (TwPanel){strip, 1}, powers, NULL);
}
