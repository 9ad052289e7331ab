#include "analysis/tw-distortion.h"

#include "analysis/tw-sinusoid.h"
#include "analysis/tw-steady-part.h"
#include "analysis/tw-tone-figures.h"
#include "base/tw-memory.h"

#include <glib/gi18n.h>
#include <math.h>

#define BETA 20.0           /* sidelobes at −155 dB */
#define BIN_WIDTH_HZ 0.75   /* leaves clear floor between the harmonics of 20 Hz */
#define CLOSER_LOOK 16.0    /* how much finer a second look is */
#define NOISY_ENDS 1.6      /* in power */
#define NOISY_SIDEBANDS 0.3 /* of the noise */
/* Noise under this share of the tone nears a transform's own rounding. */
#define FLOAT32_LIMIT 1e-11

/* One look at the selection, at one resolution. */
typedef struct {
  TwSource *source;
  TwBand band;
  const TwMonitor *monitor;
  TwSpectrum *spectrum;
  TwSpectrum *residual; /* the same frames without the tones, or the spectrum again */
  TwTestTone *tones;    /* one a trace */
} Look;

static void look_clear(Look *look) {
  for (int trace = 0; look->tones && trace < look->spectrum->origin.n_traces; trace++)
    tw_test_tone_clear(&look->tones[trace]);
  g_clear_pointer(&look->tones, g_free);
  g_clear_pointer(&look->spectrum, tw_spectrum_unref);
  g_clear_pointer(&look->residual, tw_spectrum_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Look, look_clear)

static TwBinRange bins_above_dc(const TwBins *bins) {
  return (TwBinRange){tw_bins_get_lobe(bins, 0).end, bins->spectrum->n_bins};
}

static void find_tones(Look *look) {
  const TwOrigin *origin = &look->spectrum->origin;
  for (int trace = 0; trace < origin->n_traces; trace++) {
    TwBins bins = tw_bins_of(look->spectrum, trace), residual = tw_bins_of(look->residual, trace);
    TwTestTone *tone = &look->tones[trace];
    tw_test_tone_clear(tone);
    tw_test_tone_find(tone, &bins, &residual, origin->settings.fundamental, look->band);
    TwBinRange above_dc = bins_above_dc(&bins);
    if (above_dc.first >= above_dc.end)
      tone->fault = TW_TONE_FAULT_SHORT;
    else if (tone->kind == TW_TONE_NONE &&
             tw_bins_sum(&bins, above_dc) <= FLOAT32_LIMIT * bins.powers[0])
      tone->fault = TW_TONE_FAULT_SILENT;
  }
}

/* The power of the inner frames that lies in the band and in no line. */
static double sum_floor(const TwTestTone *tone, const TwBins *bins, TwBand band) {
  g_autofree guint8 *is_line = g_new0(guint8, bins->spectrum->n_bins);
  double sum = 0;
  for (guint i = 0; i < tone->lines->len; i++) {
    const TwLine *line = tw_test_tone_get_line(tone, i);
    TwBinRange lobe = tw_bins_get_lobe(bins, line->frequency);
    memset(is_line + lobe.first, 1, lobe.end - lobe.first);
    sum += tw_band_contains(band, line->frequency) ? line->floor * (lobe.end - lobe.first) : 0;
  }
  TwBinRange range = tw_bins_between(bins, MAX(band.low, bins->lobe * bins->bin_width), band.high);
  for (size_t bin = range.first; bin < range.end; bin++)
    sum += is_line[bin] ? 0 : tw_bins_get(bins, bin);
  return sum;
}

static gboolean is_too_clean_for_float32(const Look *look) {
  for (int trace = 0; trace < look->spectrum->origin.n_traces; trace++) {
    const TwTestTone *tone = &look->tones[trace];
    TwBins bins = tw_bins_of(look->spectrum, trace);
    if (tone->kind != TW_TONE_NONE &&
        sum_floor(tone, &bins, look->band) <
            FLOAT32_LIMIT * (tw_test_tone_get_line(tone, 0)->power + bins.powers[0]))
      return TRUE;
  }
  return FALSE;
}

/* A TwChunkFilter. What is left of a tone stays inside its lobe, so this need not be perfect. */
static gboolean remove_tones(int trace, const float *samples, float *filtered, size_t count,
                             gconstpointer data, GError **error) {
  const Look *look = data;
  const TwTestTone *tone = &look->tones[trace];
  g_autofree double *values = tw_new(double, count, error);
  if (!values)
    return FALSE;
  for (size_t n = 0; n < count; n++)
    values[n] = samples[n];
  for (guint i = 0; i <= tw_test_tone_count(tone); i++) {
    double frequency = i < tw_test_tone_count(tone) ? tw_test_tone_get_line(tone, i)->frequency : 0;
    TwSinusoid sinusoid = {.frequency = frequency / look->spectrum->origin.sample_rate,
                           .n_terms = 1};
    tw_sinusoid_extract(&sinusoid, (TwSamples){.values = values, .count = count});
  }
  for (size_t n = 0; n < count; n++)
    filtered[n] = (float)values[n];
  return TRUE;
}

static gboolean take_look(Look *look, const TwSettings *settings, GError **error) {
  look->spectrum = tw_spectrum_compute(look->source, settings, look->monitor, error);
  if (!look->spectrum)
    return FALSE;
  look->residual = tw_spectrum_ref(look->spectrum);
  look->tones = g_new0(TwTestTone, look->spectrum->origin.n_traces);
  find_tones(look);
  if (!is_too_clean_for_float32(look))
    return TRUE;

  tw_spectrum_unref(look->residual);
  look->residual = tw_spectrum_compute_filtered(
      look->source, settings, (TwChunkFilter){remove_tones, look}, look->monitor, error);
  if (look->residual)
    find_tones(look);
  return look->residual != NULL;
}

static gboolean has_near_miss(const Look *look) {
  gboolean has_any = FALSE;
  for (int trace = 0; trace < look->spectrum->origin.n_traces; trace++)
    has_any |= look->tones[trace].kind != TW_TONE_NONE && look->tones[trace].has_near_miss;
  return has_any;
}

/* A tone that wanders is wider than a finer lobe, and would lose its power to the noise. */
static gboolean holds_the_tones(const Look *closer, const Look *first) {
  for (int trace = 0; trace < first->spectrum->origin.n_traces; trace++) {
    const TwTestTone *before = &first->tones[trace], *after = &closer->tones[trace];
    TwBins wide = tw_bins_of(first->residual, trace), fine = tw_bins_of(closer->residual, trace);
    if (before->kind != TW_TONE_NONE &&
        (after->kind != before->kind ||
         sum_floor(after, &fine, first->band) > NOISY_ENDS * sum_floor(before, &wide, first->band)))
      return FALSE;
  }
  return TRUE;
}

static void add_warnings(TwDistortion *self, const Look *look, const TwEnergy *energy, int trace) {
  const TwTestTone *tone = &look->tones[trace];
  g_autofree char *channel =
      tw_channel_dup_label(tw_settings_get_trace_channel(&self->origin.settings, trace));
  double frequency = self->traces[trace].frequency, slack = tw_origin_get_bin_width(&self->origin);
  if (!tw_band_contains((TwBand){self->band.low - slack, self->band.high + slack}, frequency))
    tw_origin_add_warning(&self->origin,
                          _("%s: the tone, at %.1f Hz, lies outside the band. Widen the band, or "
                            "name another fundamental."),
                          channel, frequency);
  TwBins bins = tw_bins_of(look->residual, trace);
  double excess = tw_energy_sum_bins(energy, trace, self->band, &tw_plain_dbfs) /
                  sum_floor(tone, &bins, self->band);
  if (tone->kind == TW_TONE_SINGLE && excess > NOISY_ENDS && isfinite(excess))
    tw_origin_add_warning(
        &self->origin,
        _("%s: the selection’s start or end adds %.1f dB to the noise, as a click, a fade, rumble "
          "or a wandering tone does. To leave out a click or a fade, select less."),
        channel, tw_power_to_db(excess));
  if (tw_band_contains(self->band, frequency) &&
      tone->sidebands >
          NOISY_SIDEBANDS * tw_energy_sum_bins(energy, trace, self->band, &tw_plain_dbfs) &&
      tone->sidebands > FLOAT32_LIMIT * tw_test_tone_get_line(tone, 0)->power)
    tw_origin_add_warning(&self->origin,
                          _("%s: much of the noise lies right beside the tone, as after a dropout, "
                            "a change of level or a wavering pitch. Select a part without one."),
                          channel);
}

static gboolean point_to_steady_part(TwDistortion *self, const Look *look, int trace,
                                     GError **error) {
  TwOrigin *origin = &self->origin;
  TwSpan *part = &self->traces[trace].steady_part;
  if (!tw_steady_part_find(look->source, origin, trace, part, look->monitor->cancellable, error))
    return FALSE;
  g_autofree char *channel =
      tw_channel_dup_label(tw_settings_get_trace_channel(&origin->settings, trace));
  if (part->count > 0)
    tw_origin_add_warning(origin,
                          _("%s: the level is steady in a part only. Try a start of %.1f s and a "
                            "duration of %.1f s."),
                          channel, part->start / origin->sample_rate,
                          part->count / origin->sample_rate);
  return TRUE;
}

/* Speech and music cross the multiples of a weaker tone, and cannot be told from its harmonics.
 * Another steady tone, however loud, stays in its own lobe. */
static gboolean is_buried(const Look *look, int trace) {
  const TwTestTone *tone = &look->tones[trace];
  TwBins bins = tw_bins_of(look->residual, trace);
  double passing = sum_floor(tone, &bins, look->band);
  for (guint i = 1; i < tone->lines->len; i++) {
    const TwLine *line = tw_test_tone_get_line(tone, i);
    passing += !line->is_steady && tw_band_contains(look->band, line->frequency) ? line->power : 0;
  }
  return passing > tw_test_tone_get_line(tone, 0)->power;
}

/* Then the signal's level says nothing of when the tone is steady. */
static gboolean is_minor(const Look *look, int trace) {
  TwBins bins = tw_bins_of(look->spectrum, trace);
  double power = tw_bins_sum(&bins, bins_above_dc(&bins));
  return look->spectrum->origin.settings.fundamental > 0 &&
         tw_test_tone_get_line(&look->tones[trace], 0)->power < power / 2;
}

static TwDistortion *read_figures(Look *look, GError **error) {
  int n_traces = look->spectrum->origin.n_traces;
  g_autofree GArray **lines = g_new(GArray *, n_traces);
  for (int trace = 0; trace < n_traces; trace++)
    lines[trace] = look->tones[trace].lines;
  g_autoptr(TwEnergy) energy = tw_energy_new(look->source, look->residual, lines,
                                             TW_MAX_ENVELOPE_TERMS, look->monitor, error);
  if (!energy)
    return NULL;

  g_autoptr(TwDistortion) self = g_atomic_rc_box_new0(TwDistortion);
  tw_origin_copy(&self->origin, &look->residual->origin);
  self->origin.settings.scaling.scale = TW_SCALE_DBFS;
  self->band = look->band;
  self->traces = g_new0(TwToneReading, n_traces);
  for (int trace = 0; trace < n_traces; trace++) {
    TwTestTone *tone = &look->tones[trace];
    gboolean starts_or_stops = tone->kind != TW_TONE_NONE && !tw_test_tone_has_steady_ends(tone);
    if (starts_or_stops || tw_test_tone_wavers(tone)) {
      tone->kind = TW_TONE_NONE;
      tone->fault = is_minor(look, trace) ? TW_TONE_FAULT_MISSING : TW_TONE_FAULT_UNSTEADY;
    } else if (tone->kind != TW_TONE_NONE && self->origin.settings.fundamental > 0 &&
               is_buried(look, trace)) {
      tone->kind = TW_TONE_NONE;
      tone->fault = TW_TONE_FAULT_BURIED;
    }
    self->traces[trace] = tw_tone_figures_compute(tone, energy, trace, look->band);
    if (tone->kind != TW_TONE_NONE)
      add_warnings(self, look, energy, trace);
    if (starts_or_stops && tone->fault == TW_TONE_FAULT_UNSTEADY &&
        !point_to_steady_part(self, look, trace, error))
      return NULL;
  }
  return g_steal_pointer(&self);
}

TwDistortion *tw_distortion_measure(TwSource *source, const TwSettings *settings, TwBand usual,
                                    const TwMonitor *monitor, GError **error) {
  const TwSourceInfo *info = tw_source_get_info(source);
  TwBand band = tw_settings_get_band(settings, usual, info->sample_rate);
  TwWindow window = {TW_WINDOW_KAISER, BETA};
  double bin_width = BIN_WIDTH_HZ * MIN(1, info->sample_rate / 8000);
  if (settings->fundamental > 0)
    bin_width *= MIN(1, settings->fundamental / TW_LOWEST_AUDIBLE_HZ);
  TwSettings coarse = tw_energy_choose_settings(settings, info, window, bin_width);
  TwSettings fine = tw_energy_choose_settings(settings, info, window, bin_width / CLOSER_LOOK);

  g_auto(Look) first = {.source = source, .band = band, .monitor = monitor};
  g_auto(Look) closer = first;
  if (!take_look(&first, &coarse, error))
    return NULL;
  /* A spur beside a harmonic shares its lobe, and a longer frame may part the two. */
  if (!has_near_miss(&first) || first.spectrum->origin.span.count <= (gint64)coarse.size)
    return read_figures(&first, error);
  if (!take_look(&closer, &fine, error))
    return NULL;
  return read_figures(holds_the_tones(&closer, &first) ? &closer : &first, error);
}

TwDistortion *tw_distortion_ref(TwDistortion *distortion) {
  return g_atomic_rc_box_acquire(distortion);
}

static void distortion_clear(gpointer data) {
  TwDistortion *distortion = data;
  for (int trace = 0; trace < distortion->origin.n_traces; trace++)
    g_clear_pointer(&distortion->traces[trace].harmonics, g_array_unref);
  g_free(distortion->traces);
  tw_origin_clear(&distortion->origin);
}

void tw_distortion_unref(TwDistortion *distortion) {
  g_atomic_rc_box_release_full(distortion, distortion_clear);
}
