#include "compute/cpu/vector/tw-tiling.h"

#include "base/tw-memory.h"
#include "base/tw-parallel.h"
#include "compute/cpu/tw-roots.h"

/* A large grid's rows are so far apart that each visit should take many lanes. A small grid's
 * strips are so short that it pays to do several in one call. */
enum {
  LARGE_GRID = 1 << 19,
  LARGE_PANEL_LANES = 64,
  SMALL_PANEL_BYTES = 4096
};

/* A larger table of twiddles costs more in cache misses than it saves in products. */
enum {
  MAX_FULL_TABLE_BYTES = 32768
};

static TwStrips cut_strips(size_t first, size_t n_lines, size_t breadth, size_t length) {
  size_t panel = n_lines * length > LARGE_GRID
                     ? LARGE_PANEL_LANES / TW_LANES
                     : MAX(SMALL_PANEL_BYTES / (length * sizeof(TwVector)), 1);
  panel = MIN(panel, n_lines / breadth);
  return (TwStrips){
      .first = first,
      .end = first + n_lines,
      .breadth = breadth,
      .count = tw_divide_up(n_lines, breadth),
      .n_whole = n_lines / breadth,
      .panel = panel,
      .slice = panel * tw_slice_length(panel * length * TW_LANES),
  };
}

static TwVector twiddles_at(const TwTiling *tiling, const TwPlanSpec *spec, const TwRoots *roots,
                            size_t row_strip, size_t column, double scale) {
  TwVector twiddles = {0};
  size_t first_row = tw_strip_start(&tiling->rows, row_strip);
  for (size_t lane = 0; lane < TW_LANES; lane++) {
    size_t row = first_row + (spec->input == TW_INPUT_COMPLEX ? tw_point_in_lane(lane) : lane);
    TwComplex root = tw_roots_get(roots, row * column);
    twiddles.re[lane] = scale * root.re;
    twiddles.im[lane] = (spec->inverse ? -scale : scale) * root.im;
  }
  return twiddles;
}

static gboolean make_twiddles(TwTiling *tiling, const TwPlanSpec *spec, const TwRun *run,
                              GError **error) {
  size_t tiles_per_strip = tiling->columns.breadth / TW_LANES;
  size_t tiles_across = tiling->columns.count * tiles_per_strip, tiles_down = tiling->rows.count;
  size_t n_tiles = tiles_across * tiles_down;
  gboolean is_small = n_tiles * TW_LANES * sizeof(TwVector) <= MAX_FULL_TABLE_BYTES;
  size_t per_tile = is_small ? TW_LANES : 1, n_steps = is_small ? 0 : tiles_down * TW_LANES;
  g_autofree TwRoots *roots = tw_roots_new(spec->size, error);
  TwVector *next = roots ? tw_new(TwVector, n_tiles * per_tile + n_steps, error) : NULL;
  if (!next)
    return FALSE;

  /* Scaling rides on the twiddles. Real columns come out of their shared transform doubled. */
  double scale = spec->input == TW_INPUT_REAL_FRAMES ? 0.5 : spec->inverse ? 1.0 / spec->size : 1;
  tiling->twiddles = next;
  for (size_t across = 0; across < tiles_across && !g_cancellable_is_cancelled(run->cancellable);
       across++) {
    size_t column = tw_strip_start(&tiling->columns, across / tiles_per_strip) +
                    across % tiles_per_strip * TW_LANES;
    for (size_t down = 0; down < tiles_down; down++)
      for (size_t i = 0; i < per_tile; i++)
        *next++ = twiddles_at(tiling, spec, roots, down, column + i, scale);
  }
  tiling->steps = is_small ? NULL : next;
  for (size_t i = 0; i < n_steps; i++)
    *next++ = twiddles_at(tiling, spec, roots, i / TW_LANES, i % TW_LANES, 1);
  return TRUE;
}

gboolean tw_tiling_init(TwTiling *tiling, const TwPlanSpec *spec, TwGridShape shape,
                        const TwRun *run, GError **error) {
  gboolean is_real = spec->input == TW_INPUT_REAL_FRAMES;
  gboolean inverse = !is_real && spec->inverse;
  size_t floats_per_point = is_real ? 1 : 2;
  tiling->column_fft =
      tw_strip_fft_new(shape.height, floats_per_point * shape.width, inverse, error);
  if (!tiling->column_fft)
    return FALSE;
  tiling->row_fft = tw_strip_fft_new(shape.width, floats_per_point * shape.height, inverse, error);
  if (!tiling->row_fft)
    return FALSE;

  tiling->shape = shape;
  tiling->columns = cut_strips(0, shape.width, is_real ? 2 * TW_LANES : TW_LANES, shape.height);
  tiling->rows = is_real ? cut_strips(1, shape.height / 2, TW_LANES, shape.width)
                         : cut_strips(0, shape.height, TW_LANES, shape.width);
  tiling->n_workers =
      tw_parallel_workers(0, tw_divide_up(tiling->columns.n_whole, tiling->columns.slice));
  size_t n_vectors = tiling->rows.count * tiling->row_fft->pitch +
                     tiling->n_workers * tiling->columns.panel * tiling->column_fft->pitch;
  tiling->kernel.scratch_size = n_vectors * sizeof(TwVector);
  return make_twiddles(tiling, spec, run, error);
}

void tw_tiling_clear(TwTiling *tiling) {
  g_free(tiling->column_fft);
  g_free(tiling->row_fft);
  g_free(tiling->twiddles);
}
