#include "analysis/tw-coherence.h"

#include "analysis/tw-lobes.h"
#include "base/tw-memory.h"

#include <math.h>

#define TOLERANCE 0.01     /* of H's size: a little under 0.1 dB, and 0.6° */
#define OFFSET_MARGIN 1.25 /* the estimate is exact only for a Gaussian lobe */
#define DEVIATIONS 3.0
#define ROUNDING 1e-14 /* a transform's own noise, as a share of the mean bin */

/* Errors below are shares of H's size. */
typedef struct {
  const TwCrossBin *bins;
  const TwOrigin *origin;
  const double *echoes;
  gssize n_bins;
  const TwLobes *lobes;
  gssize lobe;   /* bins to the first null */
  double width;  /* the standard deviation of the main lobe's power, in bins */
  double ripple; /* of the frames' summed weight, as a share */
  /* Sums of xx and of yy over the bins below each. */
  double *xx_below, *yy_below;
} Spectra;

static const TwCrossBin *at(const Spectra *spectra, gssize bin) {
  return &spectra->bins[CLAMP(bin, 0, spectra->n_bins - 1)];
}

static double complex get_response(const Spectra *spectra, gssize bin) {
  return at(spectra, bin)->xx > 0 ? at(spectra, bin)->xy / at(spectra, bin)->xx : 0;
}

/* How much H changes from bin to bin, taken over `reach` to each side. */
static double get_slope(const Spectra *spectra, gssize bin, gssize reach) {
  double complex own = get_response(spectra, bin);
  return fmax(cabs(get_response(spectra, bin + reach) - own),
              cabs(get_response(spectra, bin - reach) - own)) /
         (reach * cabs(own));
}

/* A bin gives H where the reference's power in its lobe is centred, which beside a strong harmonic
 * is not at the bin. H then seems flat across that lobe, so its slope is taken from further away.
 */
static double get_offset_error(const Spectra *spectra, gssize bin) {
  double below = at(spectra, bin - 1)->xx, above = at(spectra, bin + 1)->xx;
  double tilt = fmax(fabs(log(above / below)) / 2, log(MAX(below, above) / at(spectra, bin)->xx));
  double offset = OFFSET_MARGIN * tilt * spectra->width * spectra->width;
  return offset *
         fmax(get_slope(spectra, bin, spectra->lobe), get_slope(spectra, bin, 2 * spectra->lobe));
}

/* A sweep passes a frequency once. If the frames' weight is changing at that moment, the reference
 * and the signal that follows it by the group delay are weighed differently. */
static double get_timing_error(const Spectra *spectra, gssize bin) {
  const TwSettings *settings = &spectra->origin->settings;
  double change = cabs(get_response(spectra, bin + 1) - get_response(spectra, bin - 1)) /
                  (2 * cabs(get_response(spectra, bin)));
  double delay = change * settings->size / (2 * G_PI); /* samples; a slope of gain acts like one */
  double spread = settings->size / (4 * G_PI * spectra->width); /* the window's, in samples */
  double outer_share = at(spectra, bin)->outer_xx / at(spectra, bin)->xx;
  return delay *
         (G_PI * spectra->ripple / tw_settings_get_hop(settings) + 3 * outer_share / spread);
}

/* The most power that sidelobes can bring from other bins, in rings of doubling distance. */
static double sum_leakage(const Spectra *spectra, const double *below, gssize bin) {
  double sum = ROUNDING * below[spectra->n_bins] / spectra->n_bins;
  for (gssize near = spectra->lobe; near < spectra->n_bins; near *= 2) {
    double ring = below[MIN(bin + 2 * near, spectra->n_bins)] -
                  below[MIN(bin + near, spectra->n_bins)] + below[MAX(bin - near + 1, 0)] -
                  below[MAX(bin - 2 * near + 1, 0)];
    double gain = tw_lobes_get_leakage(spectra->lobes, near, spectra->origin->window_length);
    sum += MAX(ring, 0) * gain * gain / (2 * spectra->lobes->noise_bandwidth_bins);
  }
  return sum;
}

