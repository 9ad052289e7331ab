#include "analysis/tw-calibrator.h"

#include "analysis/tw-distortion.h"
#include "base/tw-error.h"

#include <glib/gi18n.h>
#include <math.h>

#define MOST_THD_DB (-20.0) /* a calibrator has under 3%, so more than this is an overload */
#define LEAST_SNR_DB 15.0

static const TwToneReading *find_loudest_tone(const TwDistortion *distortion) {
  const TwToneReading *loudest = NULL;
  for (int trace = 0; trace < distortion->origin.n_traces; trace++) {
    const TwToneReading *reading = &distortion->traces[trace];
    if (reading->kind == TW_TONE_SINGLE && reading->snr_db >= LEAST_SNR_DB &&
        (!loudest || reading->level_db > loudest->level_db))
      loudest = reading;
  }
  return loudest;
}

/* The middle third: a recording often begins and ends with the calibrator being put on or off. If
 * that happens within the middle third, the part of it that is steady. */
static TwDistortion *measure_middle(TwSource *recording, TwSettings settings,
                                    const TwMonitor *monitor, GError **error) {
  const TwSourceInfo *info = tw_source_get_info(recording);
  settings.start = settings.duration = info->frames / info->sample_rate / 3;
  g_autoptr(TwDistortion) third =
      tw_distortion_measure(recording, &settings, tw_audible_band, monitor, error);
  if (!third || find_loudest_tone(third))
    return g_steal_pointer(&third);
  for (int trace = 0; trace < third->origin.n_traces; trace++) {
    TwSpan part = third->traces[trace].steady_part;
    if (part.count > 0) {
      settings.start = part.start / info->sample_rate;
      settings.duration = part.count / info->sample_rate;
      return tw_distortion_measure(recording, &settings, tw_audible_band, monitor, error);
    }
  }
  return g_steal_pointer(&third);
}

gboolean tw_calibrator_apply(TwSettings *settings, TwSource *recording, double level_db,
                             const TwMonitor *monitor, GError **error) {
  const TwSourceInfo *info = tw_source_get_info(recording);
  TwSettings own = tw_default_settings;
  g_strlcpy(own.backend, settings->backend, sizeof own.backend);
  own.threads = settings->threads;
  own.scaling.microphone = settings->scaling.microphone;
  own.channel = settings->channel > 0 && settings->channel <= info->channels ? settings->channel
                                                                             : TW_CHANNEL_ALL;
  g_autoptr(TwDistortion) distortion = measure_middle(recording, own, monitor, error);
  if (!distortion)
    return FALSE;

  const TwToneReading *tone = find_loudest_tone(distortion);
  if (!tone)
    return tw_fail(error, TW_ERROR_AUDIO,
                   _("“%s” has no steady tone in its middle third, so it cannot calibrate. Record "
                     "a few seconds of the calibrator alone."),
                   info->name);
  if (tone->thd_db > MOST_THD_DB)
    return tw_fail(
        error, TW_ERROR_AUDIO,
        _("The tone in “%s” is too distorted to calibrate with. Lower the gain, and record again."),
        info->name);
  settings->scaling.is_calibrated = TRUE;
  settings->scaling.calibration_db = round(1e4 * (level_db - tone->level_db)) / 1e4;
  if (!*settings->scaling.unit)
    g_strlcpy(settings->scaling.unit, TW_CALIBRATOR_UNIT, sizeof settings->scaling.unit);
  return TRUE;
}
