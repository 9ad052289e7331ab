#include "compute/tw-test-reference.h"

#include "base/tw-cmplx.h"
#include "base/tw-parallel.h"
#include "compute/tw-test-data.h"

#include <math.h>

#define WINDOW_TOLERANCE 1e-6
enum {
  TASK_LENGTH = 1 << 15,
  MAX_MISALIGNMENT = 16
};

/* The product written out, because C's own spends most of its time looking for infinities. */
static complex double times(complex double a, complex double b) {
  return CMPLX(creal(a) * creal(b) - cimag(a) * cimag(b),
               creal(a) * cimag(b) + cimag(a) * creal(b));
}

/* Stockham's FFT for a power of two, and Bluestein's convolution through it for any other size. */
typedef struct {
  size_t size, padded;
  complex double *roots, *chirp, *response;
  complex double *data, *spare;
  size_t stride; /* of the stage in progress */
} Dft;

static void run_tasks(Dft *dft, size_t count, TwParallelFunc func) {
  tw_parallel_for(0, (count + TASK_LENGTH - 1) / TASK_LENGTH, func, dft);
}

static void fill_roots(size_t task, unsigned worker, gpointer data) {
  Dft *dft = data;
  for (size_t j = task * TASK_LENGTH; j < MIN((task + 1) * TASK_LENGTH, dft->padded / 2); j++)
    dft->roots[j] = cexp(-2 * G_PI * I * (double)j / (double)dft->padded);
}

static void run_stage(size_t task, unsigned worker, gpointer data) {
  const Dft *dft = data;
  size_t half = dft->padded / 2, stride = dft->stride;
  for (size_t j = task * TASK_LENGTH; j < MIN((task + 1) * TASK_LENGTH, half); j++) {
    size_t base = j & ~(stride - 1);
    complex double a = dft->data[j], b = dft->data[j + half];
    dft->spare[j + base] = a + b;
    dft->spare[j + base + stride] = times(a - b, dft->roots[base]);
  }
}

static void run_fft(Dft *dft) {
  for (dft->stride = 1; dft->stride < dft->padded; dft->stride *= 2) {
    run_tasks(dft, dft->padded / 2, run_stage);
    complex double *result = dft->spare;
    dft->spare = dft->data;
    dft->data = result;
  }
}

static Dft dft_new(size_t size) {
  size_t padded = tw_is_power_of_two(size) ? size : (size_t)2 << g_bit_storage(size);
  Dft dft = {.size = size, .padded = padded};
  dft.roots = g_new(complex double, padded / 2);
  dft.data = g_new0(complex double, padded);
  dft.spare = g_new(complex double, padded);
  run_tasks(&dft, padded / 2, fill_roots);
  if (padded == size)
    return dft;

  dft.chirp = g_new(complex double, size);
  for (size_t n = 0; n < size; n++) {
    dft.chirp[n] = cexp(-G_PI * I * (double)(n * n % (2 * size)) / (double)size);
    dft.data[n] = dft.data[(padded - n) % padded] = conj(dft.chirp[n]) / (double)padded;
  }
  run_fft(&dft);
  dft.response = g_memdup2(dft.data, padded * sizeof *dft.data);
  return dft;
}

static void dft_clear(Dft *dft) {
  g_free(dft->roots);
  g_free(dft->chirp);
  g_free(dft->response);
  g_free(dft->data);
  g_free(dft->spare);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Dft, dft_clear)

/* Transforms the first `size` values of dft->data. */
static void dft_run(Dft *dft) {
  if (dft->chirp)
    for (size_t n = 0; n < dft->padded; n++)
      dft->data[n] = n < dft->size ? times(dft->data[n], dft->chirp[n]) : 0;
  run_fft(dft);
  if (!dft->chirp)
    return;
  for (size_t k = 0; k < dft->padded; k++)
    dft->data[k] = conj(times(dft->data[k], dft->response[k]));
  run_fft(dft);
  for (size_t k = 0; k < dft->size; k++)
    dft->data[k] = times(conj(dft->data[k]), dft->chirp[k]);
}

double *tw_test_reference_transform(const TwComplex *in, size_t size, size_t batch,
                                    gboolean inverse) {
  g_auto(Dft) dft = dft_new(size);
  complex double *out = g_new(complex double, size *batch);
  for (size_t first = 0; first < size * batch; first += size) {
    for (size_t n = 0; n < size; n++)
      dft.data[n] = in[first + n].re + I * in[first + n].im;
    dft_run(&dft);
    for (size_t k = 0; k < size; k++)
      out[first + k] = inverse ? dft.data[k ? size - k : 0] / (double)size : dft.data[k];
  }
  return (double *)out;
}

static double bessel_i0(double x) {
  double sum = 1, root = 1;
  for (int k = 1; root * root > 1e-20 * sum; k++) {
    root *= x / (2 * k);
    sum += root * root;
  }
  return sum;
}

