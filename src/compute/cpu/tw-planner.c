#include "compute/cpu/tw-planner.h"

#include "compute/cpu/tw-grid-shape.h"
#include "compute/cpu/tw-isa.h"
#include "compute/cpu/tw-method-table.h"

/* Up to this size, a product with the DFT matrix is faster than Bluestein's convolution. */
enum {
  LARGEST_MATRIX = 64
};

static const TwMethodTable *const tables[TW_N_ISAS] = TW_FOR_EACH_ISA(tw_method_table);

/* A small size cannot fill wide vectors, and then takes the widest that it can. */
static const TwMethodTable *find_grid_table(const TwPlanSpec *spec, TwGridShape *shape) {
  for (int isa = tw_isa_get(); isa >= 0; isa--)
    if (tw_grid_choose_shape(spec, tables[isa]->lanes, shape))
      return tables[isa];
  return NULL;
}

static TwCpuMethod *build_tuned(const TwPlanSpec *spec, const TwRun *run, GError **error) {
  gboolean is_complex = spec->input == TW_INPUT_COMPLEX;
  TwGridShape shape;
  const TwMethodTable *table = find_grid_table(spec, &shape);
  if (table)
    return is_complex ? table->new_complex_grid(spec, shape, run, error)
                      : table->new_power_grid(spec, shape, run, error);
  table = tables[tw_isa_get()];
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
