#include "analysis/tw-settings.h"

#include "base/tw-error.h"

#include <glib/gi18n.h>
#include <math.h>

/* A limit below this is no different from 0, but would upset a log axis. */
#define NEAR_DC_HZ 1e-9

const TwName tw_average_names[] = {
    {"mean", N_("Mean")}, {"max", N_("Maximum")}, {"quiet", N_("Quiet parts")}, {0}};
const TwName tw_fraction_names[] = {{"1", N_("Octave")},       {"3", N_("1/3 octave")},
                                    {"6", N_("1/6 octave")},   {"12", N_("1/12 octave")},
                                    {"24", N_("1/24 octave")}, {0}};
const TwName tw_spacing_names[] = {{"linear", N_("Linear")}, {"log", N_("Logarithmic")}, {0}};
/* Translators: the two kinds of spectrogram. */
const TwName tw_method_names[] = {{"plain", N_("Plain")}, {"reassigned", N_("Reassigned")}, {0}};
/* Translators: colour maps. Ink is grey that runs from white to black. */
const TwName tw_colours_names[] = {{"ember", N_("Ember")}, {"ocean", N_("Ocean")},
                                   {"ice", N_("Ice")},     {"grey", N_("Grey")},
                                   {"ink", N_("Ink")},     {0}};

const TwBand tw_audible_band = {TW_LOWEST_AUDIBLE_HZ, 20000}, tw_full_band = {0, INFINITY};

const TwSettings tw_default_settings = {
    .size = 4096,
    .algorithm = TW_ALGORITHM_TUNED,
    .backend = TW_BACKEND_AUTO,
    .window = {TW_WINDOW_KAISER, 12},
    .overlap = 75,
    .band = {NAN, NAN},
    .fraction = TW_FRACTION_THIRD,
    .fundamental = NAN,
    .delay = NAN,
    .view = {.min_level = -140},
};

size_t tw_settings_get_hop(const TwSettings *settings) {
  return settings->size - (size_t)floor(settings->size * settings->overlap / 100);
}

TwSettings tw_settings_with_own_size(const TwSettings *settings, size_t size) {
  TwSettings own = *settings;
  own.size = size;
  own.is_whole = FALSE;
  own.algorithm = TW_ALGORITHM_TUNED;
  return own;
}

TwBand tw_settings_get_band(const TwSettings *settings, TwBand usual, double sample_rate) {
  TwBand band = settings->band;
  /* A usual end gives way where it would leave no band. */
  if (isnan(band.high))
    band.high = band.low >= usual.high ? INFINITY : usual.high;
  band.high = MIN(band.high, sample_rate / 2);
  if (isnan(band.low))
    band.low = usual.low < band.high ? usual.low : 0;
  return band;
}

void tw_view_get_level_range(const TwView *view, const TwScaling *scaling, double *low,
                             double *high) {
  const TwView *usual = &tw_default_settings.view;
  double shift = 10 * round(scaling->calibration_db / 10);
  *low = view->min_level + (view->min_level == usual->min_level ? shift : 0);
  *high = view->max_level + (view->max_level == usual->max_level ? shift : 0);
}

TwSpan tw_settings_get_span(const TwSettings *settings, const TwSourceInfo *info) {
  gint64 start = MIN(llround(settings->start * info->sample_rate), info->frames);
  gint64 count = info->frames - start;
  if (settings->duration > 0)
    count = MIN(count, llround(settings->duration * info->sample_rate));
  return (TwSpan){start, count};
}

int tw_settings_count_traces(const TwSettings *settings, const TwSourceInfo *info) {
  return settings->channel == TW_CHANNEL_ALL ? info->channels : 1;
}

int tw_settings_get_trace_channel(const TwSettings *settings, int trace) {
  return settings->channel == TW_CHANNEL_ALL ? trace + 1 : settings->channel;
}

char *tw_channel_dup_name(int channel) {
  if (channel > 0)
    return g_strdup_printf("ch%d", channel);
  return g_strdup(channel == TW_CHANNEL_MID ? "mid" : "side");
}

