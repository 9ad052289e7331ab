/* What the tall grid does to each frame. */

#include "compute/cpu/vector/tw-butterfly.h"
#include "compute/cpu/vector/tw-tall-grid.h"
#include "compute/cpu/vector/tw-vector-max.h"

enum {
  FLOATS_PER_CACHE_LINE = 16
};

typedef struct {
  const TwTallGrid *grid;
  TwVector *strips;
  TwFloats *reals;
  const TwVector *twiddles; /* of the next tile */
  TwTilePowers *powers;     /* of that tile too */
  const float *ahead;       /* samples of the next frame to prefetch, `per_tile` at a time */
  size_t per_tile;
} Job;

/* With both reductions, the sums lie `n_tiles` after the maxima. */
typedef struct {
  TwReduction reduction; /* a constant */
  size_t n_tiles;
} Totals;

/* The real strip that it leaves may take the place of the one that it reads. */
TW_INLINE void run_fold(const Job *job, const TwFold *fold, int radix, const float *from,
                        gboolean is_first) {
  const size_t length = fold->fft->length, pitch = fold->fft->pitch;
  const TwComplex *twiddles = fold->twiddles;
  const TwFloats *window = job->grid->window;
  TwVector *strips = job->strips;
  TwFloats *reals = job->reals;
  for (size_t i = 0; i < length; i++, twiddles += radix / 2 - 1, window += radix) {
    TwFloats x[TW_MAX_RADIX];
    TwVector bins[TW_MAX_RADIX / 2];
    tw_unrolled_for (int n = 0; n < radix; n++) {
      x[n] = tw_floats_load(from + (n * length + i) * TW_LANES);
      x[n] = is_first ? x[n] * window[n] : x[n];
    }
    tw_real_butterfly(x, radix, bins);
    tw_unrolled_for (int k = 0; k < radix / 2 - 1; k++)
      strips[k * pitch + i] = tw_vector_rotate(bins[k], twiddles[k]);
    reals[i] = x[0];
    reals[length + i] = x[1];
  }
}

TW_INLINE void run_any_fold(const Job *job, const TwFold *fold, const float *from,
                            gboolean is_first) {
  if (fold->radix == 4)
    run_fold(job, fold, 4, from, is_first);
  else if (fold->radix == 8)
    run_fold(job, fold, 8, from, is_first);
  else
    run_fold(job, fold, 16, from, is_first);
}

static void fold_samples(const Job *job, const float *samples) {
  run_any_fold(job, job->grid->folds, samples, TRUE);
}

static void fold_reals(const Job *job, const TwFold *fold) {
  run_any_fold(job, fold, (const float *)job->reals, FALSE);
}

/* Gives four rows their twiddles, and the first half of their transposition. */
TW_INLINE void turn_rows(TwVector *rows, const TwVector *twiddles) {
  tw_unrolled_for (int row = 0; row < 4; row++)
    rows[row] = tw_vector_multiply(rows[row], tw_vector_load(twiddles + row));
  tw_vectors_transpose_in_quads(rows);
}

/* Takes a tile from turn_rows(), transforms its rows and reduces their powers. Each butterfly comes
 * right after the shuffles that it needs, so that few vectors leave the registers. */
TW_INLINE void reduce_tile(const TwVector *tile, TwTilePowers *powers, Totals totals) {
  TwVector between[TW_LANES], x[TW_QUADS];
  tw_unrolled_for (int column = 0; column < 4; column++) {
    tw_unrolled_for (int quad = 0; quad < TW_QUADS; quad++)
      x[quad] = tile[4 * quad + column];
    tw_vectors_transpose_quads(x);
    tw_butterfly_column(x, column, TW_QUADS, 4, between);
  }
  tw_unrolled_for (int row = 0; row < TW_QUADS; row++) {
    tw_butterfly(between + 4 * row, 4);
    tw_unrolled_for (int k = 0; k < 4; k++) {
      TwVector bin = between[4 * row + k];
      TwFloats *power = &powers->columns[row + k * TW_QUADS];
      if (totals.reduction == TW_REDUCTION_POWER_SUM) {
        *power = *power + bin.re * bin.re + bin.im * bin.im;
      } else {
        TwFloats own = tw_vector_power(bin);
        *power = tw_floats_max(*power, own);
        if (totals.reduction == TW_REDUCTION_POWER_BOTH)
          powers[totals.n_tiles].columns[row + k * TW_QUADS] += own;
      }
    }
  }
}

