/* Bluestein's algorithm, for sizes with a large prime factor. Since 2nk = n² + k² − (k − n)², with
 * the chirp c[n] = exp(−πi·n²/N) the DFT is
 *
 *   Y[k] = c[k]·Σ (x[n]·c[n])·c*[k − n].
 *
 * The sum is a convolution, which transforms of any convenient size from 2N − 1 up can do. */

#include "base/tw-memory.h"
#include "compute/cpu/tw-complex.h"
#include "compute/cpu/tw-planner.h"
#include "compute/cpu/tw-roots.h"
#include "compute/cpu/tw-slices.h"
#include "compute/cpu/vector/tw-kernels.h"

typedef struct {
  TwKernel kernel;
  size_t size, padded_size;
  TwKernel *forward, *inverse; /* grids, which may write over their input */
  TwComplex *chirp;
  TwComplex *response; /* the DFT of c* */
} Bluestein;

/* Beyond the first `n_factors` the product is zero. */
typedef struct {
  const TwComplex *a, *b;
  TwComplex *product;
  size_t n_factors;
} Product;

static void multiply(TwSlice slice, gpointer data) {
  Product job = *(const Product *)data;
  size_t n = slice.first, end = MIN(slice.end, job.n_factors);
  for (; n + TW_LANES <= end; n += TW_LANES)
    tw_vector_store_points(job.product + n, tw_vector_multiply(tw_vector_load_points(job.a + n),
                                                               tw_vector_load_points(job.b + n)));
  for (; n < end; n++)
    job.product[n] = tw_complex_multiply(job.a[n], job.b[n]);
  memset(job.product + n, 0, (slice.end - n) * sizeof(TwComplex));
}

static void transform(const TwKernel *kernel, const TwComplex *in, TwComplex *out, gpointer scratch,
                      const TwRun *run) {
  const Bluestein *self = (const Bluestein *)kernel;
  size_t size = self->size, padded_size = self->padded_size;
  TwComplex *padded = (TwComplex *)((char *)scratch + self->forward->scratch_size);
  tw_slices_run(run, padded_size, TW_SLICE_STEPS, multiply,
                &(Product){in, self->chirp, padded, size});
  self->forward->transform(self->forward, padded, padded, scratch, run);
  tw_slices_run(run, padded_size, TW_SLICE_STEPS, multiply,
                &(Product){padded, self->response, padded, padded_size});
  self->inverse->transform(self->inverse, padded, padded, scratch, run);
  tw_slices_run(run, size, TW_SLICE_STEPS, multiply, &(Product){padded, self->chirp, out, size});
}

/* A power of two times 1, 9/8, 5/4, 3/2 or 7/4: never much too long, and quick to transform. */
static size_t choose_padded_size(size_t size) {
  static const size_t eighths[] = {8, 9, 10, 12, 14};
  for (size_t unit = 16;; unit *= 2)
    for (size_t i = 0; i < G_N_ELEMENTS(eighths); i++)
      if (eighths[i] * unit >= 2 * size - 1)
        return eighths[i] * unit;
}

typedef struct {
  Bluestein *self;
  const TwRoots *roots;
  gboolean inverse;
} Chirping;

static void fill_chirp(TwSlice slice, gpointer data) {
  const Chirping *job = data;
  size_t size = job->self->size;
  size_t power = (guint64)slice.first * slice.first % (2 * size);
  for (size_t n = slice.first; n < slice.end; n++) {
    TwComplex root = tw_roots_get(job->roots, power);
    job->self->chirp[n] = (TwComplex){root.re, job->inverse ? -root.im : root.im};
    power += 2 * n + 1;
    power -= power >= 2 * size ? 2 * size : 0;
  }
}

/* c*[n] for n from −(N − 1) to N − 1, wrapped round. It carries an inverse's scale too. */
static void fill_filter(TwSlice slice, gpointer data) {
  const Chirping *job = data;
  const Bluestein *self = job->self;
  float scale = job->inverse ? 1.0 / self->size : 1;
  for (size_t n = slice.first; n < slice.end; n++) {
    size_t distance = MIN(n, self->padded_size - n);
    TwComplex chirp = distance < self->size ? self->chirp[distance] : (TwComplex){0};
    self->response[n] = (TwComplex){scale * chirp.re, -scale * chirp.im};
  }
}

static gboolean make_tables(Bluestein *self, gboolean inverse, const TwRun *run, GError **error) {
  g_autofree TwRoots *roots = tw_roots_new(2 * self->size, error);
  g_autofree gpointer scratch = roots ? tw_alloc(1, self->forward->scratch_size, error) : NULL;
  self->response = scratch ? tw_new(TwComplex, self->padded_size + self->size, error) : NULL;
  if (!self->response)
    return FALSE;
  self->chirp = self->response + self->padded_size;
  Chirping job = {self, roots, inverse};
  tw_slices_run(run, self->size, TW_SLICE_STEPS, fill_chirp, &job);
  tw_slices_run(run, self->padded_size, TW_SLICE_STEPS, fill_filter, &job);
  self->forward->transform(self->forward, self->response, self->response, scratch, run);
  return TRUE;
}

static void bluestein_free(TwKernel *kernel) {
  Bluestein *self = (Bluestein *)kernel;
  tw_kernel_free(self->forward);
  tw_kernel_free(self->inverse);
  g_free(self->response);
  g_free(self);
}

TwKernel *tw_bluestein_new(const TwPlanSpec *spec, const TwRun *run, GError **error) {
  Bluestein *self = g_new0(Bluestein, 1);
  self->kernel = (TwKernel){.transform = transform, .free = bluestein_free};
  self->size = spec->size;
  self->padded_size = choose_padded_size(spec->size);
  g_autoptr(TwKernel) kernel = &self->kernel;

  TwPlanSpec padded = {.size = self->padded_size, .algorithm = TW_ALGORITHM_TUNED};
  self->forward = tw_planner_build(&padded, run, error);
  padded.inverse = TRUE;
  self->inverse = self->forward ? tw_planner_build(&padded, run, error) : NULL;
  if (!self->inverse || !make_tables(self, spec->inverse, run, error))
    return NULL;
  kernel->scratch_size = self->forward->scratch_size + self->padded_size * sizeof(TwComplex);
  return g_steal_pointer(&kernel);
}
