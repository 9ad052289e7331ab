#include "analysis/tw-note.h"
#include "base/tw-buffer.h"
#include "cli/tw-cli-analysis.h"
#include "report/tw-report.h"

#include <glib/gi18n.h>

enum {
  DEFAULT_COUNT = 10,
  MOST_PEAKS = 1000
};

static char *dup_channel(const TwOrigin *origin, int trace) {
  return tw_channel_dup_name(tw_settings_get_trace_channel(&origin->settings, trace));
}

/* The headings are the names that --json uses. */
static GBytes *make_table(const TwOrigin *origin, const GArray *peaks, guint count,
                          const GArray *distortion, GError **error) {
  TwBuffer buffer;
  FILE *out = tw_buffer_begin(&buffer);
  fputs("channel  frequency_hz  level_dbfs  note   cents\n", out);
  for (guint i = 0; i < MIN(count, peaks->len); i++) {
    const TwPeak *peak = &g_array_index(peaks, TwPeak, i);
    g_autofree char *channel = dup_channel(origin, peak->trace);
    TwNote note = tw_note_find(peak->frequency);
    fprintf(out, "%-7s %13.3f %11.3f  %-5s %+6.1f\n", channel, peak->frequency, peak->level,
            note.name, note.cents);
  }
  if (distortion->len > 0)
    fputs("\nchannel  frequency_hz    thd_db  thd_n_db    snr_db\n", out);
  for (guint i = 0; i < distortion->len; i++) {
    const TwDistortion *measured = &g_array_index(distortion, TwDistortion, i);
    g_autofree char *channel = dup_channel(origin, measured->trace);
    fprintf(out, "%-7s %13.3f %9.2f %9.2f %9.2f\n", channel, measured->frequency, measured->thd_db,
            measured->thd_n_db, measured->snr_db);
  }
  return tw_buffer_end(&buffer, error);
}

gboolean tw_command_peaks(char **argv, GError **error) {
  TwSettings settings = tw_default_settings;
  const char *path = NULL;
  g_autofree char *count_text = NULL;
  TwCliReport report = {0};
  const GOptionEntry entries[] = {
      {"count", 0, 0, G_OPTION_ARG_FILENAME, &count_text,
       N_("The most peaks to list, over all channels (10)"), N_("COUNT")},
      {0},
  };
  TwUsage usage = {
      .summary = _("List a recording’s peaks, and the distortion and noise of its strongest tone."),
      .entries = entries,
      .group = tw_options_new_group(&settings, TW_RESULT_SPECTRUM | TW_RESULT_CURVE),
      .file = &path,
      .report = &report};
  int count = DEFAULT_COUNT;
  if (!tw_cli_parse(argv, &usage, error) ||
      !tw_cli_parse_count(count_text, _("Count"), MOST_PEAKS, &count, error))
    return FALSE;

  g_autoptr(TwSource) source = tw_cli_open(path, &settings, NULL, NULL, error);
  TwQuery query = {.source = source, .settings = settings, .n_peaks = count};
  g_autoptr(TwFindings) findings =
      source ? tw_cli_find(&query, TW_RESULT_PEAKS | TW_RESULT_DISTORTION, error) : NULL;
  if (!findings)
    return FALSE;
  const TwOrigin *origin = &findings->spectrum->origin;
  const GArray *peaks = findings->peaks, *distortion = findings->distortion;
  g_autoptr(GBytes) content = report.is_json
                                  ? tw_report_peaks_json(origin, peaks, count, distortion)
                                  : make_table(origin, peaks, count, distortion, error);
  return content && tw_cli_emit(report.path, content, path, error);
}
