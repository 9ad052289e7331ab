#include "cli/tw-cli-analysis.h"

#include <glib/gi18n.h>

gboolean tw_command_levels(char **argv, GError **error) {
  static const TwCliAnalysisUsage usage = {
      .summary = N_("Measure RMS levels, peaks, clipping, loudness and bandwidth."),
      .results = TW_RESULT_LEVELS,
      .extensions = tw_cli_table_extensions,
      .output_help = TW_CLI_TABLE_HELP,
      .takes_many = TRUE,
  };
  g_auto(TwCliAnalysis) analysis = {0};
  return tw_cli_analysis_begin(&analysis, argv, &usage, error) &&
         tw_cli_analysis_run(&analysis, (TwQuery){0}, usage.results, error) &&
         tw_cli_analysis_end(&analysis, tw_report_levels(&analysis.report, error), error);
}
