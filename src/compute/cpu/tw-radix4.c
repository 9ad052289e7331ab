/* The radix-4 FFT: tw-radix2.c with four quarters in place of two halves. It makes half as many
 * stages and three quarters as many products, because turning by ±i costs only a swap.
 *
 * When log2 N is odd, one radix-2 stage comes first. */

#include "compute/cpu/tw-complex.h"
#include "compute/cpu/tw-ranges.h"
#include "compute/cpu/tw-textbook.h"

typedef struct {
  const TwTextbook *plan;
  const TwComplex *in;
  TwComplex *out;
  size_t quarter; /* the length of the DFTs that this stage joins */
} Stage;

static gboolean needs_radix2_stage(size_t size) {
  return g_bit_nth_lsf(size, -1) % 2 == 1;
}

/* Where point `index` belongs: its base-4 digits backwards, then any binary digit left over. */
static size_t reverse_digits(size_t index, size_t size) {
  size_t reversed = 0;
  for (; size >= 4; size /= 4, index /= 4)
    reversed = 4 * reversed + index % 4;
  return size * reversed + index;
}

static void reorder(TwRange range, gpointer data) {
  const Stage *stage = data;
  const TwTextbook *plan = stage->plan;
  for (size_t n = range.first; n < range.end; n++)
    stage->out[reverse_digits(n, plan->size)] = tw_complex_scale(stage->in[n], plan->scale);
}

static void join_pairs(TwRange range, gpointer data) {
  const Stage *stage = data;
  for (TwComplex *y = stage->out + 2 * range.first; y < stage->out + 2 * range.end; y += 2) {
    TwComplex even = y[0], odd = y[1];
    y[0] = tw_complex_add(even, odd);
    y[1] = tw_complex_subtract(even, odd);
  }
}

static TwComplex quarter_turn(TwComplex z, gboolean inverse) {
  return inverse ? (TwComplex){-z.im, z.re} : (TwComplex){z.im, -z.re};
}

static void run_butterflies(TwRange range, gpointer data) {
  const Stage *stage = data;
  const TwComplex *twiddles = stage->plan->twiddles;
  size_t quarter = stage->quarter;
  size_t twiddle_step = stage->plan->size / (4 * quarter);
  for (size_t butterfly = range.first; butterfly < range.end; butterfly++) {
    size_t k = butterfly & (quarter - 1);
    TwComplex *y = stage->out + 4 * (butterfly - k) + k;
    TwComplex a = y[0];
    TwComplex b = tw_complex_multiply(twiddles[k * twiddle_step], y[quarter]);
    TwComplex c = tw_complex_multiply(twiddles[2 * k * twiddle_step], y[2 * quarter]);
    TwComplex d = tw_complex_multiply(twiddles[3 * k * twiddle_step], y[3 * quarter]);

    TwComplex even_sum = tw_complex_add(a, c), even_difference = tw_complex_subtract(a, c);
    TwComplex odd_sum = tw_complex_add(b, d);
    TwComplex odd_difference = quarter_turn(tw_complex_subtract(b, d), stage->plan->inverse);
    y[0] = tw_complex_add(even_sum, odd_sum);
    y[quarter] = tw_complex_add(even_difference, odd_difference);
    y[2 * quarter] = tw_complex_subtract(even_sum, odd_sum);
    y[3 * quarter] = tw_complex_subtract(even_difference, odd_difference);
  }
}

static void transform(const TwCpuMethod *method, const TwComplex *in, TwComplex *out,
                      gpointer scratch, const TwRun *run) {
  Stage stage = {.plan = (const TwTextbook *)method, .in = in, .out = out, .quarter = 1};
  size_t size = stage.plan->size;
  tw_for_each_range(run, size, TW_RANGE_STEPS, reorder, &stage);
  if (needs_radix2_stage(size)) {
    tw_for_each_range(run, size / 2, TW_RANGE_STEPS, join_pairs, &stage);
    stage.quarter = 2;
  }
  for (; stage.quarter < size; stage.quarter *= 4)
    tw_for_each_range(run, size / 4, TW_RANGE_STEPS, run_butterflies, &stage);
}

TwCpuMethod *tw_radix4_new(const TwPlanSpec *spec, const TwRun *run, GError **error) {
  return tw_textbook_new(&(TwCpuMethod){.transform = transform}, spec, spec->size * 3 / 4, run,
                         error);
}
