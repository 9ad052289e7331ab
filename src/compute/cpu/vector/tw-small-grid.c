/* Complex transforms so small that the whole grid stays in registers. The grid is one vector wide,
 * or else half a vector, and then two or four transforms share each vector. */

#include "base/tw-memory.h"
#include "compute/cpu/tw-roots.h"
#include "compute/cpu/vector/tw-butterfly.h"
#include "compute/cpu/vector/tw-methods.h"

typedef struct {
  TwCpuMethod method;
  size_t height, width;
  TwVector twiddles[TW_LANES]; /* for each row */
} SmallGrid;

#define EVEN_LANES(i) ((i) % 2 ? (i)-1 + TW_LANES : (i))
#define ODD_LANES(i) ((i) % 2 ? (i) + TW_LANES : (i) + 1)

/* Two squares at once. By tw_point_in_lane(), each has two neighbouring lanes of every quad. */
TW_INLINE void transpose_halves(TwVector rows[TW_LANES / 2]) {
  TwVector evens[TW_QUADS], odds[TW_QUADS];
  tw_unrolled_for (size_t i = 0; i < TW_QUADS; i++) {
    evens[i] = TW_SHUFFLE_BOTH(rows[2 * i], rows[2 * i + 1], EVEN_LANES);
    odds[i] = TW_SHUFFLE_BOTH(rows[2 * i], rows[2 * i + 1], ODD_LANES);
  }
  tw_vectors_transpose_quads(evens);
  tw_vectors_transpose_quads(odds);
  tw_unrolled_for (size_t i = 0; i < TW_QUADS; i++) {
    rows[2 * i] = evens[i];
    rows[2 * i + 1] = odds[i];
  }
}

/* An inverse transform is a forward one with real and imaginary parts exchanged. */
TW_INLINE TwVector exchange_if(gboolean inverse, TwVector a) {
  return inverse ? (TwVector){a.im, a.re} : a;
}

/* Applies the twiddles too, which carry an inverse's scale. Each vector takes half its points from
 * `first` and half from `second`. */
TW_INLINE void transform_columns(const SmallGrid *grid, size_t height, size_t width,
                                 gboolean inverse, const TwComplex *first, const TwComplex *second,
                                 TwVector *x) {
  tw_unrolled_for (size_t row = 0; row < height; row++)
    x[row] = exchange_if(inverse, tw_vector_load_halves(first + row * width, second + row * width));
  tw_butterfly_whole(x, height);
  tw_unrolled_for (size_t row = inverse ? 0 : 1; row < height; row++)
    x[row] = tw_vector_multiply(x[row], tw_vector_load(&grid->twiddles[row]));
}

/* The second half of each vector lies `apart` from the first: in the same row, in the next
 * transform, or, for a last transform on its own, in the same place. */
TW_INLINE void run_grids(const SmallGrid *grid, size_t height, size_t width, gboolean inverse,
                         const TwComplex *in, TwComplex *out, size_t count) {
  const size_t size = height * width;
  for (size_t i = 0; i < count; i += TW_LANES / width) {
    size_t apart = width == TW_LANES ? TW_LANES / 2 : i + 1 < count ? size : 0;
    TwVector x[TW_LANES];
    transform_columns(grid, height, width, inverse, in + i * size, in + i * size + apart, x);
    tw_unrolled_for (size_t first = 0; first < height; first += width) {
      TwVector *tile = x + first;
      if (width == TW_LANES)
        tw_vectors_transpose_points(tile);
      else
        transpose_halves(tile);
      tw_butterfly_whole(tile, width);
      tw_unrolled_for (size_t column = 0; column < width; column++) {
        TwComplex *bins = out + i * size + column * height + first;
        tw_vector_store_halves(bins, bins + apart, exchange_if(inverse, tile[column]));
      }
    }
  }
}

#define LOW_HALVES(i) ((i) < TW_LANES / 2 ? (i) : (i) + TW_LANES / 2)
#define HIGH_HALVES(i) (LOW_HALVES(i) + TW_LANES / 2)

