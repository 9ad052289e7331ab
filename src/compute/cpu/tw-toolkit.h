#pragma once

#include "compute/cpu/tw-grid.h"
#include "compute/cpu/tw-kernel.h"

typedef TwKernel *TwGridKernelNew(const TwPlanSpec *spec, TwGridShape shape, const TwRun *run,
                                  GError **error);

/* The kernels of the vector folder, which is built once for each instruction set. */
typedef struct {
  unsigned lanes;
  TwKernelNew *new_dft, *new_matrix, *new_bluestein, *new_periodogram;
  TwGridKernelNew *new_complex_grid, *new_power_grid;
} TwToolkit;

extern const TwToolkit tw_toolkit_baseline, tw_toolkit_avx2, tw_toolkit_avx512;
