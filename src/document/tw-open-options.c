#include "document/tw-open-options.h"

#include "base/tw-number.h"

#include <glib/gi18n.h>

#define MOST_TRACKS 1000
#define MOST_EXPANSION 1000

void tw_open_texts_clear(TwOpenTexts *texts) {
  g_free(texts->track);
  g_free(texts->time_expansion);
}

void tw_open_texts_add_options(TwOpenTexts *texts, GOptionContext *context) {
  const GOptionEntry entries[] = {
      {"track", 0, 0, G_OPTION_ARG_STRING, &texts->track,
       N_("Which of several sound tracks, from 1 (the file’s default)"), "N"},
      {"time-expansion", 0, 0, G_OPTION_ARG_STRING, &texts->time_expansion,
       N_("How many times the recording is slowed, or auto for its GUANO tag (1)"), N_("FACTOR")},
      {0},
  };
  g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
}

gboolean tw_open_texts_parse(const TwOpenTexts *texts, TwOpenOptions *options, GError **error) {
  gint64 track = 0;
  if (texts->track &&
      !tw_number_parse_integer(texts->track, _("Sound Track"), 1, MOST_TRACKS, &track, error))
    return FALSE;
  *options = (TwOpenOptions){.track = (int)track};
  if (!texts->time_expansion)
    return TRUE;
  g_autofree char *factor = g_strstrip(g_strdup(texts->time_expansion));
  options->time_expansion = TW_TIME_EXPANSION_AUTO;
  return g_ascii_strcasecmp(factor, "auto") == 0 ||
         tw_number_parse(factor, _("Time expansion"), 1.0 / MOST_EXPANSION, MOST_EXPANSION,
                         &options->time_expansion, error);
}

char *tw_open_options_format(const TwOpenOptions *options) {
  GString *words = g_string_new(NULL);
  if (options->track > 0)
    g_string_append_printf(words, " --track=%d", options->track);
  if (options->time_expansion != 0)
    g_string_append_printf(words, " --time-expansion=%s",
                           options->time_expansion > 0 ? TW_ASCII("%.15g", options->time_expansion)
                                                       : "auto");
  return g_string_free(words, FALSE);
}
