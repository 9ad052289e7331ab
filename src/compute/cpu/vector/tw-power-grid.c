/* The tuned power spectrum: a grid of real samples, windowed as they are read and squared as they
 * leave the last butterfly.
 *
 * Two real columns share a lane, as its real and imaginary parts. The DFT of a real column mirrors
 * itself, so only rows 0 to height/2 go on, and a frame costs half a complex transform without any
 * help from another frame. Rows 1 to height/2 fill whole vectors when the size is a power of two.
 * Row 0 would need one more strip all to itself, so it waits until TW_LANES frames have each put
 * theirs in a lane. */

#include "base/tw-memory.h"
#include "compute/cpu/tw-window-table.h"
#include "compute/cpu/vector/tw-kernels.h"
#include "compute/cpu/vector/tw-tiling.h"

enum {
  FLOATS_PER_CACHE_LINE = 16,
  MAX_PREFETCH = 1 << 16
};

typedef struct {
  TwTiling tiling;
  TwReduction reduction;
  TwVector *window;  /* in the order in which the columns read it */
  size_t top_offset; /* in scratch, of the strip of rows 0; the powers follow it */
} PowerGrid;

typedef struct {
  const PowerGrid *grid;
  gpointer scratch;
  TwVector *top_rows;
  TwFloats *powers; /* of each strip of rows, and last of top_rows */
  const float *samples;
  const float *fresh; /* the next frame's samples that are not in this one */
  size_t fresh_share;
  size_t frame, n_frames;
  float *row;
} Job;

static void keep_top_row(const Job *job, const TwVector *strip, size_t column) {
  TwVector *to = job->top_rows + column;
  size_t lane = job->frame % TW_LANES;
  tw_unrolled_for (size_t i = 0; i < TW_LANES; i++) {
    to[i].re[lane] = strip->re[i];
    to[i + TW_LANES].re[lane] = strip->im[i];
  }
}

/* If Z is the DFT of a + ib, then 2A[k] = Z[k] + Z*[−k] and 2B[k] = −i·(Z[k] − Z*[−k]). */
static void separate_columns(const Job *job, const TwVector *strip, size_t across, size_t column) {
  const TwTiling *tiling = &job->grid->tiling;
  for (size_t down = 0; down < tiling->rows.count; down++) {
    size_t row = tw_strip_start(&tiling->rows, down);
    const TwVector *tile = strip + row, *mirror = strip + tiling->shape.height - row;
    TwVector *to = tw_tiling_row_strip(tiling, job->scratch, down) + column;
    TwFloats re[TW_LANES], im[TW_LANES];
    tw_unrolled_for (int lane = 0; lane < TW_LANES; lane++) {
      re[lane] = tile[lane].re + mirror[-lane].re;
      im[lane] = tile[lane].im - mirror[-lane].im;
    }
    tw_tile_store(tiling, re, im, 2 * across, down, TRUE, to);
    tw_unrolled_for (int lane = 0; lane < TW_LANES; lane++) {
      re[lane] = tile[lane].im + mirror[-lane].im;
      im[lane] = mirror[-lane].re - tile[lane].re;
    }
    tw_tile_store(tiling, re, im, 2 * across + 1, down, TRUE, to + TW_LANES);
  }
}

static void transform_columns(TwSlice slice, gpointer data) {
  const Job *job = data;
  const TwTiling *tiling = &job->grid->tiling;
  TwPanel panel = {.strips = tw_tiling_column_panel(tiling, job->scratch, slice.worker)};
  for (size_t across = slice.first;
       (panel.count = tw_strips_next_panel(&tiling->columns, slice, across));
       across += panel.count) {
    size_t column = tw_strip_start(&tiling->columns, across);
    tw_panel_from_samples(tiling->column_fft, panel, job->samples + column,
                          job->grid->window + across * tiling->shape.height);
    for (size_t i = 0; i < panel.count; i++, column += tiling->columns.breadth) {
      const TwVector *strip = panel.strips + i * tiling->column_fft->pitch;
      separate_columns(job, strip, across + i, column);
      keep_top_row(job, strip, column);
    }
  }
}

static TwFloats *powers_of(const Job *job, size_t row_strip) {
  return job->powers + row_strip * job->grid->tiling.shape.width;
}

/* Column k of a row in the upper half is a bin itself; further right, it mirrors one. */
static void write_bins(const Job *job, size_t down) {
  const TwTiling *tiling = &job->grid->tiling;
  size_t size = tiling->shape.height * tiling->shape.width,
         row = tw_strip_start(&tiling->rows, down);
  const TwFloats *powers = powers_of(job, down);
  for (size_t place = 0; place < tiling->shape.width; place++) {
    size_t bin = tiling->row_fft->offsets[place] + row, last_bin = bin + TW_LANES - 1;
    if (last_bin <= size / 2)
      tw_floats_store(job->row + bin, powers[place]);
    else
      tw_floats_store(job->row + size - last_bin, tw_floats_reverse(powers[place]));
  }
}

/* Columns are read in an order that no processor foresees, so each strip of rows asks for a share
 * of the samples that are new in the next frame. */
