#include "analysis/tw-response.h"

#include "analysis/tw-coherence.h"
#include "analysis/tw-delay.h"
#include "analysis/tw-echo.h"
#include "base/tw-error.h"
#include "base/tw-memory.h"

#include <glib/gi18n.h>
#include <math.h>

#define DEGREES (180 / G_PI)
#define USABLE_COHERENCE 0.9
#define PURE_DELAY_RADIANS 0.03 /* RMS: a phase this straight is a delay alone */
#define LEAST_FRACTION 0.002    /* of a sample; less is noise */
#define NOTABLE_ECHO 0.02       /* of H's size */
#define NOTABLE_BINS 0.1        /* the share of them that must have one */
#define FLUKE_BINS 0.02         /* a share that passes by chance */

static gboolean choose_pair(TwSignalPair *pair, TwSource *source, TwSource *reference, int channel,
                            GError **error) {
  const TwSourceInfo *info = tw_source_get_info(source);
  if (!reference) {
    if (info->channels < 2)
      return tw_fail(
          error, TW_ERROR_USAGE,
          _("A response needs two signals, and “%s” has one channel. Name a reference file, or "
            "record the reference on channel 1 and the measured signal on channel 2."),
          info->name);
    *pair = (TwSignalPair){{source, channel == 1 ? 2 : 1},
                           {source, channel == TW_CHANNEL_ALL ? 2 : channel}};
    return TRUE;
  }
  const TwSourceInfo *other = tw_source_get_info(reference);
  if (other->sample_rate != info->sample_rate)
    return tw_fail(error, TW_ERROR_USAGE,
                   _("“%s” has a rate of %.10g Hz and the reference “%s” one of %.10g Hz. Resample "
                     "one to the other’s rate."),
                   info->name, info->sample_rate, other->name, other->sample_rate);
  channel = channel == TW_CHANNEL_ALL ? 1 : channel;
  gboolean has_same = channel > 0 ? channel <= other->channels : other->channels >= 2;
  *pair = (TwSignalPair){{reference, has_same ? channel : 1}, {source, channel}};
  return TRUE;
}

/* The part of the selection for which the reference exists. */
static gboolean find_overlap(TwSettings *settings, const TwSignalPair *pair, gint64 delay,
                             GError **error) {
  const TwSourceInfo *info = tw_source_get_info(pair->measured.source);
  TwSpan span = tw_settings_get_span(settings, info);
  gint64 start = MAX(span.start, delay);
  gint64 end =
      MIN(span.start + span.count, tw_source_get_info(pair->reference.source)->frames + delay);
  if (end <= start)
    return tw_fail(
        error, TW_ERROR_USAGE,
        _("With a delay of %.6g s, the reference and the selection have no time in common. "
          "Check the delay and the selection."),
        delay / info->sample_rate);
  settings->start = start / info->sample_rate;
  settings->duration = (end - start) / info->sample_rate;
  return TRUE;
}

static gboolean check_sound(const TwResponse *self, const TwCrossBin *bins, GError **error) {
  double xx = 0, yy = 0;
  for (size_t bin = 0; bin < self->n_bins; bin++) {
    xx += bins[bin].xx;
    yy += bins[bin].yy;
  }
  if (xx > 0 && yy > 0)
    return TRUE;
  g_autofree char *channel =
      tw_channel_dup_label(xx > 0 ? self->origin.settings.channel : self->reference_channel);
  /* Translators: a file's name, then a channel such as "Channel 2". */
  return tw_fail(
      error, TW_ERROR_AUDIO,
      _("“%s”, %s, is silent, so there is no response. Check the recording and the selection."),
      xx > 0 ? self->origin.name : self->reference_name, channel);
}

/* The part of a sample by which the delay was rounded, if the phase is a straight line through 0°
 * or 180°. A filter's phase is not, and its slope is then left in. */
