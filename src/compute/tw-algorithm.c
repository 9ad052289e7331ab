#include "compute/tw-algorithm.h"

#include "base/tw-error.h"

#include <glib/gi18n.h>
#include <math.h>

const TwName tw_algorithm_names[TW_N_ALGORITHMS + 1] = {
    {"dft", N_("Direct DFT")},
    {"radix2", N_("Radix-2")},
    {"radix4", N_("Radix-4")},
    {"tuned", N_("Tuned")},
};

gboolean tw_algorithm_check_size(TwAlgorithm algorithm, size_t size, GError **error) {
  if (size < 1 || size > TW_MAX_SIZE)
    return tw_fail(error, TW_ERROR_USAGE, _("N must be from 1 to %zu, not %zu."), TW_MAX_SIZE,
                   size);
  if (algorithm == TW_ALGORITHM_DFT && size > TW_MAX_DFT_SIZE)
    return tw_fail(error, TW_ERROR_USAGE,
                   _("The dft algorithm cannot do N = %zu. Use N = %zu or less, or the tuned "
                     "algorithm, which takes any N."),
                   size, TW_MAX_DFT_SIZE);
  gboolean is_radix = algorithm == TW_ALGORITHM_RADIX2 || algorithm == TW_ALGORITHM_RADIX4;
  if (is_radix && !tw_is_power_of_two(size)) {
    size_t above = (size_t)1 << g_bit_storage(size);
    return tw_fail(error, TW_ERROR_USAGE,
                   _("The %s algorithm needs a power of two, and %zu is not one. Use N = %zu or "
                     "%zu, or the tuned algorithm, which takes any N."),
                   tw_algorithm_names[algorithm].name, size, above / 2, above);
  }
  return TRUE;
}

gboolean tw_is_smooth(size_t size) {
  for (size_t factor = 2; factor <= 13; factor++)
    while (size > 1 && size % factor == 0)
      size /= factor;
  return size == 1;
}

double tw_algorithm_tolerance(TwAlgorithm algorithm, size_t size) {
  if (algorithm == TW_ALGORITHM_DFT)
    return 1e-6;
  return tw_is_smooth(size) ? 4e-7 : 8e-7;
}

double tw_algorithm_flops(TwAlgorithm algorithm, size_t size) {
  double n = size;
  return algorithm == TW_ALGORITHM_DFT ? 8 * n * n : 5 * n * MAX(log2(n), 1);
}
