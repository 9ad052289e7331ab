/* The tuned power spectrum: a grid of real samples, windowed as they are read and squared as they
 * leave the last butterfly.
 *
 * Two real columns go through one complex transform, as its real and imaginary parts. The DFT of a
 * real column is symmetric, so only rows 0 to height/2 need transforming, and a frame costs half a
 * complex transform.
 *
 * Rows 1 to height/2 fill whole vectors when the size is a power of two. Row 0, the top row, would
 * need one more strip and use a single lane of it. Instead, the top rows of TW_LANES frames are
 * collected in one strip, a frame in each lane, and transformed together. */

#include "base/tw-memory.h"
#include "compute/cpu/tw-window-table.h"
#include "compute/cpu/vector/tw-grid.h"
#include "compute/cpu/vector/tw-methods.h"

enum {
  FLOATS_PER_CACHE_LINE = 16,
  MAX_PREFETCH = 1 << 16
};

typedef struct {
  TwGrid grid;
  TwReduction reduction;
  size_t n_totals;   /* for each bin: 2 with both reductions, and otherwise 1 */
  TwVector *window;  /* in the order in which the columns read it */
  size_t top_offset; /* in scratch, of the strip of top rows; the powers follow it */
} PowerGrid;

typedef struct {
  const PowerGrid *plan;
  gpointer scratch;
  TwVector *top_rows;
  TwFloats *powers; /* of each strip of rows, and last of top_rows */
  const float *samples;
  const float *new_samples; /* the next frame's samples that are not in this one */
  size_t n_prefetched;      /* of those, how many each strip of rows prefetches */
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
static void separate_columns(const Job *job, const TwVector *strip, size_t column_strip,
                             size_t column) {
  const TwGrid *grid = &job->plan->grid;
  for (size_t row_strip = 0; row_strip < grid->rows.count; row_strip++) {
    size_t row = tw_strip_start(&grid->rows, row_strip);
    const TwVector *z = strip + row, *mirror = strip + grid->shape.height - row;
    TwVector *to = tw_grid_row_strip(grid, job->scratch, row_strip) + column;
    TwVector tile[TW_LANES];
    tw_unrolled_for (int i = 0; i < TW_LANES; i++)
      tile[i] = (TwVector){z[i].re + mirror[-i].re, z[i].im - mirror[-i].im};
    tw_vectors_transpose(tile);
    tw_tile_store(grid, tile, 2 * column_strip, row_strip, to);
    tw_unrolled_for (int i = 0; i < TW_LANES; i++)
      tile[i] = (TwVector){z[i].im + mirror[-i].im, mirror[-i].re - z[i].re};
    tw_vectors_transpose(tile);
    tw_tile_store(grid, tile, 2 * column_strip + 1, row_strip, to + TW_LANES);
  }
}

static void transform_columns(TwRange range, gpointer data) {
  const Job *job = data;
  const TwGrid *grid = &job->plan->grid;
  TwStrips strips = {.first = tw_grid_column_strips(grid, job->scratch, range.worker)};
  for (size_t column_strip = range.first;
       (strips.count = tw_strips_count_next(&grid->columns, range, column_strip));
       column_strip += strips.count) {
    size_t column = tw_strip_start(&grid->columns, column_strip);
    tw_strips_from_samples(grid->column_fft, strips, job->samples + column,
                           job->plan->window + column_strip * grid->shape.height);
    for (size_t i = 0; i < strips.count; i++, column += grid->columns.breadth) {
      const TwVector *strip = strips.first + i * grid->column_fft->pitch;
      separate_columns(job, strip, column_strip + i, column);
      keep_top_row(job, strip, column);
    }
  }
}

static TwFloats *powers_of(const Job *job, size_t row_strip) {
  return job->powers + row_strip * job->plan->grid.shape.width * job->plan->n_totals;
}

static void clear_powers(const Job *job, size_t row_strip) {
  memset(powers_of(job, row_strip), 0,
         job->plan->grid.shape.width * job->plan->n_totals * sizeof(TwFloats));
}

/* Writes out the powers of one strip of rows. Those of bins above N/2 go to bin N − k, which has
 * the same power. */
static void write_bins(const Job *job, size_t row_strip, size_t total) {
  const TwGrid *grid = &job->plan->grid;
  size_t size = grid->shape.height * grid->shape.width,
         row = tw_strip_start(&grid->rows, row_strip);
  const TwFloats *powers = powers_of(job, row_strip) + total;
  float *bins = job->row + total * tw_bin_count(size);
  for (size_t position = 0; position < grid->shape.width;
       position++, powers += job->plan->n_totals) {
    size_t bin = grid->row_fft->offsets[position] + row, last_bin = bin + TW_LANES - 1;
    if (last_bin <= size / 2)
      tw_floats_store(bins + bin, *powers);
    else
      tw_floats_store(bins + size - last_bin, tw_floats_reverse(*powers));
  }
}

/* The processor does not prefetch for reads by column. So while each strip of rows is transformed,
 * we prefetch a part of the samples that are new in the next frame. */
static void prefetch_samples(const Job *job, size_t row_strip) {
  const float *first = job->new_samples + row_strip * job->n_prefetched;
  for (size_t n = 0; n < job->n_prefetched; n += FLOATS_PER_CACHE_LINE)
    __builtin_prefetch(first + n);
}

static void transform_rows(TwRange range, gpointer data) {
  const Job *job = data;
  const TwGrid *grid = &job->plan->grid;
  for (size_t row_strip = range.first; row_strip < tw_strips_range_end(&grid->rows, range);
       row_strip++) {
    if (job->frame + 1 < job->n_frames)
      prefetch_samples(job, row_strip);
    if (job->frame == 0)
      clear_powers(job, row_strip);
    tw_strip_to_powers(grid->row_fft, tw_grid_row_strip(grid, job->scratch, row_strip),
                       powers_of(job, row_strip), job->plan->reduction);
    if (job->frame + 1 == job->n_frames)
      for (size_t total = 0; total < job->plan->n_totals; total++)
        write_bins(job, row_strip, total);
  }
}

/* Each lane holds the powers of different frames, so the lanes are reduced too. */
static void write_top_bins(const Job *job, size_t total) {
  const TwGrid *grid = &job->plan->grid;
  size_t size = grid->shape.height * grid->shape.width, first = total * tw_bin_count(size);
  gboolean is_sum = first >= tw_row_count_maxima(size, job->plan->reduction);
  const TwFloats *powers = powers_of(job, grid->rows.count) + total;
  for (size_t position = 0; position < grid->shape.width;
       position++, powers += job->plan->n_totals) {
    size_t bin = grid->row_fft->offsets[position];
    if (2 * bin > size)
      continue;
    float power = (*powers)[0];
    for (size_t lane = 1; lane < MIN(job->n_frames, TW_LANES); lane++)
      power = is_sum ? power + (*powers)[lane] : MAX(power, (*powers)[lane]);
    job->row[first + bin] = power;
  }
}

static void power(const TwCpuMethod *method, const TwFrames *frames, float *row, gpointer scratch,
                  const TwRun *run) {
  const PowerGrid *plan = (const PowerGrid *)method;
  const TwGrid *grid = &plan->grid;
  size_t width = grid->shape.width;
  Job job = {.plan = plan, .scratch = scratch, .n_frames = frames->n_frames, .row = row};
  job.top_rows = (TwVector *)((char *)scratch + plan->top_offset);
  job.powers = (TwFloats *)(job.top_rows + width);
  TwFloats *top_powers = powers_of(&job, grid->rows.count);
  clear_powers(&job, grid->rows.count);
  size_t size = width * grid->shape.height, n_new = MIN(frames->hop, size);
  job.n_prefetched = n_new <= MAX_PREFETCH ? n_new / grid->rows.count : 0;

  for (; job.frame < job.n_frames; job.frame++) {
    job.samples = frames->samples + job.frame * frames->hop;
    job.new_samples = job.samples + size + frames->hop - n_new;
    if (job.frame % TW_LANES == 0)
      memset(job.top_rows, 0, width * sizeof(TwVector));
    tw_for_each_strip(grid, &grid->columns, run, transform_columns, &job);
    tw_for_each_strip(grid, &grid->rows, run, transform_rows, &job);
    if ((job.frame + 1) % TW_LANES == 0 || job.frame + 1 == job.n_frames)
      tw_strip_to_powers(grid->row_fft, job.top_rows, top_powers, plan->reduction);
  }
  for (size_t total = 0; total < plan->n_totals; total++)
    write_top_bins(&job, total);
}

typedef struct {
  PowerGrid *plan;
  const float *window;
} Arrangement;

static void arrange_window(TwRange range, gpointer data) {
  const Arrangement *job = data;
  const TwGrid *grid = &job->plan->grid;
  for (size_t column_strip = range.first; column_strip < tw_strips_range_end(&grid->columns, range);
       column_strip++) {
    const float *from = job->window + tw_strip_start(&grid->columns, column_strip);
    TwVector *to = job->plan->window + column_strip * grid->shape.height;
    for (size_t position = 0; position < grid->shape.height; position++)
      memcpy(to + position, from + grid->column_fft->offsets[position], sizeof *to);
  }
}

static void power_grid_free(TwCpuMethod *method) {
  PowerGrid *plan = (PowerGrid *)method;
  tw_grid_clear(&plan->grid);
  g_free(plan->window);
  g_free(plan);
}

TwCpuMethod *tw_power_grid_new(const TwPlanSpec *spec, TwGridShape shape, const TwRun *run,
                               GError **error) {
  PowerGrid *plan = g_new0(PowerGrid, 1);
  TwGrid *grid = &plan->grid;
  grid->method = (TwCpuMethod){.power = power, .free = power_grid_free};
  g_autoptr(TwCpuMethod) method = &grid->method;
  if (!tw_grid_init(grid, spec, shape, run, error))
    return NULL;
  g_autofree float *window = tw_window_table_new(spec, run, error);
  plan->window = window ? tw_new(TwVector, grid->columns.count * shape.height, error) : NULL;
  if (!plan->window)
    return NULL;
  tw_for_each_strip(grid, &grid->columns, run, arrange_window,
                    &(Arrangement){.plan = plan, .window = window});

  plan->reduction = spec->reduction;
  plan->n_totals = tw_row_length(spec->size, spec->reduction) / tw_bin_count(spec->size);
  plan->top_offset = method->scratch_size;
  method->scratch_size +=
      shape.width * (sizeof(TwVector) + (grid->rows.count + 1) * plan->n_totals * sizeof(TwFloats));
  return g_steal_pointer(&method);
}
