#pragma once

/* Power spectra of a power-of-two size, as a grid only one vector wide. All its columns form one
 * strip, of real samples, and a tile of rows holds whole rows. So one kernel ends the columns'
 * transform, transposes, transforms the rows and squares, all in registers.
 *
 * A fold is one round of real butterflies. It turns a real strip into a few complex strips and a
 * much shorter real one, and leaves out the rows that only mirror others. After the last fold
 * TW_LAST_REALS vectors remain. They give one more tile, and row 0, the top row. The top rows of
 * TW_LANES frames share a tile. */

#include "compute/cpu/tw-cpu-method.h"
#include "compute/cpu/vector/tw-stages.h"

#define tw_tall_grid_power TW_PER_ISA(tw_tall_grid_power)

#define TW_MAX_FOLDS 8
#define TW_LAST_REALS (2 * TW_LANES)

typedef struct {
  unsigned radix;
  TwStripFft *fft;     /* of each of its radix/2 − 1 complex strips */
  TwComplex *twiddles; /* for each vector of a strip, for each strip */
} TwFold;

typedef struct {
  TwCpuMethod method;
  size_t height;
  size_t n_tiles; /* of one frame; the tile of top rows follows them */
  TwReduction reduction;
  unsigned n_folds;
  TwFold folds[TW_MAX_FOLDS];
  TwFloats *window;   /* in the order in which it is read */
  TwVector *twiddles; /* for each tile, in the order of their use: a vector for each row */
  guint32 *places;    /* of each bin, among the floats of the tiles' powers */
  size_t real_offset, powers_offset; /* in scratch, after the complex strips */
} TwTallGrid;

typedef struct {
  TwFloats columns[TW_LANES];
  TwFloats padding; /* neighbouring bins lie in different tiles, and must not share a cache set */
} TwTilePowers;

/* Which of a tile's TW_LANES bins of a complex strip ends up in a lane. */
TW_INLINE size_t tw_bin_in_lane(size_t lane) {
  return lane / 4 + lane % 4 * TW_QUADS;
}

void tw_tall_grid_power(const TwCpuMethod *method, const TwFrames *frames, float *row,
                        gpointer scratch, const TwRun *run);
