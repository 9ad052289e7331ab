#include "analysis/tw-stimulus.h"
#include "base/tw-number.h"
#include "base/tw-output.h"
#include "cli/tw-cli.h"
#include "document/tw-units.h"

#include <glib/gi18n.h>

#define DEFAULT_RATE 48000
#define DEFAULT_SECONDS 10.0
#define DEFAULT_LEVEL_DB (-20.0)
#define HIGHEST_RATE 10000000
#define LOWEST_HZ 0.001

typedef struct {
  GStrv kinds, frequencies;
  char *output, *duration, *rate, *level;
} Texts;

static void texts_clear(Texts *texts) {
  g_strfreev(texts->kinds);
  g_strfreev(texts->frequencies);
  g_free(texts->output);
  g_free(texts->duration);
  g_free(texts->rate);
  g_free(texts->level);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Texts, texts_clear)

static gboolean parse(char **argv, Texts *texts, GError **error) {
  const GOptionEntry entries[] = {
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &texts->output, N_("The .wav file to write"),
       N_("FILE")},
      {"duration", 0, 0, G_OPTION_ARG_FILENAME, &texts->duration,
       N_("Its length, in seconds or h:mm:ss (10)"), N_("TIME")},
      {"rate", 0, 0, G_OPTION_ARG_FILENAME, &texts->rate, N_("Samples a second (48000)"), N_("HZ")},
      {"level", 0, 0, G_OPTION_ARG_FILENAME, &texts->level, N_("The RMS level in dBFS (-20)"),
       N_("DB")},
      {"frequency", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &texts->frequencies,
       N_("A sine’s (1000); two tones (60:7000); or a sweep’s start and end (20:20000)"), N_("HZ")},
      {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &texts->kinds, NULL,
       "sine|two-tone|white|pink|sweep"},
      {0},
  };
  if (!tw_cli_parse(argv, &(TwUsage){.summary = _("Write a test signal."), .entries = entries},
                    error))
    return FALSE;
  if (!texts->kinds || texts->kinds[1])
    return tw_fail(error, TW_ERROR_USAGE,
                   _("Name one signal: sine, two-tone, white, pink or sweep."));
  if (!texts->output)
    return tw_fail(error, TW_ERROR_USAGE, _("Name the file to write with -o."));
  return tw_output_check(texts->output, NULL, error) &&
         tw_output_check_extension(texts->output, (const char *[]){".wav", NULL}, error);
}

/* Two frequencies come as two options or as one, parted by a colon or a comma. One alone is the
 * upper of two tones, or where a sweep ends. */
static gboolean parse_frequencies(char **texts, TwStimulus *stimulus, GError **error) {
  if (stimulus->kind == TW_STIMULUS_WHITE || stimulus->kind == TW_STIMULUS_PINK) {
    tw_cli_warn_of_option("frequency");
    return TRUE;
  }
  guint most = stimulus->kind == TW_STIMULUS_SINE ? 1 : 2;
  g_autofree char *joined = g_strjoinv(":", texts);
  gboolean is_parted_by_comma = most == 2 && !strchr(joined, ':');
  if (is_parted_by_comma &&
      g_regex_match_simple("^\\s*\\d+,\\d{1,3}(?![\\d.])", joined, G_REGEX_RAW, 0))
    return tw_fail(error, TW_ERROR_USAGE,
                   _("Frequency: that comma could be part of one number or stand between two. "
                     "Write a decimal point, or a colon as in 60:7000."));
  g_auto(GStrv) items = g_strsplit(joined, is_parted_by_comma ? "," : ":", -1);
  guint count = g_strv_length(items);
  if (count == 0 || count > most)
    return tw_fail(
        error, TW_ERROR_USAGE,
        _("Frequency: a sine takes one, and two tones or a sweep take two, as in 60:7000."));
  for (guint i = 0; i < count; i++) {
    g_autofree char *hertz = tw_unit_remove(items[i], TW_UNIT_HERTZ);
    if (!tw_number_parse(hertz, _("Frequency"), LOWEST_HZ, HIGHEST_RATE,
                         &stimulus->frequencies[most - count + i], error))
      return FALSE;
  }
  return TRUE;
}

gboolean tw_command_generate(char **argv, GError **error) {
  g_auto(Texts) texts = {0};
  int kind = parse(argv, &texts, error)
                 ? tw_names_parse(tw_stimulus_names, texts.kinds[0], _("Signal"), error)
                 : -1;
  g_autofree char *hertz = tw_unit_remove(texts.rate, TW_UNIT_HERTZ);
  g_autofree char *seconds = tw_unit_remove(texts.duration, TW_UNIT_SECONDS);
  g_autofree char *decibels = tw_unit_remove(texts.level, TW_UNIT_DECIBELS);
  int rate = DEFAULT_RATE;
  if (kind < 0 || !tw_cli_parse_count(hertz, _("Rate"), HIGHEST_RATE, &rate, error))
    return FALSE;
  TwStimulus stimulus = {
      .kind = kind, .sample_rate = rate, .duration = DEFAULT_SECONDS, .level_db = DEFAULT_LEVEL_DB};
  if ((seconds && !tw_number_parse_time(seconds, _("Duration"), &stimulus.duration, error)) ||
      (decibels &&
       !tw_number_parse(decibels, _("Level"), TW_SILENCE_DB, 0, &stimulus.level_db, error)) ||
      (texts.frequencies && !parse_frequencies(texts.frequencies, &stimulus, error)))
    return FALSE;

  size_t count = 0;
  g_autofree float *samples = tw_stimulus_make(&stimulus, &count, tw_cli_get_cancellable(), error);
  g_autoptr(GBytes) content = samples ? tw_report_wav(samples, count, rate, error) : NULL;
  return content && tw_cli_emit(texts.output, content, NULL, error);
}
