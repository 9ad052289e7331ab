#include "cli/tw-cli-analysis.h"

#include <glib/gi18n.h>

enum {
  MOST_PEAKS = 1000
};

gboolean tw_command_peaks(char **argv, GError **error) {
  g_autofree char *count_text = NULL;
  const TwCliAnalysisUsage usage = {
      .summary =
          N_("List a recording’s peaks, and the distortion and noise of its strongest tone."),
      .results = TW_RESULT_SPECTRUM | TW_RESULT_PEAKS | TW_RESULT_DISTORTION,
      .ignored = (const char *[]){"weighting", NULL},
      .extensions = tw_cli_table_extensions,
      .output_help = TW_CLI_TABLE_HELP,
      .takes_many = TRUE,
      .entries =
          (GOptionEntry[]){{"count", 0, 0, G_OPTION_ARG_FILENAME, &count_text,
                            N_("The most peaks to list, over all channels (10)"), N_("COUNT")},
                           {0}},
  };
  g_auto(TwCliAnalysis) analysis = {0};
  int count = TW_LISTED_PEAKS;
  if (!tw_cli_analysis_begin(&analysis, argv, &usage, error) ||
      !tw_cli_parse_count(count_text, _("Count"), MOST_PEAKS, &count, error))
    return FALSE;
  analysis.settings.scaling.weighting = TW_WEIGHTING_Z;
  analysis.report.n_peaks = count;
  analysis.report.scaling = &analysis.settings.scaling;
  return tw_cli_analysis_run(&analysis, (TwQuery){.n_peaks = count, .is_full_band = TRUE},
                             usage.results, error) &&
         tw_cli_analysis_end(&analysis, tw_report_peaks(&analysis.report, error), error);
}
