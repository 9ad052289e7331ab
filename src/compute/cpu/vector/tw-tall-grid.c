/* The tall grid's tables. */

#include "compute/cpu/vector/tw-tall-grid.h"

#include "base/tw-memory.h"
#include "compute/cpu/tw-roots.h"
#include "compute/cpu/tw-window-table.h"
#include "compute/cpu/vector/tw-butterfly.h"
#include "compute/cpu/vector/tw-methods.h"

/* The tables are filled tile by tile, in the order in which a frame passes through them. */
typedef struct {
  TwTallGrid *grid;
  const TwRoots *roots;
  size_t n_tiles;
} Filling;

static TwVector get_row_twiddles(const Filling *filling, size_t row) {
  TwVector twiddles = {0};
  for (size_t column = 0; column < TW_LANES; column++) {
    TwComplex root = tw_roots_get(filling->roots, row * column);
    twiddles.re[column] = root.re;
    twiddles.im[column] = root.im;
  }
  return twiddles;
}

/* Where several lanes hold the same bin, the first counts. Bin N − k has the power of bin k. */
static void add_tile(Filling *filling, const size_t rows[TW_LANES]) {
  size_t height = filling->grid->height, size = height * TW_LANES;
  for (size_t lane = 0; lane < TW_LANES; lane++)
    filling->grid->twiddles[filling->n_tiles * TW_LANES + lane] =
        get_row_twiddles(filling, rows[lane]);
  for (size_t lane = TW_LANES; lane-- > 0;)
    for (size_t column = 0; column < TW_LANES; column++) {
      size_t bin = rows[lane] + column * height;
      filling->grid->places[MIN(bin, size - bin)] =
          filling->n_tiles * sizeof(TwTilePowers) / sizeof(float) + column * TW_LANES + lane;
    }
  filling->n_tiles++;
}

static gboolean add_fold(Filling *filling, size_t real_length, unsigned radix, GError **error) {
  TwTallGrid *grid = filling->grid;
  size_t length = real_length / radix, n_strips = radix / 2 - 1;
  TwFold *fold = &grid->folds[grid->n_folds++];
  fold->radix = radix;
  fold->fft = tw_strip_fft_new_with_radix(length, TW_LANES, error);
  fold->twiddles = fold->fft ? tw_new(TwComplex, length * n_strips, error) : NULL;
  if (!fold->twiddles)
    return FALSE;
  size_t spacing = grid->height / real_length; /* of the rows that the real strip gives */
  for (size_t strip = 0; strip < n_strips; strip++) {
    size_t first_row = spacing * tw_real_butterfly_bin(radix, strip), rows[TW_LANES];
    for (size_t i = 0; i < length; i++)
      fold->twiddles[i * n_strips + strip] = tw_roots_get(filling->roots, first_row * i * TW_LANES);
    for (size_t tile = 0; tile < length; tile += TW_LANES) {
      for (size_t lane = 0; lane < TW_LANES; lane++)
        rows[lane] = first_row + spacing * radix * fold->fft->offsets[tile + tw_bin_in_lane(lane)];
      add_tile(filling, rows);
    }
  }
  grid->real_offset = MAX(grid->real_offset, n_strips * fold->fft->pitch * sizeof(TwVector));
  return TRUE;
}

/* The radix that leaves strips of a single tile, if there is one. Otherwise eight: the rows that a
 * butterfly reads from a large grid lie in one set of the cache, which has eight ways. */
static unsigned choose_radix(size_t real_length) {
  return real_length / TW_LANES <= TW_MAX_RADIX ? real_length / TW_LANES : 8;
}

/* In the smallest grid the last tile holds the rows of two frames, so its lanes repeat. */
static gboolean fill_tables(Filling *filling, GError **error) {
  TwTallGrid *grid = filling->grid;
  size_t length = grid->height, rows[TW_LANES];
  while (length > TW_LAST_REALS) {
    unsigned radix = choose_radix(length);
    if (!add_fold(filling, length, radix, error))
      return FALSE;
    length /= radix / 2;
  }
  for (size_t lane = 0; lane < TW_LANES; lane++)
    rows[lane] = grid->height / length * tw_real_butterfly_bin(length, lane % (length / 2));
  add_tile(filling, rows);
  add_tile(filling, (const size_t[TW_LANES]){0}); /* the top rows */
  return TRUE;
}

static gboolean arrange_window(TwTallGrid *grid, const TwPlanSpec *spec, const TwRun *run,
                               GError **error) {
  g_autofree float *window = tw_window_table_new(spec, run, error);
  grid->window = window ? tw_new(TwFloats, grid->height, error) : NULL;
  size_t radix = grid->n_folds ? grid->folds[0].radix : 1, length = grid->height / radix;
  for (size_t i = 0; grid->window && i < grid->height; i++)
    grid->window[i] = tw_floats_load(window + (i % radix * length + i / radix) * TW_LANES);
  return grid->window != NULL;
}

static void tall_grid_free(TwCpuMethod *method) {
  TwTallGrid *grid = (TwTallGrid *)method;
  for (unsigned i = 0; i < grid->n_folds; i++) {
    g_free(grid->folds[i].fft);
    g_free(grid->folds[i].twiddles);
  }
  g_free(grid->window);
  g_free(grid->twiddles);
  g_free(grid->places);
  g_free(grid);
}

TwCpuMethod *tw_tall_grid_new(const TwPlanSpec *spec, const TwRun *run, GError **error) {
  TwTallGrid *grid = g_new0(TwTallGrid, 1);
  grid->method = (TwCpuMethod){.power = tw_tall_grid_power, .free = tall_grid_free};
  grid->height = spec->size / TW_LANES;
  grid->n_tiles = tw_divide_up(grid->height, TW_LAST_REALS);
  grid->reduction = spec->reduction;
  g_autoptr(TwCpuMethod) method = &grid->method;

  g_autofree TwRoots *roots = tw_roots_new(spec->size, error);
  grid->twiddles = roots ? tw_new(TwVector, (grid->n_tiles + 1) * TW_LANES, error) : NULL;
  grid->places = grid->twiddles ? tw_new(guint32, tw_bin_count(spec->size), error) : NULL;
  if (!grid->places || !fill_tables(&(Filling){.grid = grid, .roots = roots}, error) ||
      !arrange_window(grid, spec, run, error))
    return NULL;

  size_t n_reals = grid->n_folds ? 2 * grid->folds[0].fft->length : TW_LAST_REALS;
  grid->powers_offset = grid->real_offset + n_reals * sizeof(TwFloats);
  size_t n_totals = tw_row_length(spec->size, spec->reduction) / tw_bin_count(spec->size);
  method->scratch_size =
      grid->powers_offset + n_totals * (grid->n_tiles + 1) * sizeof(TwTilePowers);
  return g_steal_pointer(&method);
}
