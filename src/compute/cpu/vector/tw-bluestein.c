/* Bluestein's algorithm, for sizes with a large prime factor. Since 2nk = n² + k² − (k − n)², with
 * the chirp c[n] = exp(−πi·n²/N) the DFT is
 *
 *   Y[k] = c[k]·Σ (x[n]·c[n])·c*[k − n].
 *
 * The sum is a convolution, which transforms of any convenient size from 2N − 1 up can do. */

#include "base/tw-memory.h"
#include "compute/cpu/tw-complex.h"
#include "compute/cpu/tw-planner.h"
#include "compute/cpu/tw-ranges.h"
#include "compute/cpu/tw-roots.h"
#include "compute/cpu/vector/tw-methods.h"

typedef struct {
  TwCpuMethod method;
  size_t size, padded_size;
  TwCpuMethod *forward, *inverse; /* of the padded size; they can work in place */
  TwComplex *chirp;
  TwComplex *response; /* the DFT of c* */
} Bluestein;

/* a·b, point by point. From `n_factors` on, the product is padded with zeros. */
typedef struct {
  const TwComplex *a, *b;
  TwComplex *product;
  size_t n_factors;
} Product;

static void multiply(TwRange range, gpointer data) {
  Product job = *(const Product *)data;
  size_t n = range.first, end = MIN(range.end, job.n_factors);
  for (; n + TW_LANES <= end; n += TW_LANES)
    tw_vector_store_points(job.product + n, tw_vector_multiply(tw_vector_load_points(job.a + n),
                                                               tw_vector_load_points(job.b + n)));
  for (; n < end; n++)
    job.product[n] = tw_complex_multiply(job.a[n], job.b[n]);
  memset(job.product + n, 0, (range.end - n) * sizeof(TwComplex));
}

static void transform(const TwCpuMethod *method, const TwComplex *in, TwComplex *out,
                      gpointer scratch, const TwRun *run) {
  const Bluestein *self = (const Bluestein *)method;
  size_t size = self->size, padded_size = self->padded_size;
  TwComplex *padded = (TwComplex *)((char *)scratch + self->forward->scratch_size);
  tw_for_each_range(run, padded_size, TW_RANGE_STEPS, multiply,
                    &(Product){.a = in, .b = self->chirp, .product = padded, .n_factors = size});
  self->forward->transform(self->forward, padded, padded, scratch, run);
  tw_for_each_range(
      run, padded_size, TW_RANGE_STEPS, multiply,
      &(Product){.a = padded, .b = self->response, .product = padded, .n_factors = padded_size});
  self->inverse->transform(self->inverse, padded, padded, scratch, run);
  tw_for_each_range(run, size, TW_RANGE_STEPS, multiply,
                    &(Product){.a = padded, .b = self->chirp, .product = out, .n_factors = size});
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

static void fill_chirp(TwRange range, gpointer data) {
  const Chirping *job = data;
  size_t size = job->self->size;
  size_t power = (guint64)range.first * range.first % (2 * size);
  for (size_t n = range.first; n < range.end; n++) {
    TwComplex root = tw_roots_get(job->roots, power);
    job->self->chirp[n] = (TwComplex){root.re, job->inverse ? -root.im : root.im};
    power += 2 * n + 1; /* (n + 1)² − n² */
    power -= power >= 2 * size ? 2 * size : 0;
  }
}

/* c*[n] for n from −(N − 1) to N − 1, wrapped round. It carries an inverse's scale too. */
static void fill_filter(TwRange range, gpointer data) {
  const Chirping *job = data;
  const Bluestein *self = job->self;
  float scale = job->inverse ? 1.0 / self->size : 1;
  for (size_t n = range.first; n < range.end; n++) {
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
  Chirping job = {.self = self, .roots = roots, .inverse = inverse};
  tw_for_each_range(run, self->size, TW_RANGE_STEPS, fill_chirp, &job);
  tw_for_each_range(run, self->padded_size, TW_RANGE_STEPS, fill_filter, &job);
  self->forward->transform(self->forward, self->response, self->response, scratch, run);
  return TRUE;
}

static void bluestein_free(TwCpuMethod *method) {
  Bluestein *self = (Bluestein *)method;
  tw_cpu_method_free(self->forward);
  tw_cpu_method_free(self->inverse);
  g_free(self->response);
  g_free(self);
}

TwCpuMethod *tw_bluestein_new(const TwPlanSpec *spec, const TwRun *run, GError **error) {
  Bluestein *self = g_new0(Bluestein, 1);
  self->method = (TwCpuMethod){.transform = transform, .free = bluestein_free};
  self->size = spec->size;
  self->padded_size = choose_padded_size(spec->size);
  g_autoptr(TwCpuMethod) method = &self->method;

  TwPlanSpec padded = {.size = self->padded_size, .algorithm = TW_ALGORITHM_TUNED};
  self->forward = tw_planner_build(&padded, run, error);
  padded.inverse = TRUE;
  self->inverse = self->forward ? tw_planner_build(&padded, run, error) : NULL;
  if (!self->inverse || !make_tables(self, spec->inverse, run, error))
    return NULL;
  method->scratch_size = self->forward->scratch_size + self->padded_size * sizeof(TwComplex);
  return g_steal_pointer(&method);
}
