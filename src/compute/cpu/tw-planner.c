#include "compute/cpu/tw-planner.h"

#include "compute/cpu/tw-grid-shape.h"
#include "compute/cpu/tw-isa.h"
#include "compute/cpu/tw-method-table.h"
#include "compute/cpu/tw-strip.h"

#include <math.h>

/* The largest sizes at which each method was measured to be the fastest. */
enum {
  LARGEST_MATRIX = 64,
  LARGEST_FLAT_GRID = 1 << 15,
  LARGEST_TALL_GRID = 1 << 18,
  LARGEST_NARROWED = 2048, /* a flat grid in AVX2, against an ordinary one in AVX-512 */
};

static const TwMethodTable *const tables[TW_N_ISAS] = TW_FOR_EACH_ISA(tw_method_table);

/* A grid with a side of at most one vector, which saves passes over memory; or NULL. */
static TwCpuMethodNew *find_fused_grid(const TwPlanSpec *spec, const TwMethodTable *table) {
  size_t size = spec->size, tile = (size_t)table->lanes * table->lanes;
  gboolean is_power_of_two = tw_is_power_of_two(size);
  if (spec->input == TW_INPUT_REAL_FRAMES)
    return is_power_of_two && size >= tile && size <= LARGEST_TALL_GRID ? table->new_tall_grid
                                                                        : NULL;
  if (is_power_of_two && size >= MAX(tile / 8, 4) && size <= tile)
    return table->new_small_grid;
  gboolean fits = size % table->lanes == 0 && size > tile && size <= LARGEST_FLAT_GRID;
  return fits && isfinite(tw_strip_fft_cost(size / table->lanes)) ? table->new_flat_grid : NULL;
}

/* A small size cannot fill wide vectors, and then takes the widest that it can. */
static TwCpuMethod *build_tuned(const TwPlanSpec *spec, const TwRun *run, GError **error) {
  gboolean is_complex = spec->input == TW_INPUT_COMPLEX;
  for (int isa = tw_isa_get(); isa >= 0; isa--) {
    TwCpuMethodNew *new_fused = find_fused_grid(spec, tables[isa]);
    if (!new_fused && isa == TW_ISA_AVX512 && spec->size <= LARGEST_NARROWED)
      new_fused = find_fused_grid(spec, tables[TW_ISA_AVX2]);
    if (new_fused)
      return new_fused(spec, run, error);
    TwGridShape shape;
    if (tw_grid_choose_shape(spec, tables[isa]->lanes, &shape))
      return is_complex ? tables[isa]->new_complex_grid(spec, shape, run, error)
                        : tables[isa]->new_power_grid(spec, shape, run, error);
  }
  const TwMethodTable *table = tables[tw_isa_get()];
  if (!is_complex)
    return table->new_periodogram(spec, run, error);
  return spec->size <= LARGEST_MATRIX ? table->new_matrix(spec, run, error)
                                      : table->new_bluestein(spec, run, error);
}

TwCpuMethod *tw_planner_build(const TwPlanSpec *spec, const TwRun *run, GError **error) {
  const TwMethodTable *table = tables[tw_isa_get()];
  if (spec->algorithm == TW_ALGORITHM_TUNED)
    return build_tuned(spec, run, error);
  if (spec->input == TW_INPUT_REAL_FRAMES)
    return table->new_periodogram(spec, run, error);
  if (spec->algorithm == TW_ALGORITHM_DFT)
    return table->new_dft(spec, run, error);
  return spec->algorithm == TW_ALGORITHM_RADIX2 ? tw_radix2_new(spec, run, error)
                                                : tw_radix4_new(spec, run, error);
}
