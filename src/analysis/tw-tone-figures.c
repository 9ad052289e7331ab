#include "analysis/tw-tone-figures.h"

#include <glib/gi18n.h>
#include <math.h>

#define DB_PER_BIT 6.0206
#define QUANTISATION_DB 1.7609 /* a full-scale sine over the rounding noise of no bits at all */

enum {
  HIGHEST_IMD_ORDER = 5
};

typedef struct {
  const TwTestTone *tone;
  const TwEnergy *energy;
  int trace;
  TwBand band;
  TwBand line_band; /* a bin wider, so that a harmonic on the band's very edge is in it */
} Context;

/* The scaled power in the band that is not the tone. */
typedef struct {
  double harmonics, noise;
  double limit;          /* what the harmonics that do not stand out could hold between them */
  double strongest_line; /* harmonic or spur */
} Residue;

static double scale_line(const Context *context, guint index, const TwScaling *scaling) {
  const TwLine *line = tw_test_tone_get_line(context->tone, index);
  return line->mean_power * tw_scaling_get_gain(scaling, line->frequency);
}

static Residue sum_residue(const Context *context, const TwScaling *scaling) {
  const TwTestTone *tone = context->tone;
  Residue residue = {
      .noise = tw_energy_sum_bins(context->energy, context->trace, context->band, scaling)};
  guint first_spur = 1;
  for (guint i = 0; i < tone->products->len && tone->kind != TW_TONE_PAIR; i++) {
    const TwProduct *product = &g_array_index(tone->products, TwProduct, i);
    first_spur += product->line >= 0;
    if (product->line < 0 && tw_band_contains(context->line_band, product->frequency))
      residue.limit += product->limit * tw_scaling_get_gain(scaling, product->frequency);
  }
  for (guint i = 1; i < tone->lines->len; i++) {
    if (!tw_band_contains(context->line_band, tw_test_tone_get_line(tone, i)->frequency))
      continue;
    double power = scale_line(context, i, scaling);
    residue.strongest_line = MAX(residue.strongest_line, power);
    if (i < first_spur)
      residue.harmonics += power;
    else
      residue.noise += power;
  }
  residue.limit = MIN(residue.limit, residue.noise);
  return residue;
}

static void list_harmonics(const Context *context, const TwScaling *scaling, double tone_power,
                           GArray *harmonics) {
  for (guint i = 0; i < context->tone->products->len; i++) {
    const TwProduct *product = &g_array_index(context->tone->products, TwProduct, i);
    if (product->line < 0 || !tw_band_contains(context->line_band, product->frequency))
      continue;
    double power = scale_line(context, product->line, scaling);
    TwHarmonic harmonic = {product->order, product->frequency, tw_power_to_db(power / tone_power)};
    if (power > 0) /* none is left of a line that the transform's own rounding made */
      g_array_append_val(harmonics, harmonic);
  }
}

/* No line stands out, so none is stronger than the most power that any one lobe holds. */
static double find_fullest_lobe(const Context *context, const TwScaling *scaling) {
  TwBins bins = tw_bins_of(context->energy->spectrum, context->trace);
  double width = 2 * bins.lobe * bins.bin_width, fullest = 0;
  for (int step = 0; context->band.low + step * width / 2 < context->band.high; step++) {
    double low = context->band.low + step * width / 2;
    TwBand lobe = {low, MIN(low + width, context->band.high)};
    fullest = fmax(fullest, tw_energy_sum_bins(context->energy, context->trace, lobe, scaling));
  }
  return fullest;
}

static void read_single(const Context *context, const TwScaling *scaling, TwToneReading *reading) {
  TwScaling flat = tw_scaling_with_weighting(*scaling, TW_WEIGHTING_Z);
  TwScaling a_weighted = tw_scaling_with_weighting(*scaling, TW_WEIGHTING_A);
  Residue residue = sum_residue(context, scaling), unweighted = sum_residue(context, &flat);
  double tone = scale_line(context, 0, &flat);
  reading->level_db = tw_power_to_db(tone);
  reading->thd_n_db = reading->strongest.thd_n_db;
  reading->snr_db = reading->strongest.snr_db;
  reading->noise_db = tw_power_to_reading(unweighted.noise);
  reading->noise_a_db = tw_power_to_reading(sum_residue(context, &a_weighted).noise);
  reading->enob = (scaling->calibration_db -
                   tw_power_to_reading(unweighted.harmonics + unweighted.noise) - QUANTISATION_DB) /
                  DB_PER_BIT;
  if (!(reading->enob > 0)) /* a float file may lie far above full scale */
    reading->enob = NAN;
  list_harmonics(context, scaling, tone, reading->harmonics);

  if (residue.harmonics > 0)
    reading->thd_db = reading->strongest.thd_db;
  else if (residue.limit > 0)
    reading->thd_below_db = reading->strongest.thd_db;
  if (isnan(reading->thd_db))
    reading->reason =
        residue.limit > 0
            ? _("No harmonic stands out of the noise.")
            : _("THD cannot be measured, because no harmonic of this tone falls in the band.");
  if (residue.strongest_line > 0)
    reading->sfdr_db = -tw_power_to_db(residue.strongest_line / tone);
  else
    reading->sfdr_above_db = -tw_power_to_db(find_fullest_lobe(context, scaling) / tone);
}

