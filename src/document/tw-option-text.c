/* Reads and writes the text of each kind of option. */
#include "base/tw-error.h"
#include "base/tw-number.h"
#include "base/tw-parallel.h"
#include "document/tw-microphone-file.h"
#include "document/tw-option.h"
#include "document/tw-options.h"

#include <glib/gi18n.h>
#include <math.h>

#define WHOLE "whole"
#define AUTO "auto"

enum {
  MAX_CHANNELS = 1024
};

/* In order from TW_CHANNEL_ALL downwards. */
static const TwName channel_words[] = {{"all", NULL}, {"mid", NULL}, {"side", NULL}, {0}};

static gboolean parse_backend(TwSettings *settings, const char *text, GError **error) {
  static const TwName automatic[] = {{TW_BACKEND_AUTO, NULL}, {0}};
  if (tw_names_parse(automatic, text, "", NULL) == 0) {
    g_strlcpy(settings->backend, TW_BACKEND_AUTO, sizeof settings->backend);
    return TRUE;
  }
  guint index = 0;
  const TwBackend *backend = tw_device_parse_id(text, FALSE, &index, error);
  if (backend)
    g_snprintf(settings->backend, sizeof settings->backend, index ? "%s:%u" : "%s",
               tw_backend_get_name(backend), index);
  return backend != NULL;
}

static gboolean parse_channel(TwSettings *settings, const char *text, GError **error) {
  int word = tw_names_parse(channel_words, text, "", NULL);
  gint64 number = -word;
  if (word < 0 && !tw_number_parse_integer(text, "", 1, MAX_CHANNELS, &number, NULL)) {
    g_autofree char *shown = g_utf8_make_valid(text, -1);
    return tw_fail(error, TW_ERROR_USAGE,
                   _("Channel: “%s” is not a number from 1 to %d, nor mid, side or all."), shown,
                   MAX_CHANNELS);
  }
  settings->channel = (int)number;
  return TRUE;
}

static gboolean is_blank(const char *text) {
  return text[strspn(text, " \t")] == '\0';
}

static gboolean parse_size(TwSettings *settings, const char *text, const char *label,
                           GError **error) {
  static const TwName words[] = {{WHOLE, NULL}, {0}};
  gint64 size = (gint64)settings->size;
  settings->is_whole = tw_names_parse(words, text, "", NULL) == 0;
  if (!settings->is_whole && !tw_number_parse_integer(text, label, 1, TW_MAX_SIZE, &size, error))
    return FALSE;
  settings->size = size;
  return TRUE;
}

static gboolean parse_level(const TwOption *option, double *level, const char *text,
                            GError **error) {
  static const TwName words[] = {{AUTO, NULL}, {0}};
  *level = NAN;
  return tw_names_parse(words, text, "", NULL) == 0 ||
         tw_number_parse(text, _(option->label), option->min, option->max, level, error);
}

static gboolean parse_unit(TwScaling *scaling, const char *text, GError **error) {
  g_autofree char *unit = g_strstrip(g_utf8_make_valid(text, -1));
  if (strlen(unit) >= sizeof scaling->unit || g_regex_match_simple("\\p{Cc}", unit, 0, 0))
    return tw_fail(error, TW_ERROR_USAGE, _("Unit: it must be a short line, such as “dB SPL”."));
  g_strlcpy(scaling->unit, unit, sizeof scaling->unit);
  return TRUE;
}

