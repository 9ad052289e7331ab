#pragma once

#include "compute/cpu/tw-method-table.h"
#include "compute/cpu/vector/tw-vector.h"

#define tw_dft_new TW_PER_ISA(tw_dft_new)
#define tw_matrix_new TW_PER_ISA(tw_matrix_new)
#define tw_small_grid_new TW_PER_ISA(tw_small_grid_new)
#define tw_flat_grid_new TW_PER_ISA(tw_flat_grid_new)
#define tw_tall_grid_new TW_PER_ISA(tw_tall_grid_new)
#define tw_bluestein_new TW_PER_ISA(tw_bluestein_new)
#define tw_periodogram_new TW_PER_ISA(tw_periodogram_new)
#define tw_complex_grid_new TW_PER_ISA(tw_complex_grid_new)
#define tw_power_grid_new TW_PER_ISA(tw_power_grid_new)

TwCpuMethodNew tw_dft_new, tw_matrix_new, tw_bluestein_new, tw_periodogram_new;
TwCpuMethodNew tw_small_grid_new, tw_flat_grid_new, tw_tall_grid_new;
TwGridMethodNew tw_complex_grid_new, tw_power_grid_new;
