#include "analysis/tw-test-tone.h"

#include <math.h>

/* Ratios of power. */
#define SECOND_TONE 0.03    /* to the first: SMPTE's is 1/16 */
#define THIRD_TONE 0.25     /* to the second; more than that makes a chord */
#define LEAST_SHARE 0.5     /* of the band's power, in the tone and its products */
#define FAINTEST_LINE 1e-15 /* to the tone; below that, float32's own rounding makes lines */
/* Sidebands, to the tone. A third harmonic loses nine times that share, which is 0.1 dB. */
#define MOST_SIDEBAND_POWER 0.0025
#define SIDEBAND_CONTRAST 3.0 /* to as many bins further out */

#define SIDEBAND_REACH 0.02  /* of the tone's frequency, */
#define SIDEBAND_LOBES 4.0   /* or so many lobes if that is more */
#define NAMED_TOLERANCE 0.02 /* a named fundamental may be this far out, as a share */
#define FINEST_OFFSET_BINS 0.01

enum {
  MOST_SIDEBANDS = 4,
  MOST_SPURS = 32,
  MOST_LINES_WITHOUT_TONE = 32
};

static gboolean is_at(const TwBins *bins, const TwLine *line, double frequency,
                      double uncertainty) {
  const TwOrigin *origin = &bins->spectrum->origin;
  double resolution =
      MAX(0.5 * origin->sample_rate / origin->span.count, FINEST_OFFSET_BINS * bins->bin_width);
  return fabs(line->frequency - frequency) <=
         resolution + 4 * hypot(line->uncertainty, uncertainty);
}

static gboolean is_low_harmonic(const TwBins *bins, const TwLine *line, const TwLine *tone) {
  double order = round(line->frequency / tone->frequency);
  return order < TW_SMPTE_RATIO && tw_lines_overlap(bins, line->frequency, order * tone->frequency);
}

static gboolean is_taken(const TwTestTone *tone, const TwBins *bins, double frequency) {
  for (guint i = 0; i < tone->lines->len; i++)
    if (tw_lines_overlap(bins, frequency, tw_test_tone_get_line(tone, i)->frequency))
      return TRUE;
  return FALSE;
}

static void add_product(TwTestTone *tone, const TwBins *bins, TwProduct product, double uncertainty,
                        double spacing) {
  double nyquist = bins->spectrum->origin.sample_rate / 2;
  if (product.frequency < 2 * bins->lobe * bins->bin_width ||
      product.frequency > nyquist + bins->bin_width / 2 || is_taken(tone, bins, product.frequency))
    return;
  TwLine line = tw_line_measure(bins, product.frequency, spacing);
  product.limit = MAX(line.limit, FAINTEST_LINE * tw_test_tone_get_line(tone, 0)->power);
  product.line = -1;
  /* Nyquist cuts a lobe in two, which shifts its centre of gravity. */
  gboolean is_cut = tw_bins_get_lobe(bins, product.frequency).end == bins->spectrum->n_bins;
  if (line.stands_out && line.power > product.limit / 2) {
    if (is_cut || is_at(bins, &line, product.frequency, uncertainty)) {
      line.frequency = MIN(product.frequency, nyquist);
      product.line = (int)tone->lines->len;
      g_array_append_val(tone->lines, line);
    } else {
      tone->has_near_miss = TRUE;
    }
  }
  g_array_append_val(tone->products, product);
}

static void add_harmonics(TwTestTone *tone, const TwBins *bins) {
  TwLine first = *tw_test_tone_get_line(tone, 0);
  for (int order = 2; (order - 1) * first.frequency < bins->spectrum->origin.sample_rate / 2;
       order++)
    add_product(tone, bins, (TwProduct){.order = order, .frequency = order * first.frequency},
                order * first.uncertainty, first.frequency);
}

static void add_intermodulation(TwTestTone *tone, const TwBins *bins) {
  TwLine low = *tw_test_tone_get_line(tone, 0), high = *tw_test_tone_get_line(tone, 1);
  double uncertainty = MOST_SIDEBANDS * hypot(low.uncertainty, high.uncertainty);
  if (high.frequency >= TW_SMPTE_RATIO * low.frequency) {
    tone->imd_method = TW_IMD_SMPTE;
    for (int n = -MOST_SIDEBANDS; n <= MOST_SIDEBANDS; n++) /* 0 is the tone, which is taken */
      add_product(tone, bins,
                  (TwProduct){.order = ABS(n) + 1, .frequency = high.frequency + n * low.frequency},
                  uncertainty, 0);
    return;
  }
  tone->imd_method = TW_IMD_DIFFERENCE;
  double difference = high.frequency - low.frequency;
  const TwProduct products[] = {{.order = 2, .frequency = difference},
                                {.order = 3, .frequency = fabs(low.frequency - difference)},
                                {.order = 3, .frequency = high.frequency + difference}};
  for (size_t i = 0; i < G_N_ELEMENTS(products); i++)
    add_product(tone, bins, products[i], uncertainty, 0);
}

