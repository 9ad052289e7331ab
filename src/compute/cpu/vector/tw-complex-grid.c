/* The tuned complex transform. It makes two passes over memory at any size: from the input through
 * a strip of columns into the strips of rows, and from each of those to the output. */

#include "compute/cpu/vector/tw-grid.h"
#include "compute/cpu/vector/tw-methods.h"

typedef struct {
  const TwGrid *grid;
  const TwComplex *in;
  TwComplex *out;
  gpointer scratch;
} Job;

/* Deals a transformed strip of columns out to the strips of rows, a tile to each. */
TW_INLINE void transpose_columns(const Job *job, const TwVector *strip, size_t column_strip) {
  const TwGrid *grid = job->grid;
  size_t column = tw_strip_start(&grid->columns, column_strip);
  for (size_t row_strip = 0; row_strip < grid->rows.count; row_strip++) {
    const TwVector *rows = strip + tw_strip_start(&grid->rows, row_strip);
    TwVector tile[TW_LANES];
    tw_unrolled_for (size_t i = 0; i < TW_LANES; i++)
      tile[i] = rows[i];
    tw_vectors_transpose_points(tile);
    tw_tile_store(grid, tile, column_strip, row_strip,
                  tw_grid_row_strip(grid, job->scratch, row_strip) + column);
  }
}

static inline void transform_columns(TwRange range, gpointer data) {
  const Job *job = data;
  const TwGrid *grid = job->grid;
  TwStrips strips = {.first = tw_grid_column_strips(grid, job->scratch, range.worker)};
  for (size_t column_strip = range.first;
       (strips.count = tw_strips_count_next(&grid->columns, range, column_strip));
       column_strip += strips.count) {
    tw_strips_from_points(grid->column_fft, strips,
                          job->in + tw_strip_start(&grid->columns, column_strip));
    for (size_t i = 0; i < strips.count; i++)
      transpose_columns(job, strips.first + i * grid->column_fft->pitch, column_strip + i);
  }
}

static inline void transform_rows(TwRange range, gpointer data) {
  const Job *job = data;
  const TwGrid *grid = job->grid;
  for (size_t row_strip = range.first, count;
       (count = tw_strips_count_next(&grid->rows, range, row_strip)); row_strip += count) {
    TwStrips strips = {.first = tw_grid_row_strip(grid, job->scratch, row_strip), .count = count};
    tw_strips_to_points(grid->row_fft, strips, job->out + tw_strip_start(&grid->rows, row_strip));
  }
}

static void transform(const TwCpuMethod *method, const TwComplex *in, TwComplex *out,
                      gpointer scratch, const TwRun *run) {
  Job job = {.grid = (const TwGrid *)method, .in = in, .out = out, .scratch = scratch};
  tw_for_each_strip(job.grid, &job.grid->columns, run, transform_columns, &job);
  tw_for_each_strip(job.grid, &job.grid->rows, run, transform_rows, &job);
}

static void complex_grid_free(TwCpuMethod *method) {
  tw_grid_clear((TwGrid *)method);
  g_free(method);
}

TwCpuMethod *tw_complex_grid_new(const TwPlanSpec *spec, TwGridShape shape, const TwRun *run,
                                 GError **error) {
  TwGrid *grid = g_new0(TwGrid, 1);
  grid->method = (TwCpuMethod){.transform = transform, .free = complex_grid_free};
  g_autoptr(TwCpuMethod) method = &grid->method;
  return tw_grid_init(grid, spec, shape, run, error) ? g_steal_pointer(&method) : NULL;
}
