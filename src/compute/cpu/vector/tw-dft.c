/* The DFT straight from its definition:
 *
 *   Y[k] = Σ x[n]·w^(n·k)      with w = exp(−2πi/N).
 *
 * That is N products for each of N bins, and all of them are carried out. Three things need care.
 *
 * - w^N = 1, so n·k is reduced mod N in integers and looks up a table. An angle formed in floating
 *   point loses more digits the larger it grows.
 * - A long sum in single precision loses digits too, so every so often it is emptied into a double.
 * - For speed we take a block of neighbouring points at once. Since w^((n + i)·k) =
 * w^(n·k)·w^(i·k), they can all be multiplied by the first one's twiddle; place i in the block
 * keeps a sum of its own, which gets its w^(i·k) at the end. */

#include "compute/cpu/tw-slices.h"
#include "compute/cpu/tw-textbook.h"
#include "compute/cpu/vector/tw-kernels.h"

/* A vector holds TW_LANES floats here: half as many points, each as its real and imaginary part. */
enum {
  VECTORS = 4,
  BLOCK = VECTORS * TW_LANES / 2,
  BLOCKS_PER_SUM = 64
};

typedef struct {
  double re, im;
} Sum;

typedef struct {
  const TwTextbook *plan;
  const TwComplex *in;
  TwComplex *out;
} Job;

/* (a + b) mod size, for a and b below it. */
static size_t add_powers(size_t a, size_t b, size_t size) {
  return a + b < size ? a + b : a + b - size;
}

static void add_product(Sum *sum, TwComplex x, TwComplex w) {
  sum->re += x.re * w.re - x.im * w.im;
  sum->im += x.re * w.im + x.im * w.re;
}

/* Adds the terms of bin k for the whole blocks from point `first` up to `end`. */
static void add_blocks(const Job *job, size_t k, size_t first, size_t end, Sum *sum) {
  const TwComplex *twiddles = job->plan->twiddles;
  size_t size = job->plan->size, power = first * k % size, step = BLOCK * k % size;
  TwFloats by_cosine[VECTORS] = {0}, by_sine[VECTORS] = {0};
  for (size_t n = first; n < end; n += BLOCK, power = add_powers(power, step, size))
    tw_unrolled_for (int v = 0; v < VECTORS; v++) {
      TwFloats points = tw_floats_load(&job->in[n].re + v * TW_LANES);
      by_cosine[v] += points * twiddles[power].re;
      by_sine[v] += points * twiddles[power].im;
    }

  TwComplex cosine_sums[BLOCK], sine_sums[BLOCK];
  memcpy(cosine_sums, by_cosine, sizeof cosine_sums);
  memcpy(sine_sums, by_sine, sizeof sine_sums);
  for (size_t i = 0, place_power = 0; i < BLOCK;
       i++, place_power = add_powers(place_power, k, size)) {
    TwComplex place_sum = {cosine_sums[i].re - sine_sums[i].im,
                           cosine_sums[i].im + sine_sums[i].re};
    add_product(sum, place_sum, twiddles[place_power]);
  }
}

static void compute_bins(TwSlice slice, gpointer data) {
  const Job *job = data;
  size_t size = job->plan->size, in_blocks = size - size % BLOCK;
  for (size_t k = slice.first; k < slice.end; k++) {
    Sum sum = {0};
    for (size_t n = 0; n < in_blocks; n += BLOCKS_PER_SUM * BLOCK)
      add_blocks(job, k, n, MIN(n + BLOCKS_PER_SUM * BLOCK, in_blocks), &sum);
    for (size_t n = in_blocks, power = n * k % size; n < size;
         n++, power = add_powers(power, k, size))
      add_product(&sum, job->in[n], job->plan->twiddles[power]);
    job->out[k] = (TwComplex){sum.re * job->plan->scale, sum.im * job->plan->scale};
  }
}

/* The bins are independent, so threads can share them. */
static void transform(const TwKernel *kernel, const TwComplex *in, TwComplex *out, gpointer scratch,
                      const TwRun *run) {
  Job job = {(const TwTextbook *)kernel, in, out};
  size_t size = job.plan->size;
  tw_slices_run(run, size, tw_slice_length(tw_divide_up(size, TW_LANES)), compute_bins, &job);
}

TwKernel *tw_dft_new(const TwPlanSpec *spec, const TwRun *run, GError **error) {
  return tw_textbook_new(&(TwKernel){.transform = transform}, spec, spec->size, run, error);
}