static gboolean parse(const TwOption *option, TwSettings *settings, const char *text,
                      GError **error) {
  gpointer field = G_STRUCT_MEMBER_P(settings, option->offset);
  const char *label = _(option->label);
  gint64 number = 0;
  switch (option->kind) {
  case TW_OPTION_CHOICE:
    *(int *)field = tw_names_parse(option->choices, text, label, error);
    return *(int *)field >= 0;
  case TW_OPTION_REAL:
    return tw_number_parse(text, label, option->min, option->max, field, error);
  case TW_OPTION_OPEN_REAL:
    *(double *)field = NAN;
    return is_blank(text) || tw_number_parse(text, label, option->min, option->max, field, error);
  case TW_OPTION_LEVEL:
    return parse_level(option, field, text, error);
  case TW_OPTION_TIME:
    return tw_number_parse_time(text, label, field, error);
  case TW_OPTION_DURATION:
    return tw_number_parse_time(text, label, field, error) &&
           (settings->duration > 0 ||
            tw_fail(error, TW_ERROR_USAGE, _("Duration: it must be more than 0 seconds.")));
  case TW_OPTION_SIZE:
    return parse_size(settings, text, label, error);
  case TW_OPTION_THREADS:
    return tw_number_parse_integer(text, label, 1, TW_MAX_THREADS, &number, error) &&
           (settings->threads = number);
  case TW_OPTION_BACKEND:
    return parse_backend(settings, text, error);
  case TW_OPTION_CHANNEL:
    return parse_channel(settings, text, error);
  case TW_OPTION_CALIBRATION:
    settings->scaling.calibration_db = 0;
    settings->scaling.is_calibrated = !is_blank(text);
    return is_blank(text) || tw_number_parse(text, label, option->min, option->max,
                                             &settings->scaling.calibration_db, error);
  case TW_OPTION_UNIT:
    return parse_unit(&settings->scaling, text, error);
  case TW_OPTION_MICROPHONE:
    settings->scaling.microphone = *text ? tw_microphone_load(text, error) : NULL;
    return !*text || settings->scaling.microphone;
  }
  g_assert_not_reached();
}

gboolean tw_options_set(TwSettings *settings, const char *name, const char *text, GError **error) {
  TwSettings changed = *settings;
  const TwOption *option = tw_option_find(name);
  if (!option)
    return tw_fail(error, TW_ERROR_USAGE, _("There is no setting “%s”."), name);
  g_autofree char *plain = tw_unit_remove(text, option->unit);
  if (!parse(option, &changed, plain, error))
    return FALSE;
  *settings = changed;
  return TRUE;
}

static char *format_real(double value) {
  const char *brief = TW_ASCII("%.15g", value);
  return g_strdup(g_ascii_strtod(brief, NULL) == value ? brief : TW_ASCII("%.17g", value));
}

char *tw_options_get(const TwSettings *settings, const char *name) {
  const TwOption *option = tw_option_find(name);
  gconstpointer field = G_STRUCT_MEMBER_P(settings, option->offset);
  switch (option->kind) {
  case TW_OPTION_CHOICE:
    return g_strdup(option->choices[*(const int *)field].name);
  case TW_OPTION_REAL:
  case TW_OPTION_TIME:
    return format_real(*(const double *)field);
  case TW_OPTION_OPEN_REAL:
    return isnan(*(const double *)field) ? g_strdup("") : format_real(*(const double *)field);
  case TW_OPTION_LEVEL:
    return isnan(*(const double *)field) ? g_strdup(AUTO) : format_real(*(const double *)field);
  case TW_OPTION_CALIBRATION:
    return settings->scaling.is_calibrated ? format_real(settings->scaling.calibration_db)
                                           : g_strdup("");
  case TW_OPTION_UNIT:
    return g_strdup(settings->scaling.unit);
  case TW_OPTION_MICROPHONE:
    return g_strdup(settings->scaling.microphone ? settings->scaling.microphone->path : "");
  case TW_OPTION_DURATION:
    return settings->duration > 0 ? format_real(settings->duration) : g_strdup("");
  case TW_OPTION_SIZE:
    return settings->is_whole ? g_strdup(WHOLE) : g_strdup_printf("%zu", settings->size);
  case TW_OPTION_THREADS:
    return settings->threads ? g_strdup_printf("%u", settings->threads) : g_strdup("");
  case TW_OPTION_BACKEND:
    return g_strdup(settings->backend);
  case TW_OPTION_CHANNEL:
    return settings->channel > 0 ? g_strdup_printf("%d", settings->channel)
                                 : g_strdup(channel_words[-settings->channel].name);
  }
  g_assert_not_reached();
}
