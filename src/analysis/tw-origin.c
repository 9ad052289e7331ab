#include "analysis/tw-origin.h"

#include <glib/gi18n.h>

/* The drafts and exact passes of one change share a window, and a long one is slow to sum. */
static TwWindowSums recall_sums(TwWindow window, size_t length) {
  static GMutex mutex;
  static TwWindow last_window;
  static size_t last_length;
  static TwWindowSums last_sums;
  g_mutex_lock(&mutex);
  gboolean is_known = length == last_length && tw_window_equal(&window, &last_window);
  TwWindowSums sums = last_sums;
  g_mutex_unlock(&mutex);
  if (is_known)
    return sums;

  sums = tw_window_sums(&window, length);
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);
  last_window = window;
  last_length = length;
  return last_sums = sums;
}

gboolean tw_origin_init(TwOrigin *origin, TwSource *source, const TwSettings *settings,
                        GError **error) {
  const TwSourceInfo *info = tw_source_get_info(source);
  *origin = (TwOrigin){
      .settings = *settings,
      .name = g_strdup(info->name),
      .path = g_strdup(info->path),
      .open_options = {.track = info->n_tracks > 1 ? info->track : 0,
                       .time_expansion = info->time_expansion},
      .sample_rate = info->sample_rate,
      .seek_frames = info->seek_frames,
      .n_traces = tw_settings_count_traces(settings, info),
      .span = tw_settings_get_span(settings, info),
  };
  if (!tw_settings_check(settings, info, error))
    return FALSE;
  if (settings->is_whole)
    origin->settings.size = origin->span.count;
  origin->window_length = MIN(origin->settings.size, (size_t)origin->span.count);
  origin->sums = recall_sums(tw_origin_get_window(origin), origin->window_length);
  return TRUE;
}

void tw_origin_copy(TwOrigin *copy, const TwOrigin *origin) {
  *copy = *origin;
  copy->name = g_strdup(origin->name);
  copy->path = g_strdup(origin->path);
  copy->warnings = g_strdupv(origin->warnings);
}

void tw_origin_clear(TwOrigin *origin) {
  g_free(origin->name);
  g_free(origin->path);
  g_strfreev(origin->warnings);
}

void tw_origin_reset_warnings(TwOrigin *origin, TwSource *source) {
  g_strfreev(origin->warnings);
  origin->warnings = tw_source_dup_warnings(source);
}

void tw_origin_add_warning(TwOrigin *origin, const char *format, ...) {
  guint count = g_strv_length(origin->warnings);
  origin->warnings = g_renew(char *, origin->warnings, count + 2);
  va_list arguments;
  va_start(arguments, format);
  origin->warnings[count] = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  origin->warnings[count + 1] = NULL;
}

void tw_origin_warn_of_silence(TwOrigin *origin, int trace) {
  g_autofree char *channel =
      tw_channel_dup_label(tw_settings_get_trace_channel(&origin->settings, trace));
  /* Translators: %s is a channel, such as "Channel 2" or "Side". */
  tw_origin_add_warning(
      origin, _("%s is silent, so it has no level. Check the recording and the selection."),
      channel);
}

double tw_origin_count_independent_frames(const TwOrigin *origin) {
  /* The power of two frames is correlated over about this many samples. */
  double reach = origin->settings.size / (G_SQRT2 * tw_origin_get_noise_bandwidth(origin));
  return 1 + (origin->n_frames - 1) * MIN(1, tw_settings_get_hop(&origin->settings) / reach);
}

int tw_origin_match_trace(const TwOrigin *reference, const TwOrigin *origin, int trace) {
  int channel = tw_settings_get_trace_channel(&origin->settings, trace);
  return channel > 0 && channel <= reference->n_traces ? channel - 1 : 0;
}

TwWindow tw_origin_get_window(const TwOrigin *origin) {
  /* Kaiser's two points are both 1 / I0(β), as low as 1e-42, and no level depends on that. */
  if (origin->window_length == 2 && origin->settings.window.kind == TW_WINDOW_KAISER)
    return (TwWindow){.kind = TW_WINDOW_RECTANGULAR};
  return origin->settings.window;
}

double tw_origin_get_gain(const TwOrigin *origin, const TwScaling *scaling, size_t bin) {
  return tw_scale_get_gain(scaling->scale, origin->sums, origin->sample_rate,
                           !tw_origin_is_edge_bin(origin, bin)) *
         tw_scaling_get_gain(scaling, bin * tw_origin_get_bin_width(origin));
}