/* A grid half as high as it is wide is no square to transpose, so two pairs make one. */
TW_INLINE void run_low_grids(const SmallGrid *grid, gboolean inverse, const TwComplex *in,
                             TwComplex *out, size_t count) {
  const size_t width = TW_LANES / 2, height = width / 2, size = height * width;
  for (size_t first = 0; first < count; first += 4) {
    size_t starts[4];
    tw_unrolled_for (size_t i = 0; i < 4; i++)
      starts[i] = MIN(first + i, count - 1) * size;
    TwVector x[TW_LANES / 2];
    tw_unrolled_for (size_t pair = 0; pair < 2; pair++)
      transform_columns(grid, height, width, inverse, in + starts[2 * pair],
                        in + starts[2 * pair + 1], x + pair * height);
    transpose_halves(x);
    tw_butterfly_whole(x, width);
    tw_unrolled_for (size_t column = 0; column < width; column += 2) {
      TwVector a = exchange_if(inverse, x[column]), b = exchange_if(inverse, x[column + 1]);
      TwComplex *bins = out + column * height;
      tw_vector_store_halves(bins + starts[0], bins + starts[1], TW_SHUFFLE_BOTH(a, b, LOW_HALVES));
      tw_vector_store_halves(bins + starts[2], bins + starts[3],
                             TW_SHUFFLE_BOTH(a, b, HIGH_HALVES));
    }
  }
}

TW_INLINE void run_any_grids(const SmallGrid *grid, gboolean inverse, const TwComplex *in,
                             TwComplex *out, size_t count) {
  if (grid->width == TW_LANES)
    run_grids(grid, TW_LANES, TW_LANES, inverse, in, out, count);
  else if (grid->height == TW_LANES)
    run_grids(grid, TW_LANES, TW_LANES / 2, inverse, in, out, count);
  else if (grid->height == TW_LANES / 2)
    run_grids(grid, TW_LANES / 2, TW_LANES / 2, inverse, in, out, count);
  else
    run_low_grids(grid, inverse, in, out, count);
}

static void run_forward(const TwCpuMethod *method, const TwComplex *in, TwComplex *out,
                        size_t count, gpointer scratch) {
  run_any_grids((const SmallGrid *)method, FALSE, in, out, count);
}

static void run_inverse(const TwCpuMethod *method, const TwComplex *in, TwComplex *out,
                        size_t count, gpointer scratch) {
  run_any_grids((const SmallGrid *)method, TRUE, in, out, count);
}

static void transform(const TwCpuMethod *method, const TwComplex *in, TwComplex *out,
                      gpointer scratch, const TwRun *run) {
  method->transform_batch(method, in, out, 1, scratch);
}

static void small_grid_free(TwCpuMethod *method) {
  g_free(method);
}

TwCpuMethod *tw_small_grid_new(const TwPlanSpec *spec, const TwRun *run, GError **error) {
  size_t size = spec->size, tile = (size_t)TW_LANES * TW_LANES;
  g_autofree TwRoots *roots = tw_roots_new(size, error);
  SmallGrid *grid = roots ? tw_new0(SmallGrid, 1, error) : NULL;
  if (!grid)
    return NULL;
  grid->method = (TwCpuMethod){.transform = transform,
                               .transform_batch = spec->inverse ? run_inverse : run_forward,
                               .free = small_grid_free};
  grid->width = size == tile ? TW_LANES : TW_LANES / 2;
  grid->height = size / grid->width;
  float scale = spec->inverse ? 1.0F / (float)size : 1;
  for (size_t row = 0; row < grid->height; row++)
    for (size_t lane = 0; lane < TW_LANES; lane++) {
      TwComplex root = tw_roots_get(roots, row * (tw_point_in_lane(lane) % grid->width));
      grid->twiddles[row].re[lane] = scale * root.re;
      grid->twiddles[row].im[lane] = scale * root.im;
    }
  return &grid->method;
}