static void add_spurs(TwTestTone *tone, const TwBins *bins, const GArray *found) {
  double faintest = FAINTEST_LINE * tw_test_tone_get_line(tone, 0)->power;
  for (guint i = 0, count = 0; i < found->len && count < MOST_SPURS; i++) {
    const TwLine *line = &g_array_index(found, TwLine, i);
    if (line->power > faintest && !is_taken(tone, bins, line->frequency)) {
      g_array_append_vals(tone->lines, line, 1);
      count++;
    }
  }
}

static const TwLine *find_named(const TwBins *bins, const GArray *found, double fundamental) {
  for (guint i = 0; i < found->len; i++) {
    const TwLine *line = &g_array_index(found, TwLine, i);
    if (fabs(line->frequency - fundamental) <=
        MAX(NAMED_TOLERANCE * fundamental, 2 * bins->bin_width))
      return line;
  }
  return NULL;
}

/* Takes the strongest line and, if the two make a pair, the next that is not its harmonic. */
static void choose_tones(TwTestTone *tone, const TwBins *bins, const GArray *found, TwBand band) {
  const TwLine *lines = (TwLine *)found->data;
  g_array_append_vals(tone->lines, lines, 1);
  tone->kind = TW_TONE_SINGLE;
  if (found->len < 2 || lines[1].power < SECOND_TONE * lines[0].power ||
      is_low_harmonic(bins, &lines[1], &lines[0]) || is_low_harmonic(bins, &lines[0], &lines[1]) ||
      !tw_band_contains(band, lines[1].frequency) ||
      (found->len > 2 && lines[2].power > THIRD_TONE * lines[1].power))
    return;
  tone->kind = TW_TONE_PAIR;
  g_array_insert_vals(tone->lines, lines[1].frequency > lines[0].frequency, &lines[1], 1);
}

/* The lower of two tones may have loud harmonics of its own. */
static gboolean is_loud_stranger(const TwTestTone *tone, const TwBins *bins, const TwLine *line) {
  const TwLine *first = tw_test_tone_get_line(tone, 0),
               *last = tw_test_tone_get_line(tone, tw_test_tone_count(tone) - 1);
  return line->power >= SECOND_TONE * MIN(first->power, last->power) &&
         !(tone->kind == TW_TONE_PAIR && is_low_harmonic(bins, line, first));
}

/* A test signal is most of what there is, and has no other loud tone beside it. */
static gboolean dominates(const TwTestTone *tone, guint n_own, const TwBins *bins, TwBand band) {
  double own = 0, own_in_band = 0;
  for (guint i = 0; i < tone->lines->len; i++) {
    const TwLine *line = tw_test_tone_get_line(tone, i);
    gboolean is_in_band = tw_band_contains(band, line->frequency);
    if (i < n_own) {
      own += line->power;
      own_in_band += is_in_band ? line->power : 0;
    } else if (is_in_band && is_loud_stranger(tone, bins, line)) {
      return FALSE;
    }
  }
  double low = MAX(band.low, bins->lobe * bins->bin_width);
  double rest = tw_bins_sum(bins, tw_bins_between(bins, low, band.high)) - own_in_band;
  return own >= LEAST_SHARE * (own + rest);
}

/* A change of level or pitch puts power on both sides of a tone alike. Noise goes on further out,
 * and another tone lies on one side only. */
static double measure_sidebands(const TwBins *bins, double frequency) {
  double lobe = bins->lobe * bins->bin_width;
  double room = MIN(frequency, bins->spectrum->origin.sample_rate / 2 - frequency) - 2 * lobe;
  double width = MIN(MAX(SIDEBAND_REACH * frequency, SIDEBAND_LOBES * lobe), room / 2);
  if (width < lobe)
    return 0;
  double least = INFINITY;
  for (int side = -1; side <= 1; side += 2) {
    double sums[2];
    for (int i = 0; i < 2; i++) {
      double centre = frequency + side * (lobe + (i + 0.5) * width);
      sums[i] = tw_bins_sum(bins, tw_bins_between(bins, centre - width / 2, centre + width / 2));
    }
    least = MIN(least, sums[0] > SIDEBAND_CONTRAST * sums[1] ? sums[0] - sums[1] : 0);
  }
  return 2 * least;
}