TW_INLINE void reduce_rows(TwVector *rows, const TwVector *twiddles, TwTilePowers *powers,
                           Totals totals) {
  tw_unrolled_for (int first = 0; first < TW_LANES; first += 4)
    turn_rows(rows + first, twiddles + first);
  reduce_tile(rows, powers, totals);
}

/* The processor does not prefetch for reads by column. */
TW_INLINE void prefetch_samples(Job *job) {
  for (size_t n = 0; n < job->per_tile; n += FLOATS_PER_CACHE_LINE)
    __builtin_prefetch(job->ahead + n, 0, 2);
  job->ahead += job->per_tile;
}

/* Runs the last stage of a complex strip's FFT, which tw_strip_split() leaves out. Each of its
 * butterflies gives a tile of rows, in the order of tw_bin_in_lane(). */
TW_INLINE void reduce_strip(Job *job, const TwVector *strip, size_t length, Totals totals) {
  const TwVector *twiddles = job->twiddles;
  TwTilePowers *powers = job->powers;
  for (const TwVector *end = strip + length; strip < end; strip += TW_LANES) {
    prefetch_samples(job);
    TwVector tile[TW_LANES], x[TW_QUADS];
    tw_unrolled_for (int column = 0; column < 4; column++) {
      tw_unrolled_for (int n = 0; n < TW_QUADS; n++)
        x[n] = tw_vector_load(strip + 4 * n + column);
      tw_butterfly_column(x, column, TW_QUADS, 4, tile);
    }
    tw_unrolled_for (int first = 0; first < TW_LANES; first += 4) {
      tw_butterfly(tile + first, 4);
      turn_rows(tile + first, twiddles + first);
    }
    reduce_tile(tile, powers++, totals);
    twiddles += TW_LANES;
  }
  job->twiddles = twiddles;
  job->powers = powers;
}

/* Ends the transform of a real strip. It gives length/2 rows, and returns the top row. */
TW_INLINE TwFloats finish_reals(TwFloats *x, int length, TwVector *rows) {
  tw_real_butterfly(x, length, rows);
  rows[length / 2 - 1] = (TwVector){.re = x[0] - x[1]};
  return x[0] + x[1];
}

/* Returns the top row. */
TW_INLINE TwFloats reduce_frame(Job job, const float *samples, Totals totals) {
  const TwTallGrid *grid = job.grid;
  for (const TwFold *fold = grid->folds; fold < grid->folds + grid->n_folds; fold++) {
    if (fold == grid->folds)
      fold_samples(&job, samples);
    else
      fold_reals(&job, fold);
    for (size_t k = 0; k < fold->radix / 2 - 1; k++) {
      TwVector *strip = job.strips + k * fold->fft->pitch;
      if (fold->fft->n_stages > 1)
        tw_strip_split(fold->fft, strip);
      reduce_strip(&job, strip, fold->fft->length, totals);
    }
  }
  prefetch_samples(&job);
  TwFloats x[TW_LAST_REALS];
  TwVector rows[TW_LANES];
  if (grid->n_folds == 0)
    for (int n = 0; n < TW_LAST_REALS; n++)
      job.reals[n] = tw_floats_load(samples + (size_t)n * TW_LANES) * grid->window[n];
  tw_unrolled_for (int n = 0; n < TW_LAST_REALS; n++)
    x[n] = job.reals[n];
  TwFloats top_row = finish_reals(x, TW_LAST_REALS, rows);
  reduce_rows(rows, job.twiddles, job.powers, totals);
  return top_row;
}

/* The smallest grid has half a tile of rows, so two frames share one. */
TW_INLINE void reduce_two_frames(const Job *job, const float *const samples[2], TwFloats *top_rows,
                                 Totals totals) {
  TwVector rows[TW_LANES];
  tw_unrolled_for (int frame = 0; frame < 2; frame++) {
    TwFloats x[TW_LANES];
    tw_unrolled_for (int n = 0; n < TW_LANES; n++)
      x[n] = tw_floats_load(samples[frame] + n * TW_LANES) * job->grid->window[n];
    top_rows[frame] = finish_reals(x, TW_LANES, rows + frame * TW_LANES / 2);
  }
  reduce_rows(rows, job->twiddles, job->powers, totals);
}

