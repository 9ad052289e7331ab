/* The radix-2 FFT of Cooley and Tukey, as textbooks draw it.
 *
 * If E and O are the DFTs of a signal's even and odd points, each of length h, then the signal's
 * own DFT, of length 2h, is
 *
 *   Y[k]     = E[k] + w·O[k]
 *   Y[k + h] = E[k] − w·O[k]      with the twiddle w = exp(−2πi·k/2h).
 *
 * That pair of lines is a butterfly. Splitting even from odd again and again ends at single points,
 * which are their own DFTs, and leaves point n at the place whose binary digits are n's backwards.
 * So we put the points in that order, and join neighbours into DFTs of length 2, 4, … N:
 * log2 N stages of N/2 butterflies. */

#include "compute/cpu/tw-complex.h"
#include "compute/cpu/tw-ranges.h"
#include "compute/cpu/tw-textbook.h"

typedef struct {
  const TwTextbook *plan;
  const TwComplex *in;
  TwComplex *out;
  size_t half; /* h, the length of the DFTs that this stage joins */
} Stage;

static size_t reverse_bits(size_t index, size_t size) {
  size_t reversed = 0;
  for (; size > 1; size /= 2, index /= 2)
    reversed = 2 * reversed + index % 2;
  return reversed;
}

static void reorder(TwRange range, gpointer data) {
  const Stage *stage = data;
  const TwTextbook *plan = stage->plan;
  for (size_t n = range.first; n < range.end; n++)
    stage->out[n] = tw_complex_scale(stage->in[reverse_bits(n, plan->size)], plan->scale);
}

static void run_butterflies(TwRange range, gpointer data) {
  const Stage *stage = data;
  size_t half = stage->half;
  size_t twiddle_step = stage->plan->size / (2 * half);
  for (size_t butterfly = range.first; butterfly < range.end; butterfly++) {
    size_t k = butterfly & (half - 1);               /* butterfly mod half, a power of two */
    TwComplex *y = stage->out + 2 * (butterfly - k); /* E starts here, and O follows it */
    TwComplex even = y[k];
    TwComplex odd = tw_complex_multiply(stage->plan->twiddles[k * twiddle_step], y[k + half]);
    y[k] = tw_complex_add(even, odd);
    y[k + half] = tw_complex_subtract(even, odd);
  }
}

/* The butterflies of one stage are independent, so tw_for_each_range() may hand parts of the loop
 * to several threads. */
static void transform(const TwCpuMethod *method, const TwComplex *in, TwComplex *out,
                      gpointer scratch, const TwRun *run) {
  Stage stage = {.plan = (const TwTextbook *)method, .in = in, .out = out};
  size_t size = stage.plan->size;
  tw_for_each_range(run, size, TW_RANGE_STEPS, reorder, &stage);
  for (stage.half = 1; stage.half < size; stage.half *= 2)
    tw_for_each_range(run, size / 2, TW_RANGE_STEPS, run_butterflies, &stage);
}

TwCpuMethod *tw_radix2_new(const TwPlanSpec *spec, const TwRun *run, GError **error) {
  return tw_textbook_new(&(TwCpuMethod){.transform = transform}, spec, spec->size / 2, run, error);
}