static double find_fraction(const TwResponse *self, const TwCrossBin *bins) {
  double polarity = 0, moment = 0, spread = 0, squares = 0, count = 0;
  for (size_t bin = 1; bin + 1 < self->n_bins; bin++)
    if (self->coherence[bin] > USABLE_COHERENCE)
      polarity += cos(carg(bins[bin].xy));
  for (size_t bin = 1; bin + 1 < self->n_bins; bin++)
    if (self->coherence[bin] > USABLE_COHERENCE) {
      double omega = 2 * G_PI * bin / self->origin.settings.size;
      double phase = carg(polarity < 0 ? -bins[bin].xy : bins[bin].xy);
      moment += omega * phase;
      spread += omega * omega;
      squares += phase * phase;
      count++;
    }
  double fraction = count > 0 ? -moment / spread : 0;
  gboolean is_straight =
      squares + fraction * moment <= count * PURE_DELAY_RADIANS * PURE_DELAY_RADIANS;
  return is_straight && fabs(fraction) >= LEAST_FRACTION && fabs(fraction) < 1 ? fraction : 0;
}

/* Gain is smoothed as power and phase as H itself, so that a turning phase lowers no gain. */
static gboolean fill_curves(TwResponse *self, const TwCrossBin *bins, double fraction,
                            GError **error) {
  const TwSettings *settings = &self->origin.settings;
  size_t n_bins = self->n_bins;
  g_autofree double *re = tw_new(double, 2 * n_bins, error);
  if (!re)
    return FALSE;
  double *im = re + n_bins;
  for (size_t bin = 0; bin < n_bins; bin++) {
    double complex h = bins[bin].xx > 0 ? bins[bin].xy / bins[bin].xx : 0;
    h *= cexp(2 * G_PI * I * fraction * (double)bin / (double)settings->size);
    re[bin] = creal(h);
    im[bin] = cimag(h);
    TwScaling microphone = {.microphone = settings->scaling.microphone};
    self->gain_db[bin] =
        pow(cabs(h), 2) *
        tw_scaling_get_gain(&microphone, bin * tw_origin_get_bin_width(&self->origin));
  }
  double *const curves[] = {self->gain_db, re, im, self->coherence};
  for (size_t i = 0; i < G_N_ELEMENTS(curves); i++)
    if (!tw_smooth(curves[i], n_bins, settings->smoothing, error))
      return FALSE;
  for (size_t bin = 0; bin < n_bins; bin++) {
    self->gain_db[bin] = tw_power_to_reading(self->gain_db[bin]);
    self->phase_deg[bin] = isnan(self->gain_db[bin]) ? NAN : atan2(im[bin], re[bin]) * DEGREES;
  }
  return TRUE;
}

static gboolean has_echo(const TwResponse *self, const double *echoes) {
  size_t count = 0;
  for (size_t bin = 0; bin < self->n_bins; bin++)
    count += echoes[bin] > NOTABLE_ECHO;
  return count > NOTABLE_BINS * self->n_bins;
}

/* Where many bins are free of noise and yet few are trusted, H has detail finer than a lobe, and
 * those few passed by chance. Returns whether that is so. */
static gboolean distrust_if_blurred(TwResponse *self, const TwCrossBin *bins) {
  size_t n_clean = 0, n_trusted = 0;
  for (size_t bin = 0; bin < self->n_bins; bin++) {
    n_clean += tw_coherence_get_plain(&bins[bin]) > TW_TRUSTED_COHERENCE;
    n_trusted += self->coherence[bin] > TW_TRUSTED_COHERENCE;
  }
  if (self->origin.n_frames < 2 || n_clean <= NOTABLE_BINS * self->n_bins ||
      n_trusted >= FLUKE_BINS * n_clean)
    return FALSE;
  for (size_t bin = 0; bin < self->n_bins; bin++)
    self->coherence[bin] = MIN(self->coherence[bin], TW_TRUSTED_COHERENCE);
  return TRUE;
}

