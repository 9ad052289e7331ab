/* The tuned complex transform. It crosses memory twice at any size: from the input through a strip
 * of columns into the strips of rows, and from each of those to the output. */

#include "compute/cpu/vector/tw-kernels.h"
#include "compute/cpu/vector/tw-tiling.h"

typedef struct {
  const TwTiling *tiling;
  const TwComplex *in;
  TwComplex *out;
  gpointer scratch;
} Job;

TW_INLINE void turn_columns(const Job *job, const TwVector *strip, size_t across) {
  const TwTiling *tiling = job->tiling;
  size_t column = tw_strip_start(&tiling->columns, across);
  for (size_t down = 0; down < tiling->rows.count; down++) {
    const TwVector *tile = strip + tw_strip_start(&tiling->rows, down);
    TwFloats re[TW_LANES], im[TW_LANES];
    tw_unrolled_for (size_t lane = 0; lane < TW_LANES; lane++) {
      re[lane] = tile[tw_point_in_lane(lane)].re;
      im[lane] = tile[tw_point_in_lane(lane)].im;
    }
    tw_tile_store(tiling, re, im, across, down, FALSE,
                  tw_tiling_row_strip(tiling, job->scratch, down) + column);
  }
}

static inline void transform_columns(TwSlice slice, gpointer data) {
  const Job *job = data;
  const TwTiling *tiling = job->tiling;
  TwPanel panel = {.strips = tw_tiling_column_panel(tiling, job->scratch, slice.worker)};
  for (size_t across = slice.first;
       (panel.count = tw_strips_next_panel(&tiling->columns, slice, across));
       across += panel.count) {
    tw_panel_from_points(tiling->column_fft, panel,
                         job->in + tw_strip_start(&tiling->columns, across));
    for (size_t i = 0; i < panel.count; i++)
      turn_columns(job, panel.strips + i * tiling->column_fft->pitch, across + i);
  }
}

static inline void transform_rows(TwSlice slice, gpointer data) {
  const Job *job = data;
  const TwTiling *tiling = job->tiling;
  for (size_t down = slice.first, count; (count = tw_strips_next_panel(&tiling->rows, slice, down));
       down += count) {
    TwPanel panel = {tw_tiling_row_strip(tiling, job->scratch, down), count};
    tw_panel_to_points(tiling->row_fft, panel, job->out + tw_strip_start(&tiling->rows, down));
  }
}

static void transform(const TwKernel *kernel, const TwComplex *in, TwComplex *out, gpointer scratch,
                      const TwRun *run) {
  Job job = {(const TwTiling *)kernel, in, out, scratch};
  tw_strips_run(job.tiling, &job.tiling->columns, run, transform_columns, &job);
  tw_strips_run(job.tiling, &job.tiling->rows, run, transform_rows, &job);
}

static void complex_grid_free(TwKernel *kernel) {
  tw_tiling_clear((TwTiling *)kernel);
  g_free(kernel);
}

TwKernel *tw_complex_grid_new(const TwPlanSpec *spec, TwGridShape shape, const TwRun *run,
                              GError **error) {
  TwTiling *tiling = g_new0(TwTiling, 1);
  tiling->kernel = (TwKernel){.transform = transform, .free = complex_grid_free};
  g_autoptr(TwKernel) kernel = &tiling->kernel;
  return tw_tiling_init(tiling, spec, shape, run, error) ? g_steal_pointer(&kernel) : NULL;
}