double tw_coherence_get_plain(const TwCrossBin *bin) {
  return pow(cabs(bin->xy), 2) / (bin->xx * bin->yy);
}

static double limit_coherence(const Spectra *spectra, gssize bin, double n_averages) {
  const TwCrossBin *own = at(spectra, bin);
  double coherence = tw_coherence_get_plain(own);
  if (!(coherence > 0))
    return 0;
  coherence = MIN(coherence, 1);
  double x_leakage = sum_leakage(spectra, spectra->xx_below, bin) / own->xx;
  double y_leakage = sum_leakage(spectra, spectra->yy_below, bin) / own->yy;
  double error = DEVIATIONS * sqrt((1 - coherence) / (2 * coherence * (n_averages - 1))) +
                 get_offset_error(spectra, bin) + get_timing_error(spectra, bin) +
                 sqrt(x_leakage * y_leakage) + spectra->echoes[bin];
  if (error <= TOLERANCE)
    return coherence;
  double most =
      MIN(TW_TRUSTED_COHERENCE - 0.005 * log2(error / TOLERANCE), 1 / (1 + pow(x_leakage, 2)));
  return isfinite(error) ? CLAMP(most, 0, coherence) : 0;
}

/* The main lobe's width and the ripple, from the window itself. */
static gboolean measure_window(Spectra *spectra, GError **error) {
  const TwOrigin *origin = spectra->origin;
  double moment = 0, sum = 0;
  for (int step = 0; step < spectra->lobes->first_null_bins * TW_LOBES_STEPS_PER_BIN; step++) {
    double bins = (step + 0.5) / TW_LOBES_STEPS_PER_BIN,
           power = pow(tw_lobes_get_gain(spectra->lobes, bins), 2);
    moment += power * bins * bins;
    sum += power;
  }
  spectra->width = sqrt(moment / sum);

  g_autofree double *window = tw_new(double, origin->window_length, error);
  if (!window)
    return FALSE;
  tw_window_fill_double(&spectra->lobes->window, origin->window_length, window);
  double complex first_harmonic = 0;
  size_t hop = tw_settings_get_hop(&origin->settings);
  for (size_t n = 0; n < origin->window_length; n++)
    first_harmonic += window[n] * window[n] * cexp(2 * G_PI * I * (double)(n % hop) / (double)hop);
  spectra->ripple = hop > 1 ? 2 * cabs(first_harmonic) / origin->sums.sum_of_squares : 0;
  return TRUE;
}

gboolean tw_coherence_compute(const TwCrossBin *bins, const TwOrigin *origin, const double *echoes,
                              double *coherence, GError **error) {
  size_t n_bins = tw_bin_count(origin->settings.size);
  if (origin->n_frames < 2) {
    for (size_t bin = 0; bin < n_bins; bin++)
      coherence[bin] = NAN;
    return TRUE;
  }
  TwWindow window = tw_origin_get_window(origin);
  g_autoptr(TwLobes) lobes =
      tw_lobes_new(&window, MIN(origin->window_length, TW_LOBES_QUICK_LENGTH));
  g_autofree double *below = tw_new0(double, 2 * (n_bins + 1), error);
  Spectra spectra = {
      .bins = bins,
      .origin = origin,
      .echoes = echoes,
      .n_bins = (gssize)n_bins,
      .lobes = lobes,
      .lobe = (gssize)ceil(lobes->first_null_bins),
      .xx_below = below,
      .yy_below = below ? below + n_bins + 1 : NULL,
  };
  if (!below || !measure_window(&spectra, error))
    return FALSE;
  for (size_t bin = 0; bin < n_bins; bin++) {
    spectra.xx_below[bin + 1] = spectra.xx_below[bin] + bins[bin].xx;
    spectra.yy_below[bin + 1] = spectra.yy_below[bin] + bins[bin].yy;
  }
  double n_averages = tw_origin_count_independent_frames(origin);
  for (size_t bin = 0; bin < n_bins; bin++)
    coherence[bin] = limit_coherence(&spectra, (gssize)bin, n_averages);
  return TRUE;
}
