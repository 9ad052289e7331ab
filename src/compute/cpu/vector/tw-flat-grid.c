/* Complex transforms that fit the cache, as a grid only one vector high. A strip of columns is then
 * one tile, which is transformed and transposed in registers, and the rows form one strip. */

#include "base/tw-memory.h"
#include "compute/cpu/tw-roots.h"
#include "compute/cpu/vector/tw-butterfly.h"
#include "compute/cpu/vector/tw-methods.h"
#include "compute/cpu/vector/tw-stages.h"

typedef struct {
  TwCpuMethod method;
  TwStripFft *row_fft;
  guint32 offsets[TW_LANES]; /* of the rows, in the input; an inverse takes them backwards */
  TwVector twiddles[];       /* for each column */
} FlatGrid;

TW_INLINE void transform_columns(const FlatGrid *grid, const TwComplex *in,
                                 const TwVector *twiddles, TwVector *to) {
  TwVector tile[TW_LANES];
  tw_unrolled_for (int row = 0; row < TW_LANES; row++)
    tile[row] = tw_vector_load_points(in + grid->offsets[row]);
  tw_butterfly_whole(tile, TW_LANES);
  tw_vectors_transpose_points(tile);
  tw_unrolled_for (int column = 0; column < TW_LANES; column++)
    to[column] = tw_vector_multiply(tile[column], tw_vector_load(twiddles + column));
}

static void transform(const TwCpuMethod *method, const TwComplex *in, TwComplex *out,
                      gpointer scratch, const TwRun *run) {
  const FlatGrid *grid = (const FlatGrid *)method;
  size_t width = grid->row_fft->length;
  TwVector *strip = scratch;
  for (size_t next = 0; next < width; next += TW_LANES) {
    size_t column = MIN(next, width - TW_LANES); /* the last tile may overlap its neighbour */
    transform_columns(grid, in + column, grid->twiddles + column, strip + column);
  }
  tw_strips_to_points(grid->row_fft, (TwStrips){.first = strip, .count = 1}, out);
}

static void flat_grid_free(TwCpuMethod *method) {
  g_free(((FlatGrid *)method)->row_fft);
  g_free(method);
}

TwCpuMethod *tw_flat_grid_new(const TwPlanSpec *spec, const TwRun *run, GError **error) {
  size_t width = spec->size / TW_LANES;
  g_autofree TwRoots *roots = tw_roots_new(spec->size, error);
  g_autofree TwStripFft *row_fft =
      roots ? tw_strip_fft_new(width, (size_t)2 * TW_LANES, spec->inverse, error) : NULL;
  FlatGrid *grid = row_fft ? tw_alloc(1, sizeof *grid + width * sizeof(TwVector), error) : NULL;
  if (!grid)
    return NULL;
  grid->method = (TwCpuMethod){
      .scratch_size = width * sizeof(TwVector), .transform = transform, .free = flat_grid_free};
  grid->row_fft = g_steal_pointer(&row_fft);
  for (size_t row = 0; row < TW_LANES; row++)
    grid->offsets[row] = width * (spec->inverse ? (TW_LANES - row) % TW_LANES : row);
  double scale = spec->inverse ? 1.0 / spec->size : 1;
  for (size_t column = 0; column < width; column++)
    for (size_t lane = 0; lane < TW_LANES; lane++) {
      TwComplex root = tw_roots_get(roots, column * tw_point_in_lane(lane));
      grid->twiddles[column].re[lane] = scale * root.re;
      grid->twiddles[column].im[lane] = (spec->inverse ? -scale : scale) * root.im;
    }
  return &grid->method;
}
