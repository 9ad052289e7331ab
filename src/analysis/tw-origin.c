#include "analysis/tw-origin.h"

gboolean tw_origin_init(TwOrigin *origin, TwSource *source, const TwSettings *settings,
                        GError **error) {
  const TwSourceInfo *info = tw_source_get_info(source);
  *origin = (TwOrigin){
      .settings = *settings,
      .name = g_strdup(info->name),
      .path = g_strdup(info->path),
      .sample_rate = info->sample_rate,
      .n_traces = tw_settings_count_traces(settings, info),
      .span = tw_settings_get_span(settings, info),
  };
  if (!tw_settings_check(settings, info, error))
    return FALSE;
  origin->window_length = MIN(settings->size, (size_t)origin->span.count);
  TwWindow window = tw_origin_get_window(origin);
  origin->sums = tw_window_sums(&window, origin->window_length);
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

TwWindow tw_origin_get_window(const TwOrigin *origin) {
  /* Kaiser's two points are both 1 / I0(β), as low as 1e-42, and no level depends on that. */
  if (origin->window_length == 2 && origin->settings.window.kind == TW_WINDOW_KAISER)
    return (TwWindow){.kind = TW_WINDOW_RECTANGULAR};
  return origin->settings.window;
}

double tw_origin_get_gain(const TwOrigin *origin, const TwScaling *scaling, size_t bin) {
  return tw_scale_get_gain(scaling->scale, origin->sums, origin->sample_rate,
                           !tw_origin_is_edge_bin(origin, bin));
}
