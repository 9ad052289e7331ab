#pragma once

#include "compute/cpu/tw-cpu-method.h"
#include "compute/cpu/tw-grid-shape.h"

typedef TwCpuMethod *TwGridMethodNew(const TwPlanSpec *spec, TwGridShape shape, const TwRun *run,
                                     GError **error);

/* The methods of the folder vector/, which is built once for each instruction set. */
typedef struct {
  unsigned lanes;
  TwCpuMethodNew *new_dft, *new_matrix, *new_bluestein, *new_periodogram;
  TwCpuMethodNew *new_small_grid, *new_flat_grid, *new_tall_grid;
  TwGridMethodNew *new_complex_grid, *new_power_grid;
} TwMethodTable;

extern const TwMethodTable tw_method_table_baseline, tw_method_table_avx2, tw_method_table_avx512;
