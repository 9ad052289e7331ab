#pragma once

#include "cli/tw-cli.h"
#include "document/tw-options.h"
#include "plot/tw-figure.h"
#include "report/tw-report.h"

/* What the commands that analyse recordings share: their options, a turn for each file, the output.
 */

/* Its texts are marked with N_(). */
typedef struct {
  const char *summary;
  TwResults results;          /* what the command works out; other options get a warning */
  const char *const *ignored; /* options that get one too, and no help; may be NULL */
  const char *const *extensions;
  const char *output_help;
  const char *width_help, *height_help; /* NULL unless the command can draw */
  gboolean takes_many, needs_output;
  gboolean can_overlay;        /* adds --match and --difference */
  const GOptionEntry *entries; /* its own; may be NULL */
} TwCliAnalysisUsage;

typedef struct {
  const TwCliAnalysisUsage *usage;
  TwSettings settings;
  GStrv paths;
  char *output; /* NULL for standard output */
  gboolean is_picture;
  TwFigure figure;
  gboolean matches_loudness;
  TwReport report; /* complete after tw_cli_analysis_run() */

  GPtrArray *given, *warnings;
  GArray *entries; /* of TwReportEntry: the files that were done */
} TwCliAnalysis;

void tw_cli_analysis_clear(TwCliAnalysis *analysis);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TwCliAnalysis, tw_cli_analysis_clear)

/* Parses the command line, checks all that can be checked beforehand, and reads a calibrator's
 * recording. `analysis` starts zeroed. */
gboolean tw_cli_analysis_begin(TwCliAnalysis *analysis, char **argv,
                               const TwCliAnalysisUsage *usage, GError **error);

/* Warns if that option was given. */
void tw_cli_analysis_ignore(TwCliAnalysis *analysis, const char *option);

/* Works out `wanted` for each file; the query's source and settings are filled in here. Of several
 * files, one that fails is reported and passed over. */
gboolean tw_cli_analysis_run(TwCliAnalysis *analysis, TwQuery query, TwResults wanted,
                             GError **error);

/* Writes the content, which it takes over; NULL means that `error` is set. Fails afterwards if a
 * file was passed over. */
gboolean tw_cli_analysis_end(TwCliAnalysis *analysis, GBytes *content, GError **error);

/* Draws the figure that was asked for. */
GBytes *tw_cli_analysis_draw(const TwCliAnalysis *analysis, TwDrawFunc draw, gpointer plot,
                             const char *caption, GError **error);

/* The whole of a command that has no options of its own, and gives a table of its files. */
gboolean tw_cli_analysis_tabulate(char **argv, const char *summary, TwResults results,
                                  GBytes *(*report)(const TwReport *report, GError **error),
                                  GError **error);
