/* The DFT straight from its definition:
 *
 *   Y[k] = Σ x[n]·w^(n·k)      with w = exp(−2πi/N).
 *
 * That is N products for each of N bins, and all of them are carried out. Three things need care.
 *
 * - w^N = 1, so n·k is reduced mod N in integers and looks up a table. An angle formed in floating
 *   point loses more digits the larger it grows.
 * - A long sum in single precision loses digits too, so every so often it is emptied into a double.
 * - For speed, each step of the loop takes the STEP points n, n + 1, … in vectors. All of them are
 *   multiplied by w^(n·k), the twiddle of the first, and point n + i goes into a sum of its own.
 *   That sum lacks a factor w^(i·k), which is the same at every step, so it is applied once at the
 *   end. */

#include "compute/cpu/tw-ranges.h"
#include "compute/cpu/tw-textbook.h"
#include "compute/cpu/vector/tw-methods.h"

/* A vector holds TW_LANES floats here: half as many points, each as its real and imaginary part. */
enum {
  VECTORS = 4,
  STEP = VECTORS * TW_LANES / 2,
  STEPS_PER_SUM = 64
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

/* Adds the terms of bin k from point `first` up to `end`, a whole number of steps further. */
static void add_terms(const Job *job, size_t k, size_t first, size_t end, Sum *sum) {
  const TwComplex *twiddles = job->plan->twiddles;
  size_t size = job->plan->size, power = first * k % size, power_step = STEP * k % size;
  TwFloats by_cosine[VECTORS] = {0}, by_sine[VECTORS] = {0};
  for (size_t n = first; n < end; n += STEP, power = add_powers(power, power_step, size))
    tw_unrolled_for (int v = 0; v < VECTORS; v++) {
      TwFloats points = tw_floats_load(&job->in[n].re + v * TW_LANES);
      by_cosine[v] += points * twiddles[power].re;
      by_sine[v] += points * twiddles[power].im;
    }

  /* x·w = x·Re w + i·x·Im w, which puts the two sums together. */
  TwComplex cosine_sums[STEP], sine_sums[STEP];
  memcpy(cosine_sums, by_cosine, sizeof cosine_sums);
  memcpy(sine_sums, by_sine, sizeof sine_sums);
  for (size_t i = 0, i_power = 0; i < STEP; i++, i_power = add_powers(i_power, k, size)) {
    TwComplex sum_i = {cosine_sums[i].re - sine_sums[i].im, cosine_sums[i].im + sine_sums[i].re};
    add_product(sum, sum_i, twiddles[i_power]);
  }
}

static void compute_bins(TwRange range, gpointer data) {
  const Job *job = data;
  size_t size = job->plan->size, steps_end = size - size % STEP;
  for (size_t k = range.first; k < range.end; k++) {
    Sum sum = {0};
    for (size_t n = 0; n < steps_end; n += STEPS_PER_SUM * STEP)
      add_terms(job, k, n, MIN(n + STEPS_PER_SUM * STEP, steps_end), &sum);
    /* The last few points, which do not fill a step. */
    for (size_t n = steps_end, power = n * k % size; n < size;
         n++, power = add_powers(power, k, size))
      add_product(&sum, job->in[n], job->plan->twiddles[power]);
    job->out[k] = (TwComplex){sum.re * job->plan->scale, sum.im * job->plan->scale};
  }
}

/* The bins are independent, so tw_for_each_range() may hand parts of the loop to several
 * threads. */
static void transform(const TwCpuMethod *method, const TwComplex *in, TwComplex *out,
                      gpointer scratch, const TwRun *run) {
  Job job = {.plan = (const TwTextbook *)method, .in = in, .out = out};
  size_t size = job.plan->size;
  tw_for_each_range(run, size, tw_range_length(tw_divide_up(size, TW_LANES)), compute_bins, &job);
}

TwCpuMethod *tw_dft_new(const TwPlanSpec *spec, const TwRun *run, GError **error) {
  return tw_textbook_new(&(TwCpuMethod){.transform = transform}, spec, spec->size, run, error);
}