/* With no line to go by, the highest bin stands in. */
static void add_highest_bin(TwTestTone *tone, const TwBins *bins) {
  size_t top = tw_bins_get_lobe(bins, 0).end;
  for (size_t bin = top; bin < bins->spectrum->n_bins; bin++)
    if (bins->powers[bin] > bins->powers[top])
      top = bin;
  if (top >= bins->spectrum->n_bins || top < 2 * bins->lobe)
    return;
  TwLine line = {.frequency = top * bins->bin_width};
  line.power = tw_bins_sum(bins, tw_bins_get_lobe(bins, line.frequency));
  if (line.power > 0)
    g_array_append_val(tone->lines, line);
}

/* Whether the selection is so short that its strongest component, other than DC, cannot be told
 * from DC: the highest bin lies above 0 Hz, but within two lobes of it and inside the band. */
static gboolean is_too_short(const TwBins *bins, TwBand band) {
  size_t top = 0;
  for (size_t bin = 1; bin < bins->spectrum->n_bins; bin++)
    if (bins->powers[bin] > bins->powers[top])
      top = bin;
  return top > 0 && top < 2 * bins->lobe &&
         2 * bins->lobe * bins->bin_width > MAX(band.low, TW_LOWEST_AUDIBLE_HZ);
}

/* Each line is fitted to the selection's ends, and a loop of noise has one at every harmonic. */
static void keep_first_lines(TwTestTone *tone, guint count) {
  g_array_set_size(tone->lines, count);
  for (guint i = 0; i < tone->products->len; i++) {
    TwProduct *product = &g_array_index(tone->products, TwProduct, i);
    if (product->line >= (int)count)
      product->line = -1;
  }
}

void tw_test_tone_find(TwTestTone *tone, const TwBins *bins, const TwBins *residual,
                       double fundamental, TwBand band) {
  *tone = (TwTestTone){.lines = g_array_new(FALSE, FALSE, sizeof(TwLine)),
                       .products = g_array_new(FALSE, FALSE, sizeof(TwProduct))};
  band.high += bins->bin_width; /* a test tone often lies on the band's very edge */
  g_autoptr(GArray) found = tw_lines_find(bins);
  const TwLine *named = fundamental > 0 ? find_named(bins, found, fundamental) : NULL;
  if (named) {
    g_array_append_vals(tone->lines, named, 1);
    tone->kind = TW_TONE_SINGLE;
  } else if (isnan(fundamental) && found->len > 0) {
    choose_tones(tone, bins, found, band);
  } else {
    tone->fault = is_too_short(bins, band) ? TW_TONE_FAULT_SHORT
                  : fundamental > 0        ? TW_TONE_FAULT_MISSING
                                           : TW_TONE_FAULT_NOISE;
    add_highest_bin(tone, bins);
    return;
  }

  if (tone->kind == TW_TONE_PAIR)
    add_intermodulation(tone, residual);
  else
    add_harmonics(tone, residual);
  for (guint i = 0; i < tw_test_tone_count(tone); i++) {
    TwLine *line = tw_test_tone_get_line(tone, i);
    line->floor = tw_line_measure(residual, line->frequency,
                                  tone->kind == TW_TONE_SINGLE ? line->frequency : 0)
                      .floor;
  }
  guint n_own = tone->lines->len;
  g_autoptr(GArray) others =
      residual->spectrum == bins->spectrum ? g_array_ref(found) : tw_lines_find(residual);
  add_spurs(tone, residual, others);
  if (!named && (is_too_short(bins, band) || !dominates(tone, n_own, bins, band))) {
    tone->kind = TW_TONE_NONE;
    tone->fault = is_too_short(bins, band) ? TW_TONE_FAULT_SHORT : TW_TONE_FAULT_MIXED;
    keep_first_lines(tone, MIN(n_own, MOST_LINES_WITHOUT_TONE));
  } else if (tone->kind == TW_TONE_SINGLE) {
    tone->sidebands = measure_sidebands(residual, tw_test_tone_get_line(tone, 0)->frequency);
  }
}

gboolean tw_test_tone_has_steady_ends(const TwTestTone *tone) {
  for (guint i = 0; i < tw_test_tone_count(tone); i++)
    if (!tw_test_tone_get_line(tone, i)->is_steady)
      return FALSE;
  return TRUE;
}

gboolean tw_test_tone_wavers(const TwTestTone *tone) {
  return tone->kind == TW_TONE_SINGLE &&
         tone->sidebands > MOST_SIDEBAND_POWER * tw_test_tone_get_line(tone, 0)->power;
}

void tw_test_tone_clear(TwTestTone *tone) {
  g_clear_pointer(&tone->lines, g_array_unref);
  g_clear_pointer(&tone->products, g_array_unref);
}