/* Up to TW_LANES frames, whose top rows make the tile after the last. */
TW_INLINE void reduce_frames(Job job, const TwFrames *frames, size_t first, Totals totals) {
  static const float silence[TW_LANES * TW_LANES];
  const TwTallGrid *grid = job.grid;
  size_t count = MIN(frames->n_frames - first, TW_LANES), hop = frames->hop;
  size_t size = grid->height * TW_LANES, n_new = MIN(hop, size);
  gboolean is_paired = grid->height == TW_LANES;
  TwFloats top_rows[TW_LANES];
  for (size_t i = 0; i < count; i += 1 + is_paired) {
    const float *samples = frames->samples + (first + i) * hop;
    gboolean is_last = first + i + 1 == frames->n_frames;
    if (is_paired) {
      reduce_two_frames(&job, (const float *[]){samples, is_last ? silence : samples + hop},
                        top_rows + i, totals);
    } else {
      job.ahead = is_last ? samples : samples + hop + size - n_new;
      job.per_tile = is_last ? 0 : n_new / grid->n_tiles;
      top_rows[i] = reduce_frame(job, samples, totals);
    }
  }
  TwVector rows[TW_LANES];
  tw_unrolled_for (size_t i = 0; i < TW_LANES; i++)
    rows[i] = (TwVector){.re = i < count ? top_rows[i] : (TwFloats){0}};
  tw_unrolled_for (int row = 0; row < TW_LANES; row += 4)
    tw_vectors_transpose_in_quads(rows + row);
  reduce_tile(rows, job.powers + grid->n_tiles, totals);
}

TW_INLINE void reduce_all_frames(Job job, const TwFrames *frames, TwReduction reduction) {
  Totals totals = {reduction, job.grid->n_tiles + 1};
  for (size_t first = 0; first < frames->n_frames; first += TW_LANES)
    reduce_frames(job, frames, first, totals);
}

/* One function for all three would take much longer to compile. */
static __attribute__((noinline)) void keep_sums(Job job, const TwFrames *frames) {
  reduce_all_frames(job, frames, TW_REDUCTION_POWER_SUM);
}

static __attribute__((noinline)) void keep_maxima(Job job, const TwFrames *frames) {
  reduce_all_frames(job, frames, TW_REDUCTION_POWER_MAX);
}

static __attribute__((noinline)) void keep_both(Job job, const TwFrames *frames) {
  reduce_all_frames(job, frames, TW_REDUCTION_POWER_BOTH);
}

/* The first `end` lanes hold different frames, `count` lanes each. Reduces them into the first. */
TW_INLINE void merge_lanes(TwTilePowers *powers, size_t count, size_t end, gboolean is_sum) {
  for (size_t lane = count; lane < end; lane++)
    for (TwFloats *column = powers->columns; column < powers->columns + TW_LANES; column++) {
      float a = (*column)[lane % count], b = (*column)[lane];
      (*column)[lane % count] = is_sum ? a + b : MAX(a, b);
    }
}

static void write_bins(const TwTallGrid *grid, TwTilePowers *tiles, size_t n_frames,
                       gboolean is_sum, float *bins) {
  if (grid->height == TW_LANES && n_frames > 1)
    merge_lanes(tiles, TW_LANES / 2, TW_LANES, is_sum);
  merge_lanes(tiles + grid->n_tiles, 1, MIN(n_frames, TW_LANES), is_sum);
  const float *powers = (const float *)tiles;
  for (size_t bin = 0; bin < tw_bin_count(grid->height * TW_LANES); bin++)
    bins[bin] = powers[grid->places[bin]];
}

void tw_tall_grid_power(const TwCpuMethod *method, const TwFrames *frames, float *row,
                        gpointer scratch, const TwRun *run) {
  const TwTallGrid *grid = (const TwTallGrid *)method;
  gboolean is_sum = grid->reduction == TW_REDUCTION_POWER_SUM;
  gboolean is_both = grid->reduction == TW_REDUCTION_POWER_BOTH;
  size_t n_tiles = grid->n_tiles + 1;
  Job job = {.grid = grid,
             .strips = scratch,
             .reals = (TwFloats *)((char *)scratch + grid->real_offset),
             .twiddles = grid->twiddles,
             .powers = (TwTilePowers *)((char *)scratch + grid->powers_offset)};
  memset(job.powers, 0, (1 + is_both) * n_tiles * sizeof *job.powers);
  (is_sum ? keep_sums : is_both ? keep_both : keep_maxima)(job, frames);
  write_bins(grid, job.powers, frames->n_frames, is_sum, row);
  if (is_both)
    write_bins(grid, job.powers + n_tiles, frames->n_frames, TRUE,
               row + tw_bin_count(grid->height * TW_LANES));
}
