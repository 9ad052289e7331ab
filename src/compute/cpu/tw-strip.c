#include "compute/cpu/tw-strip.h"

#include "base/tw-memory.h"
#include "compute/cpu/tw-roots.h"

#include <math.h>

/* Vector instructions for each point in a stage of each radix, with twiddles, loads and stores. */
static const double stage_costs[TW_MAX_RADIX + 1] = {
    [2] = 9,   [3] = 10,  [4] = 10.5, [5] = 13,  [6] = 13,  [7] = 16,  [8] = 13.5, [9] = 17,
    [10] = 17, [11] = 23, [12] = 17,  [13] = 26, [14] = 21, [15] = 20, [16] = 18,
};

/* Long strips lie a little apart. Otherwise their points of equal index would compete for one set
 * of the cache. */
enum {
  PADDED_LENGTH = 64,
  PADDING = 9
};

typedef struct {
  double cost;
  unsigned count;
  unsigned radices[TW_MAX_STAGES]; /* rising */
} Factors;

static Factors find_cheapest(size_t length, unsigned largest, unsigned stages_left) {
  Factors best = {.cost = length == 1 ? 0 : INFINITY};
  for (unsigned radix = largest; radix >= 2 && stages_left > 0; radix--) {
    if (length % radix != 0)
      continue;
    Factors factors = find_cheapest(length / radix, radix, stages_left - 1);
    factors.cost += stage_costs[radix];
    factors.radices[factors.count++] = radix;
    if (factors.cost < best.cost)
      best = factors;
  }
  return best;
}

double tw_strip_fft_cost(size_t length) {
  return (double)length * find_cheapest(length, TW_MAX_RADIX, TW_MAX_STAGES).cost;
}

static void fill_offsets(const TwStripFft *fft, size_t stride, gboolean inverse, guint32 *offsets) {
  for (size_t position = 0; position < fft->length; position++) {
    size_t index = 0, digits = position;
    for (unsigned i = 0; i < fft->n_stages; i++) {
      // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a radix is at least 2
      index = index * fft->stages[i].radix + digits % fft->stages[i].radix;
      digits /= fft->stages[i].radix;
    }
    offsets[position] = stride * (inverse && index ? fft->length - index : index);
  }
}

static TwStripFft *build(size_t length, Factors factors, size_t stride, gboolean inverse,
                         GError **error) {
  g_autofree TwRoots *roots = tw_roots_new(length, error);
  size_t tables_size = length * (sizeof(TwComplex) + sizeof(guint32));
  TwStripFft *fft = roots ? tw_alloc(1, sizeof *fft + tables_size, error) : NULL;
  if (!fft)
    return NULL;
  TwComplex *twiddles = (TwComplex *)(fft + 1);
  guint32 *offsets = (guint32 *)(twiddles + length);
  *fft = (TwStripFft){.length = length,
                      .pitch = length + (length >= PADDED_LENGTH ? PADDING : 0),
                      .n_stages = factors.count,
                      .offsets = offsets};

  /* The largest radix goes first, since that stage needs no twiddles. The smallest goes last, where
   * the span is long and a butterfly's points compete for one set of the cache. */
  size_t span = 1;
  for (unsigned i = 0; i < factors.count; i++) {
    unsigned radix = factors.radices[factors.count - 1 - i];
    fft->stages[i] = (TwStripStage){.radix = radix, .span = span, .twiddles = twiddles};
    for (size_t k = 0; k < span; k++)
      for (size_t j = 1; j < radix; j++)
        *twiddles++ = tw_roots_get(roots, j * k * (length / (span * radix)));
    span *= radix;
  }
  fill_offsets(fft, stride, inverse, offsets);
  return fft;
}

TwStripFft *tw_strip_fft_new(size_t length, size_t stride, gboolean inverse, GError **error) {
  return build(length, find_cheapest(length, TW_MAX_RADIX, TW_MAX_STAGES), stride, inverse, error);
}

TwStripFft *tw_strip_fft_new_with_radix(size_t length, unsigned radix, GError **error) {
  Factors factors = find_cheapest(length / radix, TW_MAX_RADIX, TW_MAX_STAGES - 1);
  factors.radices[factors.count++] = radix;
  return build(length, factors, 1, FALSE, error);
}