static void add_warnings(TwResponse *self, const TwSignalPair *pair, const double *echoes,
                         gboolean is_blurred) {
  TwOrigin *origin = &self->origin;
  g_auto(GStrv) about_reference = tw_source_dup_warnings(pair->reference.source);
  for (char **warning = about_reference;
       *warning && pair->reference.source != pair->measured.source; warning++)
    tw_origin_add_warning(origin, "%s: %s", self->reference_name, *warning);
  if (isnan(self->delay))
    tw_origin_add_warning(
        origin,
        _("No delay was found within ±%g s, so none was removed. Are the two signals related? "
          "If you know the delay, set it."),
        TW_MAX_DELAY_SECONDS);
  if (has_echo(self, echoes))
    tw_origin_add_warning(origin, "%s",
                          _("The response outlasts a frame, as an echo or a room’s does, so its "
                            "late part is missing. Choose a larger N."));
  else if (is_blurred)
    tw_origin_add_warning(origin, "%s",
                          _("There is little noise, but these frames blur the response’s finest "
                            "detail. For a sweep through a room, set N to whole."));
  if (origin->n_frames < 2)
    tw_origin_add_warning(
        origin, "%s",
        _("One frame gives no coherence, so nothing shows where the response is only noise. "
          "That suits a sweep. Otherwise choose a smaller N, or select more."));
}

static gboolean measure(TwResponse *self, const TwSignalPair *pair, TwSettings settings,
                        const TwMonitor *monitor, GError **error) {
  const TwSourceInfo *info = tw_source_get_info(pair->measured.source);
  gboolean is_given = !isnan(settings.delay);
  double delay = settings.delay * info->sample_rate;
  if (!is_given && !tw_delay_find(pair, &settings, &delay, monitor->cancellable, error))
    return FALSE;
  gint64 whole = isnan(delay) ? 0 : llround(delay);
  settings.channel = pair->measured.channel;
  TwSpan selection = tw_settings_get_span(&settings, info);
  if (!find_overlap(&settings, pair, whole, error) ||
      !tw_origin_init(&self->origin, pair->measured.source, &settings, error))
    return FALSE;

  self->n_bins = tw_bin_count(self->origin.settings.size);
  g_autofree TwCrossBin *bins =
      tw_cross_spectrum_compute(pair, &self->origin, whole, monitor, error);
  self->gain_db =
      bins && check_sound(self, bins, error) ? tw_new(double, 3 * self->n_bins, error) : NULL;
  if (!self->gain_db)
    return FALSE;
  self->phase_deg = self->gain_db + self->n_bins;
  self->coherence = self->phase_deg + self->n_bins;
  g_autofree double *echoes =
      tw_echo_measure(pair, &self->origin, whole, bins, monitor->cancellable, error);
  if (!echoes || !tw_coherence_compute(bins, &self->origin, echoes, self->coherence, error))
    return FALSE;
  double fraction = is_given ? delay - whole : isnan(delay) ? 0 : find_fraction(self, bins);
  self->delay = isnan(delay) ? NAN : (whole + fraction) / info->sample_rate;
  add_warnings(self, pair, echoes, distrust_if_blurred(self, bins));
  if (settings.is_whole && whole + tw_source_get_info(pair->reference.source)->frames <
                               selection.start + selection.count)
    tw_origin_add_warning(&self->origin, "%s",
                          _("The recording goes on after the reference ends, and that part is left "
                            "out. To keep a room’s decay, add silence to the reference."));
  return fill_curves(self, bins, fraction, error);
}

TwResponse *tw_response_measure(TwSource *source, TwSource *reference, const TwSettings *settings,
                                const TwMonitor *monitor, GError **error) {
  TwSignalPair pair;
  if (!tw_settings_check(settings, tw_source_get_info(source), error) ||
      !choose_pair(&pair, source, reference, settings->channel, error))
    return NULL;
  g_autoptr(TwResponse) self = g_atomic_rc_box_new0(TwResponse);
  self->reference_name = g_strdup(tw_source_get_info(pair.reference.source)->name);
  self->reference_path = reference ? g_strdup(tw_source_get_info(reference)->path) : NULL;
  self->reference_channel = pair.reference.channel;
  return measure(self, &pair, *settings, monitor, error) ? g_steal_pointer(&self) : NULL;
}

TwResponse *tw_response_ref(TwResponse *response) {
  return g_atomic_rc_box_acquire(response);
}

static void response_clear(gpointer data) {
  TwResponse *response = data;
  tw_origin_clear(&response->origin);
  g_free(response->reference_name);
  g_free(response->reference_path);
  g_free(response->gain_db); /* the three curves are one allocation */
}

void tw_response_unref(TwResponse *response) {
  g_atomic_rc_box_release_full(response, response_clear);
}