static void prefetch_samples(const Job *job, size_t down) {
  const float *first = job->fresh + down * job->fresh_share;
  for (size_t n = 0; n < job->fresh_share; n += FLOATS_PER_CACHE_LINE)
    __builtin_prefetch(first + n);
}

static void transform_rows(TwSlice slice, gpointer data) {
  const Job *job = data;
  const TwTiling *tiling = &job->grid->tiling;
  for (size_t down = slice.first; down < tw_strips_slice_end(&tiling->rows, slice); down++) {
    if (job->frame + 1 < job->n_frames)
      prefetch_samples(job, down);
    if (job->frame == 0)
      memset(powers_of(job, down), 0, tiling->shape.width * sizeof(TwFloats));
    tw_strip_to_powers(tiling->row_fft, tw_tiling_row_strip(tiling, job->scratch, down),
                       powers_of(job, down), job->grid->reduction);
    if (job->frame + 1 == job->n_frames)
      write_bins(job, down);
  }
}

static void write_top_bins(const Job *job) {
  const TwTiling *tiling = &job->grid->tiling;
  const TwFloats *powers = powers_of(job, tiling->rows.count);
  for (size_t place = 0; place < tiling->shape.width; place++) {
    size_t bin = tiling->row_fft->offsets[place];
    if (2 * bin > tiling->shape.height * tiling->shape.width)
      continue;
    float power = powers[place][0];
    for (size_t lane = 1; lane < MIN(job->n_frames, TW_LANES); lane++)
      power = job->grid->reduction == TW_REDUCTION_POWER_SUM ? power + powers[place][lane]
                                                             : MAX(power, powers[place][lane]);
    job->row[bin] = power;
  }
}

static void power(const TwKernel *kernel, const TwFrames *frames, float *row, gpointer scratch,
                  const TwRun *run) {
  const PowerGrid *grid = (const PowerGrid *)kernel;
  const TwTiling *tiling = &grid->tiling;
  size_t width = tiling->shape.width;
  Job job = {.grid = grid, .scratch = scratch, .n_frames = frames->n_frames, .row = row};
  job.top_rows = (TwVector *)((char *)scratch + grid->top_offset);
  job.powers = (TwFloats *)(job.top_rows + width);
  TwFloats *top_powers = memset(powers_of(&job, tiling->rows.count), 0, width * sizeof(TwFloats));
  size_t size = width * tiling->shape.height, n_fresh = MIN(frames->hop, size);
  job.fresh_share = n_fresh <= MAX_PREFETCH ? n_fresh / tiling->rows.count : 0;

  for (; job.frame < job.n_frames; job.frame++) {
    job.samples = frames->samples + job.frame * frames->hop;
    job.fresh = job.samples + size + frames->hop - n_fresh;
    if (job.frame % TW_LANES == 0)
      memset(job.top_rows, 0, width * sizeof(TwVector));
    tw_strips_run(tiling, &tiling->columns, run, transform_columns, &job);
    tw_strips_run(tiling, &tiling->rows, run, transform_rows, &job);
    if ((job.frame + 1) % TW_LANES == 0 || job.frame + 1 == job.n_frames)
      tw_strip_to_powers(tiling->row_fft, job.top_rows, top_powers, grid->reduction);
  }
  write_top_bins(&job);
}

typedef struct {
  PowerGrid *grid;
  const float *window;
} Arrangement;

static void arrange_window(TwSlice slice, gpointer data) {
  const Arrangement *job = data;
  const TwTiling *tiling = &job->grid->tiling;
  for (size_t across = slice.first; across < tw_strips_slice_end(&tiling->columns, slice);
       across++) {
    const float *from = job->window + tw_strip_start(&tiling->columns, across);
    TwVector *to = job->grid->window + across * tiling->shape.height;
    for (size_t place = 0; place < tiling->shape.height; place++)
      memcpy(to + place, from + tiling->column_fft->offsets[place], sizeof *to);
  }
}

static void power_grid_free(TwKernel *kernel) {
  PowerGrid *grid = (PowerGrid *)kernel;
  tw_tiling_clear(&grid->tiling);
  g_free(grid->window);
  g_free(grid);
}

TwKernel *tw_power_grid_new(const TwPlanSpec *spec, TwGridShape shape, const TwRun *run,
                            GError **error) {
  PowerGrid *grid = g_new0(PowerGrid, 1);
  TwTiling *tiling = &grid->tiling;
  tiling->kernel = (TwKernel){.power = power, .free = power_grid_free};
  g_autoptr(TwKernel) kernel = &tiling->kernel;
  if (!tw_tiling_init(tiling, spec, shape, run, error))
    return NULL;
  g_autofree float *window = tw_window_table_new(spec, run, error);
  grid->window = window ? tw_new(TwVector, tiling->columns.count * shape.height, error) : NULL;
  if (!grid->window)
    return NULL;
  tw_strips_run(tiling, &tiling->columns, run, arrange_window, &(Arrangement){grid, window});

  grid->reduction = spec->reduction;
  grid->top_offset = kernel->scratch_size;
  kernel->scratch_size +=
      shape.width * (sizeof(TwVector) + (tiling->rows.count + 1) * sizeof(TwFloats));
  return g_steal_pointer(&kernel);
}
