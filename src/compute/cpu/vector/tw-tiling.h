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
  size_t panel; /* the most strips in one */
  size_t slice; /* strips in a thread's slice */
} TwStrips;

typedef struct {
  TwKernel kernel;
  TwGridShape shape;
  TwStrips columns, rows;
  TwStripFft *column_fft, *row_fft;
  unsigned n_workers; /* how many panels of columns the scratch holds */

  /* Each vector is one column's twiddles for a strip of rows. A small grid has TW_LANES for each
   * tile. A large one has only the first, and multiplies it by `steps` to get the others. */
  TwVector *twiddles;
  TwVector *steps; /* the twiddles of the leftmost tiles, unscaled; or NULL */
} TwTiling;

/* Scratch begins with the strips of rows, and then a panel of columns for each worker. */
gboolean tw_tiling_init(TwTiling *tiling, const TwPlanSpec *spec, TwGridShape shape,
                        const TwRun *run, GError **error);
void tw_tiling_clear(TwTiling *tiling);

TW_INLINE size_t tw_strip_start(const TwStrips *strips, size_t index) {
  return MIN(strips->first + index * strips->breadth, strips->end - strips->breadth);
}

/* How many strips from `index` on make the slice's next panel; 0 at its end. An overlapping strip
 * is a panel of its own, and goes to the same thread as its neighbour. */
TW_INLINE size_t tw_strips_next_panel(const TwStrips *strips, TwSlice slice, size_t index) {
  if (index < slice.end)
    return MIN(strips->panel, slice.end - index);
  return index == strips->n_whole && index < strips->count;
}

/* The same strips one by one end here. */
TW_INLINE size_t tw_strips_slice_end(const TwStrips *strips, TwSlice slice) {
  return slice.end == strips->n_whole ? strips->count : slice.end;
}

TW_INLINE void tw_strips_run(const TwTiling *tiling, const TwStrips *strips, const TwRun *run,
                             TwSliceFunc func, gpointer data) {
  unsigned threads = run->threads ? MIN(run->threads, tiling->n_workers) : tiling->n_workers;
  tw_slices_run(&(TwRun){.cancellable = run->cancellable, .threads = threads}, strips->n_whole,
                strips->slice, func, data);
}

TW_INLINE TwVector *tw_tiling_row_strip(const TwTiling *tiling, gpointer scratch, size_t index) {
  return (TwVector *)scratch + index * tiling->row_fft->pitch;
}

TW_INLINE TwVector *tw_tiling_column_panel(const TwTiling *tiling, gpointer scratch,
                                           unsigned worker) {
  return tw_tiling_row_strip(tiling, scratch, tiling->rows.count) +
         worker * tiling->columns.panel * tiling->column_fft->pitch;
}

/* Transposes a tile and stores it, times its twiddles, in a strip of rows. */
TW_INLINE void tw_tile_store(const TwTiling *tiling, TwFloats re[TW_LANES], TwFloats im[TW_LANES],
                             size_t across, size_t down, gboolean is_real, TwVector *to) {
  size_t tile = across * tiling->rows.count + down;
  tw_floats_transpose(re);
  tw_floats_transpose(im);
  if (tiling->steps) {
    TwVector first = tiling->twiddles[tile];
    const TwVector *steps = tiling->steps + down * TW_LANES;
    tw_unrolled_for (size_t lane = 0; lane < TW_LANES; lane++) {
      size_t column = is_real ? lane : tw_point_in_lane(lane);
      TwVector twiddle = column ? tw_vector_multiply(first, steps[column]) : first;
      to[column] = tw_vector_multiply((TwVector){re[lane], im[lane]}, twiddle);
    }
  } else {
    const TwVector *twiddles = tiling->twiddles + tile * TW_LANES;
    tw_unrolled_for (size_t lane = 0; lane < TW_LANES; lane++) {
      size_t column = is_real ? lane : tw_point_in_lane(lane);
      to[column] = tw_vector_multiply((TwVector){re[lane], im[lane]}, twiddles[column]);
    }
  }
}
