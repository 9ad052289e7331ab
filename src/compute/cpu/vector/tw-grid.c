#include "compute/cpu/vector/tw-grid.h"

#include "base/tw-memory.h"
#include "base/tw-parallel.h"
#include "compute/cpu/tw-roots.h"

/* How many strips one call of the FFT takes. A large grid's rows lie in different pages, so each
 * visit to a row should read many points. A small grid's strips are so short that the call itself
 * counts. */
enum {
  LARGE_GRID = 1 << 19,
  LARGE_CALL_POINTS = 64, /* from each row */
  SMALL_CALL_BYTES = 4096
};

/* A larger table of twiddles costs more in cache misses than it saves in products. */
enum {
  MAX_FULL_TABLE_BYTES = 32768
};

static TwStripLayout cut_strips(size_t first, size_t n_lines, size_t breadth, size_t length) {
  size_t per_call = n_lines * length > LARGE_GRID
                        ? LARGE_CALL_POINTS / TW_LANES
                        : MAX(SMALL_CALL_BYTES / (length * sizeof(TwVector)), 1);
  per_call = MIN(per_call, n_lines / breadth);
  return (TwStripLayout){
      .first = first,
      .end = first + n_lines,
      .breadth = breadth,
      .count = tw_divide_up(n_lines, breadth),
      .n_whole = n_lines / breadth,
      .per_call = per_call,
      .per_range = per_call * tw_range_length(per_call * length * TW_LANES),
  };
}

static TwVector twiddles_at(const TwGrid *grid, const TwPlanSpec *spec, const TwRoots *roots,
                            size_t row_strip, size_t column, double scale) {
  TwVector twiddles = {0};
  size_t first_row = tw_strip_start(&grid->rows, row_strip);
  for (size_t lane = 0; lane < TW_LANES; lane++) {
    size_t row = first_row + (spec->input == TW_INPUT_COMPLEX ? tw_point_in_lane(lane) : lane);
    TwComplex root = tw_roots_get(roots, row * column);
    twiddles.re[lane] = scale * root.re;
    twiddles.im[lane] = (spec->inverse ? -scale : scale) * root.im;
  }
  return twiddles;
}

static gboolean make_twiddles(TwGrid *grid, const TwPlanSpec *spec, const TwRun *run,
                              GError **error) {
  size_t tiles_per_strip = grid->columns.breadth / TW_LANES;
  size_t n_tile_columns = grid->columns.count * tiles_per_strip, n_tile_rows = grid->rows.count;
  size_t n_tiles = n_tile_columns * n_tile_rows;
  gboolean is_small = n_tiles * TW_LANES * sizeof(TwVector) <= MAX_FULL_TABLE_BYTES;
  size_t per_tile = is_small ? TW_LANES : 1, n_steps = is_small ? 0 : n_tile_rows * TW_LANES;
  g_autofree TwRoots *roots = tw_roots_new(spec->size, error);
  TwVector *next = roots ? tw_new(TwVector, n_tiles * per_tile + n_steps, error) : NULL;
  if (!next)
    return FALSE;

  /* The twiddles carry the scale, which saves a multiplication. Real columns come out of their
   * separation doubled. */
  double scale = spec->input == TW_INPUT_REAL_FRAMES ? 0.5 : spec->inverse ? 1.0 / spec->size : 1;
  grid->twiddles = next;
  for (size_t tile_column = 0;
       tile_column < n_tile_columns && !g_cancellable_is_cancelled(run->cancellable);
       tile_column++) {
    size_t column = tw_strip_start(&grid->columns, tile_column / tiles_per_strip) +
                    tile_column % tiles_per_strip * TW_LANES;
    for (size_t tile_row = 0; tile_row < n_tile_rows; tile_row++)
      for (size_t i = 0; i < per_tile; i++)
        *next++ = twiddles_at(grid, spec, roots, tile_row, column + i, scale);
  }
  grid->steps = is_small ? NULL : next;
  for (size_t i = 0; i < n_steps; i++)
    *next++ = twiddles_at(grid, spec, roots, i / TW_LANES, i % TW_LANES, 1);
  return TRUE;
}

gboolean tw_grid_init(TwGrid *grid, const TwPlanSpec *spec, TwGridShape shape, const TwRun *run,
                      GError **error) {
  gboolean is_real = spec->input == TW_INPUT_REAL_FRAMES;
  gboolean inverse = !is_real && spec->inverse;
  size_t floats_per_point = is_real ? 1 : 2;
  grid->column_fft = tw_strip_fft_new(shape.height, floats_per_point * shape.width, inverse, error);
  if (!grid->column_fft)
    return FALSE;
  grid->row_fft = tw_strip_fft_new(shape.width, floats_per_point * shape.height, inverse, error);
  if (!grid->row_fft)
    return FALSE;

  grid->shape = shape;
  grid->columns = cut_strips(0, shape.width, is_real ? 2 * TW_LANES : TW_LANES, shape.height);
  grid->rows = is_real ? cut_strips(1, shape.height / 2, TW_LANES, shape.width)
                       : cut_strips(0, shape.height, TW_LANES, shape.width);
  grid->n_workers =
      tw_parallel_workers(0, tw_divide_up(grid->columns.n_whole, grid->columns.per_range));
  size_t n_vectors = grid->rows.count * grid->row_fft->pitch +
                     grid->n_workers * grid->columns.per_call * grid->column_fft->pitch;
  grid->method.scratch_size = n_vectors * sizeof(TwVector);
  return make_twiddles(grid, spec, run, error);
}

void tw_grid_clear(TwGrid *grid) {
  g_free(grid->column_fft);
  g_free(grid->row_fft);
  g_free(grid->twiddles);
}