/* The products on the two sides of a tone are one modulation, so their amplitudes add. */
static void read_pair(const Context *context, const TwScaling *scaling, TwToneReading *reading) {
  const TwTestTone *tone = context->tone;
  TwScaling flat = tw_scaling_with_weighting(*scaling, TW_WEIGHTING_Z);
  double low = scale_line(context, 0, &flat), high = scale_line(context, 1, &flat);
  double found[HIGHEST_IMD_ORDER + 1] = {0}, limits[HIGHEST_IMD_ORDER + 1] = {0};
  for (guint i = 0; i < tone->products->len; i++) {
    const TwProduct *product = &g_array_index(tone->products, TwProduct, i);
    if (!tw_band_contains(context->line_band, product->frequency))
      continue;
    found[product->order] +=
        product->line >= 0 ? sqrt(scale_line(context, product->line, scaling)) : 0;
    limits[product->order] +=
        sqrt(product->limit * tw_scaling_get_gain(scaling, product->frequency));
  }
  double power = 0, limit = 0;
  for (int order = 0; order <= HIGHEST_IMD_ORDER; order++) {
    power += found[order] * found[order];
    limit += limits[order] * limits[order];
  }
  double reference = tone->imd_method == TW_IMD_SMPTE ? high : pow(sqrt(low) + sqrt(high), 2);
  reading->level_db = tw_power_to_db(low + high);
  reading->second_frequency = tw_test_tone_get_line(tone, 1)->frequency;
  reading->imd_method = tone->imd_method;
  if (power > 0) {
    reading->imd_db = tw_power_to_db(power / reference);
  } else if (limit > 0) {
    reading->imd_below_db = tw_power_to_db(limit / reference);
    reading->reason = _("No product of the two tones stands out of the noise.");
  } else {
    reading->reason =
        _("IMD cannot be measured, because no product of the two tones falls in the band.");
  }
}

static void read_strongest(const Context *context, const TwScaling *scaling,
                           TwToneReading *reading) {
  TwScaling flat = tw_scaling_with_weighting(*scaling, TW_WEIGHTING_Z);
  Residue residue = sum_residue(context, scaling);
  double tone = scale_line(context, 0, &flat);
  if (!(tone > 0)) /* it lies in neither end frame, and there are no others */
    tone = tw_test_tone_get_line(context->tone, 0)->power;
  reading->strongest.exists = TRUE;
  reading->strongest.frequency = tw_test_tone_get_line(context->tone, 0)->frequency;
  reading->strongest.thd_db =
      tw_power_to_db((residue.harmonics > 0 ? residue.harmonics : residue.limit) / tone);
  reading->strongest.thd_n_db = tw_power_to_db((residue.harmonics + residue.noise) / tone);
  reading->strongest.snr_db = -tw_power_to_db(residue.noise / tone);
}

TwToneReading tw_tone_figures_compute(const TwTestTone *tone, const TwEnergy *energy, int trace,
                                      TwBand band) {
  const TwOrigin *origin = &energy->spectrum->origin;
  const TwScaling *scaling = &origin->settings.scaling;
  double bin_width = tw_origin_get_bin_width(origin);
  Context context = {tone, energy, trace, band, {band.low - bin_width, band.high + bin_width}};
  TwToneReading reading = {
      .kind = tone->kind,
      .frequency = NAN,
      .level_db = NAN,
      .thd_db = NAN,
      .thd_below_db = NAN,
      .thd_n_db = NAN,
      .snr_db = NAN,
      .sfdr_db = NAN,
      .sfdr_above_db = NAN,
      .enob = NAN,
      .noise_db = NAN,
      .noise_a_db = NAN,
      .second_frequency = NAN,
      .imd_db = NAN,
      .imd_below_db = NAN,
      .harmonics = g_array_new(FALSE, FALSE, sizeof(TwHarmonic)),
  };
  if (tone->lines->len > 0)
    read_strongest(&context, scaling, &reading);
  if (tone->kind == TW_TONE_NONE) {
    reading.reason = tw_tone_fault_explain(tone->fault);
    return reading;
  }
  reading.frequency = reading.strongest.frequency;
  if (tone->kind == TW_TONE_SINGLE)
    read_single(&context, scaling, &reading);
  else
    read_pair(&context, scaling, &reading);
  return reading;
}
