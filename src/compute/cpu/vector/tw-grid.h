#pragma once

/* What the complex and the power grid have in common: how the grid is cut into strips of columns
 * and strips of rows, and how data gets from the first to the second. It goes by tiles, squares of
 * TW_LANES × TW_LANES points that are transposed in registers. */

#include "compute/cpu/tw-cpu-method.h"
#include "compute/cpu/tw-grid-shape.h"
#include "compute/cpu/tw-ranges.h"
#include "compute/cpu/vector/tw-stages.h"

#define tw_grid_init TW_PER_ISA(tw_grid_init)
#define tw_grid_clear TW_PER_ISA(tw_grid_clear)

/* How the columns, or rows, `first` to end − 1 are cut into strips. If they do not divide evenly,
 * the last strip overlaps its neighbour rather than hang over the edge, so no load or store needs a
 * mask. */
typedef struct {
  size_t first, end;
  size_t breadth;   /* columns or rows in one strip */
  size_t count;     /* of strips */
  size_t n_whole;   /* the same, less the overlapping one */
  size_t per_call;  /* the most strips that one call of the FFT takes */
  size_t per_range; /* strips that a thread takes at a time */
} TwStripLayout;

typedef struct {
  TwCpuMethod method;
  TwGridShape shape;
  TwStripLayout columns, rows;
  TwStripFft *column_fft, *row_fft;
  unsigned n_workers; /* threads that the scratch memory has room for */

  /* The twiddles between the column and the row transforms. Each vector is for one column of one
   * tile. A small grid stores all TW_LANES of a tile. A large one stores only the first, and
   * multiplies it by `steps` to get the others. */
  TwVector *twiddles;
  TwVector *steps; /* the twiddles of the leftmost tiles, unscaled; or NULL */
} TwGrid;

/* Scratch memory holds all the strips of rows, and then columns.per_call strips for each thread. */
gboolean tw_grid_init(TwGrid *grid, const TwPlanSpec *spec, TwGridShape shape, const TwRun *run,
                      GError **error);
void tw_grid_clear(TwGrid *grid);

/* The first column or row of a strip. */
TW_INLINE size_t tw_strip_start(const TwStripLayout *layout, size_t index) {
  return MIN(layout->first + index * layout->breadth, layout->end - layout->breadth);
}

/* How many strips, from `index` on, to transform in the next call; 0 when the range is done. The
 * overlapping strip gets a call of its own, since it is not evenly spaced from the others. */
TW_INLINE size_t tw_strips_count_next(const TwStripLayout *layout, TwRange range, size_t index) {
  if (index < range.end)
    return MIN(layout->per_call, range.end - index);
  return index == layout->n_whole && index < layout->count;
}

/* One past the range's last strip. The last range also takes the overlapping strip, so that no two
 * threads write the same points. */
TW_INLINE size_t tw_strips_range_end(const TwStripLayout *layout, TwRange range) {
  return range.end == layout->n_whole ? layout->count : range.end;
}

/* A parallel loop over the strips. Its ranges leave out the overlapping one, so `func` finds their
 * ends with one of the two functions above. */
TW_INLINE void tw_for_each_strip(const TwGrid *grid, const TwStripLayout *layout, const TwRun *run,
                                 TwRangeFunc func, gpointer data) {
  unsigned threads = run->threads ? MIN(run->threads, grid->n_workers) : grid->n_workers;
  tw_for_each_range(&(TwRun){.cancellable = run->cancellable, .threads = threads}, layout->n_whole,
                    layout->per_range, func, data);
}

TW_INLINE TwVector *tw_grid_row_strip(const TwGrid *grid, gpointer scratch, size_t index) {
  return (TwVector *)scratch + index * grid->row_fft->pitch;
}

TW_INLINE TwVector *tw_grid_column_strips(const TwGrid *grid, gpointer scratch, unsigned worker) {
  return tw_grid_row_strip(grid, scratch, grid->rows.count) +
         worker * grid->columns.per_call * grid->column_fft->pitch;
}

/* Stores a transposed tile, times its twiddles, in a strip of rows. The tile is the tile_column-th
 * from the left, in that strip. */
TW_INLINE void tw_tile_store(const TwGrid *grid, const TwVector columns[TW_LANES],
                             size_t tile_column, size_t row_strip, TwVector *to) {
  size_t tile = tile_column * grid->rows.count + row_strip;
  if (grid->steps) {
    TwVector first = grid->twiddles[tile];
    const TwVector *steps = grid->steps + row_strip * TW_LANES;
    tw_unrolled_for (size_t i = 0; i < TW_LANES; i++)
      to[i] = tw_vector_multiply(columns[i], i ? tw_vector_multiply(first, steps[i]) : first);
  } else {
    const TwVector *twiddles = grid->twiddles + tile * TW_LANES;
    tw_unrolled_for (size_t i = 0; i < TW_LANES; i++)
      to[i] = tw_vector_multiply(columns[i], twiddles[i]);
  }
}