char *tw_channel_dup_label(int channel) {
  if (channel > 0)
    return g_strdup_printf(_("Channel %d"), channel);
  /* Translators: the sum and the difference of a stereo pair. */
  return g_strdup(channel == TW_CHANNEL_MID ? _("Mid") : _("Side"));
}

void tw_settings_get_frequency_range(const TwSettings *settings, double sample_rate, double *low,
                                     double *high) {
  const TwView *view = &settings->view;
  double nyquist = sample_rate / 2;
  *high = view->max_frequency > 0 ? CLAMP(view->max_frequency, NEAR_DC_HZ, nyquist) : nyquist;
  *low = view->min_frequency < *high ? view->min_frequency : 0;
  if (*low < NEAR_DC_HZ && view->spacing == TW_SPACING_LOG)
    *low = MIN(TW_LOWEST_AUDIBLE_HZ, *high / 1000);
}

static gboolean check_against_audio(const TwSettings *settings, const TwSourceInfo *info,
                                    GError **error) {
  if (settings->channel > info->channels)
    return tw_fail(error, TW_ERROR_USAGE,
                   ngettext("There is no channel %d: “%s” has %d channel.",
                            "There is no channel %d: “%s” has %d channels.", info->channels),
                   settings->channel, info->name, info->channels);
  if (settings->channel < 0 && info->channels < 2)
    return tw_fail(error, TW_ERROR_USAGE,
                   _("Mid and side need two channels, and “%s” has one. Choose channel 1."),
                   info->name);
  if (tw_settings_get_span(settings, info).count < 1)
    return tw_fail(error, TW_ERROR_USAGE,
                   _("The selection holds no samples. Choose a part of “%s” from 0 to %.6g s."),
                   info->name, (double)info->frames / info->sample_rate);
  if (settings->band.low >= info->sample_rate / 2 || settings->fundamental >= info->sample_rate / 2)
    return tw_fail(
        error, TW_ERROR_USAGE,
        _("“%s” holds nothing above %.10g Hz, which is half its rate. Choose a lower frequency."),
        info->name, info->sample_rate / 2);
  size_t size =
      settings->is_whole ? (size_t)tw_settings_get_span(settings, info).count : settings->size;
  if (size > TW_MAX_SIZE)
    return tw_fail(error, TW_ERROR_USAGE,
                   _("One whole frame holds %zu samples at most. Select %.4g s or less, or give N "
                     "as a number."),
                   TW_MAX_SIZE, floor(TW_MAX_SIZE / info->sample_rate));
  int n_traces = tw_settings_count_traces(settings, info);
  if (size > TW_MAX_POINTS / n_traces)
    return tw_fail(
        error, TW_ERROR_USAGE,
        _("Channels × N may be %zu at most, and %d × %zu is more. Choose one channel, or "
          "N = %zu or less."),
        TW_MAX_POINTS, n_traces, size, TW_MAX_POINTS / n_traces);
  return tw_algorithm_check_size(settings->algorithm, size, error);
}

gboolean tw_view_check(const TwView *view, double sample_rate, GError **error) {
  return view->min_frequency < sample_rate / 2 ||
         tw_fail(error, TW_ERROR_USAGE,
                 _("The picture would start at %.10g Hz, but the audio ends at %.10g Hz, which is "
                   "half its rate. Choose a lower frequency."),
                 view->min_frequency, sample_rate / 2);
}

gboolean tw_settings_check(const TwSettings *settings, const TwSourceInfo *info, GError **error) {
  const TwView *view = &settings->view;
  double low = 0, high = 0;
  tw_view_get_level_range(view, &settings->scaling, &low, &high);
  if (low >= high)
    return tw_fail(error, TW_ERROR_USAGE, _("The lowest level must be below the highest."));
  if ((view->max_frequency > 0 && view->min_frequency >= view->max_frequency) ||
      settings->band.low >= settings->band.high)
    return tw_fail(error, TW_ERROR_USAGE, _("The lowest frequency must be below the highest."));
  return (settings->is_whole ||
          tw_algorithm_check_size(settings->algorithm, settings->size, error)) &&
         (!info || check_against_audio(settings, info, error));
}
