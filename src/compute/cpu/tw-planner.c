#include "compute/cpu/tw-planner.h"

#include "compute/cpu/tw-grid.h"
#include "compute/cpu/tw-isa.h"
#include "compute/cpu/tw-toolkit.h"

/* Up to here a product with the matrix beats a convolution. */
enum {
  LARGEST_MATRIX = 64
};

static const TwToolkit *const toolkits[TW_N_ISAS] = TW_FOR_EACH_ISA(tw_toolkit);

/* A small size cannot fill wide vectors, and then takes the widest that it can. */
static const TwToolkit *find_grid_toolkit(const TwPlanSpec *spec, TwGridShape *shape) {
  for (int isa = tw_isa_get(); isa >= 0; isa--)
    if (tw_grid_choose_shape(spec, toolkits[isa]->lanes, shape))
      return toolkits[isa];
  return NULL;
}

static TwKernel *build_tuned(const TwPlanSpec *spec, const TwRun *run, GError **error) {
  gboolean is_complex = spec->input == TW_INPUT_COMPLEX;
  TwGridShape shape;
  const TwToolkit *toolkit = find_grid_toolkit(spec, &shape);
  if (toolkit)
    return is_complex ? toolkit->new_complex_grid(spec, shape, run, error)
                      : toolkit->new_power_grid(spec, shape, run, error);
  toolkit = toolkits[tw_isa_get()];
  if (!is_complex)
    return toolkit->new_periodogram(spec, run, error);
  return spec->size <= LARGEST_MATRIX ? toolkit->new_matrix(spec, run, error)
                                      : toolkit->new_bluestein(spec, run, error);
}

TwKernel *tw_planner_build(const TwPlanSpec *spec, const TwRun *run, GError **error) {
  const TwToolkit *toolkit = toolkits[tw_isa_get()];
  if (spec->algorithm == TW_ALGORITHM_TUNED)
    return build_tuned(spec, run, error);
  if (spec->input == TW_INPUT_REAL_FRAMES)
    return toolkit->new_periodogram(spec, run, error);
  if (spec->algorithm == TW_ALGORITHM_DFT)
    return toolkit->new_dft(spec, run, error);
  return spec->algorithm == TW_ALGORITHM_RADIX2 ? tw_radix2_new(spec, run, error)
                                                : tw_radix4_new(spec, run, error);
}
