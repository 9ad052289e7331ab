#include "analysis/tw-bands.h"

#include "analysis/tw-energy.h"
#include "base/tw-error.h"

#include <glib/gi18n.h>
#include <math.h>

#define REFERENCE_HZ 1000.0
#define OCTAVE_DECADES 0.3
#define ROUNDING 1e-9
#define LOWEST_HZ 0.1
#define BINS_PER_BAND 4.0 /* in the narrowest, so that a tone's main lobe fits */

/* Octaves and thirds take the preferred numbers, and finer bands are rounded as in annex E. */
static double find_nominal(double centre, int fraction) {
  static const double preferred[] = {1, 1.25, 1.6, 2, 2.5, 3.15, 4, 5, 6.3, 8};
  if (fraction <= 3) {
    int tenths = (int)lround(10 * log10(centre)), decade = (int)floor(tenths / 10.0);
    return preferred[tenths - 10 * decade] * exp10(decade);
  }
  double decade = exp10(floor(log10(centre))), step = decade / (centre < 5 * decade ? 100 : 10);
  return round(centre / step) * step;
}

/* Neighbours work out their common edge from the same whole number, so it is the same double. */
static double get_frequency(int half_bands, int fraction) {
  return REFERENCE_HZ * exp10(OCTAVE_DECADES * half_bands / (2 * fraction));
}

/* Those whose nominal frequency is in the range, up to the last that lies wholly below Nyquist.
 * With an even fraction 1 kHz is an edge rather than a centre. */
static GArray *list_bands(int fraction, TwBand range, double nyquist) {
  GArray *bands = g_array_new(FALSE, FALSE, sizeof(TwOctaveBand));
  int centre = 2 * (int)floor(log10(range.low / REFERENCE_HZ) * fraction / OCTAVE_DECADES) - 2 +
               (fraction % 2 == 0);
  for (;; centre += 2) {
    TwOctaveBand band = {
        .centre = get_frequency(centre, fraction),
        .edges = {get_frequency(centre - 1, fraction), get_frequency(centre + 1, fraction)},
    };
    band.nominal = find_nominal(band.centre, fraction);
    if (band.edges.high > nyquist || band.nominal > range.high * (1 + ROUNDING))
      return bands;
    if (band.nominal >= range.low * (1 - ROUNDING))
      g_array_append_val(bands, band);
  }
}

static void warn_of_narrow_bands(TwBands *self) {
  TwOrigin *origin = &self->origin;
  double resolution = origin->sample_rate / origin->window_length;
  int first = 0;
  while (first < self->n_bands &&
         self->bands[first].edges.high - self->bands[first].edges.low < 2 * resolution)
    first++;
  if (first > 0)
    tw_origin_add_warning(origin,
                          _("The bands up to %g Hz are too narrow for so short a selection to keep "
                            "them apart. Select more, or choose wider bands."),
                          self->bands[first - 1].nominal);
}

static void sum_bands(TwBands *self, const TwEnergy *energy) {
  TwOrigin *origin = &self->origin;
  self->db = g_new(double, origin->n_traces * self->n_bands);
  self->total_db = g_new(double, origin->n_traces);
  for (int trace = 0; trace < origin->n_traces; trace++) {
    double total = 0;
    for (int i = 0; i < self->n_bands; i++) {
      double power = tw_energy_sum(energy, trace, self->bands[i].edges, &origin->settings.scaling);
      self->db[trace * self->n_bands + i] = tw_power_to_db(power);
      total += power;
    }
    self->total_db[trace] = tw_power_to_reading(total);
    if (isnan(self->total_db[trace]))
      tw_origin_warn_of_silence(origin, trace);
  }
}

TwBands *tw_bands_measure(TwSource *source, const TwSettings *settings, const TwMonitor *monitor,
                          GError **error) {
  const TwSourceInfo *info = tw_source_get_info(source);
  TwBand range =
      tw_settings_get_band(settings, (TwBand){TW_LOWEST_AUDIBLE_HZ, INFINITY}, info->sample_rate);
  range.low = MAX(range.low, LOWEST_HZ);
  g_autoptr(GArray) list =
      list_bands(tw_fraction_get_count(settings->fraction), range, info->sample_rate / 2);
  if (list->len == 0) {
    g_set_error(error, TW_ERROR, TW_ERROR_USAGE,
                _("No whole band of “%s” lies between %g and %g Hz. Widen the limits."), info->name,
                range.low, range.high);
    return NULL;
  }
  TwBand narrowest = g_array_index(list, TwOctaveBand, 0).edges;
  g_autoptr(TwEnergy) energy = tw_energy_measure(
      source, settings, (narrowest.high - narrowest.low) / BINS_PER_BAND, monitor, error);
  if (!energy)
    return NULL;

  TwBands *self = g_atomic_rc_box_new0(TwBands);
  tw_origin_copy(&self->origin, &energy->spectrum->origin);
  self->origin.settings.scaling.scale = TW_SCALE_DBFS;
  self->n_bands = (int)list->len;
  self->bands = g_array_steal(list, NULL);
  sum_bands(self, energy);
  warn_of_narrow_bands(self);
  return self;
}

TwBands *tw_bands_ref(TwBands *bands) {
  return g_atomic_rc_box_acquire(bands);
}

static void bands_clear(gpointer data) {
  TwBands *bands = data;
  tw_origin_clear(&bands->origin);
  g_free(bands->bands);
  g_free(bands->db);
  g_free(bands->total_db);
}

void tw_bands_unref(TwBands *bands) {
  g_atomic_rc_box_release_full(bands, bands_clear);
}
