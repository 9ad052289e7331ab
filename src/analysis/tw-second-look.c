/* A long selection has frames to spare, so they may overlap less. But then what falls on their
 * seams is missed, and the first spectrum, which saw it all, tells whether that mattered. */

#include "analysis/tw-second-look.h"

#include <math.h>
#include <stdatomic.h>

#define MOST_MISFIT 0.06 /* in power: a quarter of a decibel */

enum {
  /* Of long frames end to end in the selection: */
  ENOUGH_FOR_HALF_OVERLAP = 256,
  ENOUGH_FOR_NO_OVERLAP = 4096
};

/* What a bin of `first` would hold if `finer` told the whole truth. */
static double blur(const TwSpectrum *finer, const TwSpectrum *first, const TwLobes *lobes,
                   int trace, size_t bin) {
  double step = (double)first->origin.window_length / finer->origin.settings.size, power = 0;
  double narrowing = sqrt(1 - step * step); /* `finer` has some of the blur already */
  for (size_t i = 0; i < finer->n_bins && i * step < bin + lobes->first_null_bins; i++) {
    double direct = tw_lobes_get_gain(lobes, (bin - i * step) / narrowing),
           mirrored = tw_lobes_get_gain(lobes, (bin + i * step) / narrowing);
    power += tw_spectrum_get_bin_power(finer, trace, i) * (direct * direct + mirrored * mirrored);
  }
  return power / narrowing;
}

static gboolean explains(const TwSpectrum *finer, const TwSpectrum *first, const TwLobes *lobes,
                         double high) {
  double end = high / tw_origin_get_bin_width(&first->origin) + 1;
  for (int trace = 0; trace < first->origin.n_traces; trace++) {
    const double *powers = tw_spectrum_get_powers(first, trace);
    for (size_t bin = 1; bin + 1 < first->n_bins && bin < end; bin++) {
      /* The blur is not exact far down the side of a lobe. */
      double nearby = MAX(powers[bin], MAX(powers[bin - 1], powers[bin + 1]) / 4);
      if (fabs(blur(finer, first, lobes, trace, bin) - powers[bin]) > MOST_MISFIT * nearby)
        return FALSE;
    }
  }
  return TRUE;
}

static TwSpectrum *compute(TwSource *source, const TwSpectrum *first, const TwLobes *lobes,
                           size_t size, double high, const TwMonitor *monitor, GError **error) {
  const TwOrigin *origin = &first->origin;
  TwSettings settings = tw_settings_with_own_size(&origin->settings, size);
  gint64 n_frames = origin->span.count / (gint64)size;
  if (settings.average == TW_AVERAGE_MEAN && n_frames >= ENOUGH_FOR_HALF_OVERLAP) {
    settings.overlap = n_frames >= ENOUGH_FOR_NO_OVERLAP ? 0 : 50;
    g_autoptr(TwSpectrum) finer = tw_spectrum_compute(source, &settings, monitor, error);
    if (!finer || explains(finer, first, lobes, high))
      return g_steal_pointer(&finer);
  }
  settings.overlap = tw_default_settings.overlap;
  return tw_spectrum_compute(source, &settings, monitor, error);
}

const TwSpectrum *tw_second_look_take(TwSource *source, const TwSpectrum *first,
                                      const TwLobes *lobes, size_t size, double high,
                                      const TwMonitor *monitor, GError **error) {
  if (first->second_look)
    return first->second_look;
  TwSpectrum *finer = compute(source, first, lobes, size, high, monitor, error), *none = NULL;
  if (!finer)
    return NULL;
  if (!atomic_compare_exchange_strong(&((TwSpectrum *)first)->second_look, &none, finer))
    tw_spectrum_unref(finer);
  return first->second_look;
}
