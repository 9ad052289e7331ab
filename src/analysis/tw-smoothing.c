#include "analysis/tw-smoothing.h"

#include "base/tw-memory.h"

#include <glib/gi18n.h>
#include <math.h>

const TwName tw_smoothing_names[] = {{"none", N_("None")},
                                     {"1/3", N_("1/3 octave")},
                                     {"1/6", N_("1/6 octave")},
                                     {"1/12", N_("1/12 octave")},
                                     {0}};

/* A running sum that subtracts would leave a loud tone's rounding error in the quiet bins after it,
 * so this one only adds. A band is the bins below a pivot, whose sums up to the pivot replace them
 * in `sums`, and the bins from the pivot on. */
gboolean tw_smooth(double *values, size_t n_bins, TwSmoothing smoothing, GError **error) {
  static const double bands_per_octave[] = {
      [TW_SMOOTHING_THIRD] = 3, [TW_SMOOTHING_SIXTH] = 6, [TW_SMOOTHING_TWELFTH] = 12};
  if (smoothing == TW_SMOOTHING_NONE)
    return TRUE;
  g_autofree double *sums = tw_new(double, n_bins, error);
  if (!sums)
    return FALSE;
  memcpy(sums, values, n_bins * sizeof *sums);

  double reach = exp2(0.5 / bands_per_octave[smoothing]), past_pivot = 0;
  size_t pivot = 0, end = 0;
  for (size_t bin = 0; bin < n_bins; bin++) {
    size_t first = (size_t)ceil(bin / reach);
    for (; end < n_bins && end <= bin * reach; end++)
      past_pivot += sums[end];
    if (first >= pivot) {
      pivot = end;
      past_pivot = 0;
      for (size_t k = pivot - 1; k > first; k--)
        sums[k - 1] += sums[k];
    }
    values[bin] = (sums[first] + past_pivot) / (end - first);
  }
  return TRUE;
}
