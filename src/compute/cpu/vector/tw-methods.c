#include "compute/cpu/vector/tw-methods.h"

const TwMethodTable TW_PER_ISA(tw_method_table) = {
    .lanes = TW_LANES,
    .new_dft = tw_dft_new,
    .new_matrix = tw_matrix_new,
    .new_bluestein = tw_bluestein_new,
    .new_periodogram = tw_periodogram_new,
    .new_small_grid = tw_small_grid_new,
    .new_flat_grid = tw_flat_grid_new,
    .new_tall_grid = tw_tall_grid_new,
    .new_complex_grid = tw_complex_grid_new,
    .new_power_grid = tw_power_grid_new,
};