static double cosine_window(TwWindowKind kind, double x) {
  switch (kind) {
  case TW_WINDOW_HANN:
    return pow(sin(x / 2), 2);
  case TW_WINDOW_HAMMING:
    return 0.54 - 0.46 * cos(x);
  case TW_WINDOW_BLACKMAN_HARRIS:
    return 0.35875 - 0.48829 * cos(x) + 0.14128 * cos(2 * x) - 0.01168 * cos(3 * x);
  case TW_WINDOW_FLAT_TOP:
    return 0.21557895 - 0.41663158 * cos(x) + 0.277263158 * cos(2 * x) - 0.083578947 * cos(3 * x) +
           0.006947368 * cos(4 * x);
  default:
    return 1;
  }
}

double *tw_test_reference_window(const TwWindow *window, size_t length) {
  double *coefficients = g_new(double, length);
  double middle = ((double)length - 1) / 2, peak = bessel_i0(window->beta);
  for (size_t n = 0; n < length; n++) {
    if (length == 1)
      coefficients[n] = 1;
    else if (window->kind == TW_WINDOW_KAISER)
      coefficients[n] =
          bessel_i0(window->beta * sqrt(1 - pow(((double)n - middle) / middle, 2))) / peak;
    else
      coefficients[n] = cosine_window(window->kind, 2 * G_PI * (double)n / (double)length);
  }
  return coefficients;
}

static size_t count_groups(const TwFrames *frames) {
  return frames->group_ends ? frames->n_groups : 1;
}

double *tw_test_reference_power(const TwPlanSpec *spec, const TwFrames *frames) {
  size_t n_bins = tw_bin_count(spec->size);
  size_t window_length = spec->window_length ? spec->window_length : spec->size;
  g_autofree double *window = tw_test_reference_window(&spec->window, window_length);
  g_auto(Dft) dft = dft_new(spec->size);
  size_t row_length = tw_row_length(spec->size, spec->reduction);
  size_t n_maxima = tw_row_count_maxima(spec->size, spec->reduction);
  double *rows = g_new0(double, count_groups(frames) * row_length);
  for (size_t frame = 0, group = 0; frame < frames->n_frames; frame++) {
    if (frames->group_ends && frame == frames->group_ends[group])
      group++;
    for (size_t n = 0; n < spec->size; n++)
      dft.data[n] = n < window_length ? window[n] * frames->samples[frame * frames->hop + n] : 0;
    dft_run(&dft);
    double *row = rows + group * row_length;
    for (size_t k = 0; k < row_length; k++) {
      double power = creal(times(dft.data[k % n_bins], conj(dft.data[k % n_bins])));
      row[k] = k >= n_maxima ? row[k] + power : fmax(row[k], power);
    }
  }
  return rows;
}

static size_t random_misalignment(void) {
  return g_test_rand_bit() ? 0 : g_test_rand_int_range(1, MAX_MISALIGNMENT);
}

void tw_test_check_transform(const TwPlan *plan, size_t batch, const TwRun *run) {
  const TwPlanSpec *spec = &plan->spec;
  size_t n_floats = 2 * spec->size;
  g_auto(TwTestBuffer) in = tw_test_buffer_new_random(n_floats * batch, random_misalignment());
  g_auto(TwTestBuffer) out = tw_test_buffer_new(n_floats * batch, random_misalignment());
  g_autoptr(GError) error = NULL;
  tw_plan_transform(plan, in.points, out.points, batch, run, &error);
  g_assert_no_error(error);

  /* Coming second, this also notices a transform that has changed its input. */
  g_autofree double *expected =
      tw_test_reference_transform(in.points, spec->size, batch, spec->inverse);
  for (size_t first = 0; first < n_floats * batch; first += n_floats)
    tw_test_assert_within(tw_test_error(out.floats + first, expected + first, n_floats),
                          tw_algorithm_tolerance(spec->algorithm, spec->size),
                          spec->inverse ? "inverse" : "forward", spec->size);
}

double tw_test_power_tolerance(const TwPlanSpec *spec) {
  return 2 * (WINDOW_TOLERANCE + tw_algorithm_tolerance(spec->algorithm, spec->size));
}

void tw_test_check_power(const TwPlan *plan, const TwFrames *layout, const TwRun *run) {
  const TwPlanSpec *spec = &plan->spec;
  size_t n_bins = tw_bin_count(spec->size);
  g_auto(TwTestBuffer) samples =
      tw_test_buffer_new_random(tw_frames_span(layout, spec->size), random_misalignment());
  g_auto(TwTestBuffer) rows = tw_test_buffer_new(
      count_groups(layout) * tw_row_length(spec->size, spec->reduction), random_misalignment());
  TwFrames frames = *layout;
  frames.samples = samples.floats;
  g_autoptr(GError) error = NULL;
  tw_plan_power(plan, &frames, rows.floats, run, &error);
  g_assert_no_error(error);

  g_autofree double *expected = tw_test_reference_power(spec, &frames);
  for (size_t first = 0; first < rows.n_floats; first += n_bins)
    tw_test_assert_within(
        tw_test_error(rows.floats + first, expected + first, n_bins), tw_test_power_tolerance(spec),
        spec->reduction == TW_REDUCTION_POWER_SUM ? "summed power" : "largest power", spec->size);
}
