#pragma once

/* What the complex and the power grid share: how a grid is cut into strips of columns and strips of
 * rows, and how a square tile crosses from one to the other. */

#include "compute/cpu/tw-grid.h"
#include "compute/cpu/tw-kernel.h"
#include "compute/cpu/tw-slices.h"
#include "compute/cpu/vector/tw-passes.h"

#define tw_tiling_init TW_PER_ISA(tw_tiling_init)
#define tw_tiling_clear TW_PER_ISA(tw_tiling_clear)

/* Strips of `breadth` lines that cover lines `first` to end − 1. The last overlaps its neighbour
 * rather than hang over the edge, so no load or store needs a mask. */
typedef struct {
  size_t first, end, breadth;
  size_t count, n_whole;
  size_t slice; /* strips in a thread's slice */
} TwStrips;

typedef struct {
  TwKernel kernel;
  TwGridShape shape;
  TwStrips columns, rows;
  TwStripFft *column_fft, *row_fft;
  size_t row_pitch;   /* vectors from one strip of rows to the next */
  unsigned n_workers; /* how many strips of columns the scratch holds */

  /* The twiddle at a row and column is that of the row at the tile's first column, times that of
   * the row at the column's place in the tile. Both tables hold a vector of rows. */
  TwVector *tile_twiddles, *lane_twiddles;
} TwTiling;

/* Scratch begins with the strips of rows, and then a strip of columns for each worker. */
gboolean tw_tiling_init(TwTiling *tiling, const TwPlanSpec *spec, TwGridShape shape,
                        GError **error);
void tw_tiling_clear(TwTiling *tiling);

TW_INLINE size_t tw_strip_start(const TwStrips *strips, size_t index) {
  return MIN(strips->first + index * strips->breadth, strips->end - strips->breadth);
}

/* Strips that overlap go to one thread. */
TW_INLINE size_t tw_strips_slice_end(const TwStrips *strips, TwSlice slice) {
  return slice.end == strips->n_whole ? strips->count : slice.end;
}

TW_INLINE void tw_strips_run(const TwTiling *tiling, const TwStrips *strips, const TwRun *run,
                             TwSliceFunc func, gpointer data) {
  TwRun limited = *run;
  limited.threads = run->threads ? MIN(run->threads, tiling->n_workers) : tiling->n_workers;
  tw_slices_run(&limited, strips->n_whole, strips->slice, func, data);
}

TW_INLINE TwVector *tw_tiling_row_strip(const TwTiling *tiling, gpointer scratch, size_t index) {
  return (TwVector *)scratch + index * tiling->row_pitch;
}

TW_INLINE TwVector *tw_tiling_column_strip(const TwTiling *tiling, gpointer scratch,
                                           unsigned worker) {
  return tw_tiling_row_strip(tiling, scratch, tiling->rows.count) + worker * tiling->shape.height;
}

/* Transposes a tile and stores it, times its twiddles, in a strip of rows. */
TW_INLINE void tw_tile_store(const TwTiling *tiling, TwFloats re[TW_LANES], TwFloats im[TW_LANES],
                             size_t tile, size_t row_strip, gboolean is_real, TwVector *to) {
  tw_floats_transpose(re);
  tw_floats_transpose(im);
  TwVector first = tiling->tile_twiddles[tile * tiling->rows.count + row_strip];
  const TwVector *steps = tiling->lane_twiddles + row_strip * TW_LANES;
  tw_unrolled_for (size_t lane = 0; lane < TW_LANES; lane++) {
    size_t column = is_real ? lane : tw_point_in_lane(lane);
    TwVector twiddle = column ? tw_vector_multiply(first, steps[column]) : first;
    to[column] = tw_vector_multiply((TwVector){re[lane], im[lane]}, twiddle);
  }
}
