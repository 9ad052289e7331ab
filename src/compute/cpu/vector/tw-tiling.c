#include "compute/cpu/vector/tw-tiling.h"

#include "base/tw-memory.h"
#include "base/tw-parallel.h"
#include "compute/cpu/tw-roots.h"

static TwStrips cut_strips(size_t first, size_t n_lines, size_t breadth, size_t length) {
  return (TwStrips){
      .first = first,
      .end = first + n_lines,
      .breadth = breadth,
      .count = tw_divide_up(n_lines, breadth),
      .n_whole = n_lines / breadth,
      .slice = tw_slice_length(length * TW_LANES),
  };
}

static TwVector twiddles_at(const TwTiling *tiling, const TwPlanSpec *spec, const TwRoots *roots,
                            size_t row_strip, size_t column, double scale) {
  TwVector twiddles = {0};
  size_t first_row = tw_strip_start(&tiling->rows, row_strip);
  for (size_t lane = 0; lane < TW_LANES; lane++) {
    size_t row = first_row + (spec->output == TW_OUTPUT_COMPLEX ? tw_point_in_lane(lane) : lane);
    TwComplex root = tw_roots_get(roots, row * column);
    twiddles.re[lane] = scale * root.re;
    twiddles.im[lane] = (spec->inverse ? -scale : scale) * root.im;
  }
  return twiddles;
}

static gboolean make_twiddles(TwTiling *tiling, const TwPlanSpec *spec, GError **error) {
  size_t tiles_across_strip = tiling->columns.breadth / TW_LANES;
  size_t tiles_across = tiling->columns.count * tiles_across_strip, tiles_down = tiling->rows.count;
  g_autofree TwRoots *roots = tw_roots_new(spec->size, error);
  tiling->tile_twiddles =
      roots ? tw_new(TwVector, (tiles_across + TW_LANES) * tiles_down, error) : NULL;
  if (!tiling->tile_twiddles)
    return FALSE;
  tiling->lane_twiddles = tiling->tile_twiddles + tiles_across * tiles_down;

  /* Scaling rides on the twiddles. Real columns come out of their shared transform doubled. */
  double scale = spec->output != TW_OUTPUT_COMPLEX ? 0.5 : spec->inverse ? 1.0 / spec->size : 1;
  for (size_t across = 0; across < tiles_across; across++) {
    size_t column = tw_strip_start(&tiling->columns, across / tiles_across_strip) +
                    across % tiles_across_strip * TW_LANES;
    for (size_t down = 0; down < tiles_down; down++) {
      tiling->tile_twiddles[across * tiles_down + down] =
          twiddles_at(tiling, spec, roots, down, column, scale);
    }
  }
  for (size_t down = 0; down < tiles_down; down++)
    for (size_t column = 0; column < TW_LANES; column++)
      tiling->lane_twiddles[down * TW_LANES + column] =
          twiddles_at(tiling, spec, roots, down, column, 1);
  return TRUE;
}

gboolean tw_tiling_init(TwTiling *tiling, const TwPlanSpec *spec, TwGridShape shape,
                        GError **error) {
  gboolean is_real = spec->output != TW_OUTPUT_COMPLEX;
  tiling->shape = shape;
  tiling->columns = cut_strips(0, shape.width, is_real ? 2 * TW_LANES : TW_LANES, shape.height);
  tiling->rows = is_real ? cut_strips(1, shape.height / 2, TW_LANES, shape.width)
                         : cut_strips(0, shape.height, TW_LANES, shape.width);
  tiling->row_pitch = shape.width + (shape.width >= 64 ? TW_LANES : 0);
  tiling->n_workers =
      tw_parallel_workers(0, tw_divide_up(tiling->columns.n_whole, tiling->columns.slice));
  tiling->kernel.scratch_size =
      (tiling->rows.count * tiling->row_pitch + tiling->n_workers * shape.height) *
      sizeof(TwVector);

  gboolean inverse = !is_real && spec->inverse;
  tiling->column_fft = tw_strip_fft_new(shape.height, shape.width, inverse, error);
  if (tiling->column_fft)
    tiling->row_fft = tw_strip_fft_new(shape.width, shape.height, inverse, error);
  return tiling->row_fft && make_twiddles(tiling, spec, error);
}

void tw_tiling_clear(TwTiling *tiling) {
  g_free(tiling->column_fft);
  g_free(tiling->row_fft);
  g_free(tiling->tile_twiddles);
}
