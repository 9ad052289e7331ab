/* Complex transforms so small that the whole grid stays in registers. The grid is one vector wide,
 * or else half a vector, and then two transforms share each vector. */

#include "base/tw-memory.h"
#include "compute/cpu/tw-roots.h"
#include "compute/cpu/vector/tw-butterfly.h"
#include "compute/cpu/vector/tw-methods.h"

typedef struct {
  TwCpuMethod method;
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

/* `apart` is the distance from the first half of a vector's points to the second. */
TW_INLINE void run_grid(const SmallGrid *grid, int height, int width, gboolean inverse,
                        const TwComplex *in, TwComplex *out, size_t apart) {
  TwVector x[TW_LANES];
  tw_unrolled_for (int row = 0; row < height; row++)
    x[row] =
        exchange_if(inverse, tw_vector_load_halves(in + row * width, in + row * width + apart));
  tw_butterfly_whole(x, height);
  tw_unrolled_for (int first = 0; first < height; first += width) {
    TwVector *tile = x + first;
    tw_unrolled_for (int row = first; row < first + width; row++)
      if (row > 0 || inverse)
        x[row] = tw_vector_multiply(x[row], tw_vector_load(&grid->twiddles[row]));
    if (width == TW_LANES)
      tw_vectors_transpose_points(tile);
    else
      transpose_halves(tile);
    tw_butterfly_whole(tile, width);
    tw_unrolled_for (int column = 0; column < width; column++) {
      TwComplex *bins = out + column * height + first;
      tw_vector_store_halves(bins, bins + apart, exchange_if(inverse, tile[column]));
    }
  }
}

/* A last transform on its own fills both halves of the vectors. */
TW_INLINE void run_grids(const TwCpuMethod *method, int height, int width, gboolean inverse,
                         const TwComplex *in, TwComplex *out, size_t count) {
  const size_t size = (size_t)height * width;
  for (size_t i = 0; i < count; i += TW_LANES / width)
    run_grid((const SmallGrid *)method, height, width, inverse, in + i * size, out + i * size,
             width == TW_LANES ? TW_LANES / 2
             : i + 1 < count   ? size
                               : 0);
}

#define DEFINE_BATCH(name, height, width, inverse)                                                 \
  static void name(const TwCpuMethod *method, const TwComplex *in, TwComplex *out, size_t count,   \
                   gpointer scratch) {                                                             \
    run_grids(method, height, width, inverse, in, out, count);                                     \
  }
DEFINE_BATCH(forward_quarter, TW_LANES / 2, TW_LANES / 2, FALSE)
DEFINE_BATCH(inverse_quarter, TW_LANES / 2, TW_LANES / 2, TRUE)
DEFINE_BATCH(forward_half, TW_LANES, TW_LANES / 2, FALSE)
DEFINE_BATCH(inverse_half, TW_LANES, TW_LANES / 2, TRUE)
DEFINE_BATCH(forward_tile, TW_LANES, TW_LANES, FALSE)
DEFINE_BATCH(inverse_tile, TW_LANES, TW_LANES, TRUE)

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
  grid->method = (TwCpuMethod){.transform = transform, .free = small_grid_free};
  if (size == tile)
    grid->method.transform_batch = spec->inverse ? inverse_tile : forward_tile;
  else if (size == tile / 2)
    grid->method.transform_batch = spec->inverse ? inverse_half : forward_half;
  else
    grid->method.transform_batch = spec->inverse ? inverse_quarter : forward_quarter;

  size_t width = size == tile ? TW_LANES : TW_LANES / 2;
  float scale = spec->inverse ? 1.0F / (float)size : 1;
  for (size_t row = 0; row < size / width; row++)
    for (size_t lane = 0; lane < TW_LANES; lane++) {
      TwComplex root = tw_roots_get(roots, row * (tw_point_in_lane(lane) % width));
      grid->twiddles[row].re[lane] = scale * root.re;
      grid->twiddles[row].im[lane] = scale * root.im;
    }
  return &grid->method;
}
