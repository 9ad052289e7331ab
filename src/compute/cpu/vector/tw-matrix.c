/* For sizes too small to make a grid: the DFT as a product with its matrix, a vector of bins at a
 * time. */

#include "base/tw-memory.h"
#include "compute/cpu/tw-ranges.h"
#include "compute/cpu/tw-roots.h"
#include "compute/cpu/vector/tw-methods.h"

typedef struct {
  TwCpuMethod method;
  size_t size;
  TwVector entries[]; /* for each vector of bins, for each point */
} Matrix;

static void transform(const TwCpuMethod *method, const TwComplex *in, TwComplex *out,
                      gpointer scratch, const TwRun *run) {
  const Matrix *matrix = (const Matrix *)method;
  const TwVector *entry = matrix->entries;
  size_t size = matrix->size;
  for (size_t k = 0; k < size; k += TW_LANES) {
    TwVector by_re = {0}, by_im = {0};
    for (size_t n = 0; n < size; n++, entry++) {
      by_re = tw_vector_add(by_re, tw_vector_scale(*entry, in[n].re));
      by_im = tw_vector_add(by_im, tw_vector_scale(*entry, in[n].im));
    }
    TwVector bins = tw_vector_subtract(by_re, tw_vector_times_minus_i(by_im));
    if (k + TW_LANES <= size) {
      tw_vector_store_points(out + k, bins);
    } else {
      tw_vector_store_points(scratch, bins);
      memcpy(out + k, scratch, (size - k) * sizeof *out);
    }
  }
}

static void matrix_free(TwCpuMethod *method) {
  g_free(method);
}

TwCpuMethod *tw_matrix_new(const TwPlanSpec *spec, const TwRun *run, GError **error) {
  size_t size = spec->size, n_entries = tw_divide_up(size, TW_LANES) * size;
  g_autofree TwComplex *roots = tw_roots_tabulate(spec, size, run, error);
  Matrix *matrix = roots ? tw_alloc(1, sizeof *matrix + n_entries * sizeof(TwVector), error) : NULL;
  if (!matrix)
    return NULL;
  matrix->method =
      (TwCpuMethod){.scratch_size = sizeof(TwVector), .transform = transform, .free = matrix_free};
  matrix->size = size;

  double scale = spec->inverse ? 1.0 / size : 1;
  for (size_t entry = 0; entry < n_entries; entry++)
    for (size_t lane = 0; lane < TW_LANES; lane++) {
      size_t n = entry % size, k = entry / size * TW_LANES + tw_point_in_lane(lane);
      matrix->entries[entry].re[lane] = scale * roots[n * k % size].re;
      matrix->entries[entry].im[lane] = scale * roots[n * k % size].im;
    }
  return &matrix->method;
}
