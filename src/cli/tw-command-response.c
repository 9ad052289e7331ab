#include "analysis/tw-impulse-response.h"
#include "base/tw-output.h"
#include "cli/tw-cli-analysis.h"
#include "plot/tw-response-plot.h"

#include <glib/gi18n.h>

static GBytes *draw(const TwCliAnalysis *analysis, const TwResponse *response, GError **error) {
  TwResponsePlot plot = {.response = response, .view = analysis->settings.view};
  if (!tw_view_check(&plot.view, response->origin.sample_rate, error))
    return NULL;
  g_autofree char *caption = tw_response_plot_dup_caption(&plot);
  return tw_cli_analysis_draw(analysis, tw_response_plot_draw, &plot, caption, error);
}

static GBytes *render(const TwCliAnalysis *analysis, GError **error) {
  const TwResponse *response = analysis->report.entries->findings->response;
  if (analysis->is_picture)
    return draw(analysis, response, error);
  if (!analysis->output || !tw_output_has_extension(analysis->output, ".wav"))
    return tw_report_response(&analysis->report, error);
  size_t count = 0;
  g_autofree float *samples =
      tw_impulse_response_compute(response, &count, tw_cli_get_cancellable(), error);
  return samples ? tw_report_wav(samples, count, response->origin.sample_rate, error) : NULL;
}

gboolean tw_command_response(char **argv, GError **error) {
  g_autofree char *reference = NULL;
  const TwCliAnalysisUsage usage = {
      .summary = N_("Measure gain, phase, coherence and delay from channel 1 to channel 2, or from "
                    "a reference to FILE."),
      .results = TW_RESULT_RESPONSE,
      .ignored = (const char *[]){"min-level", "max-level", NULL},
      .extensions = (const char *[]){".csv", ".json", ".png", ".svg", ".pdf", ".wav", NULL},
      .output_help =
          N_("Write a .csv, .json, .png, .svg or .pdf file, or the impulse response as .wav"),
      .width_help = N_("A picture’s width (1200)"),
      .height_help = N_("A picture’s height (512)"),
      .entries = (GOptionEntry[]){{"reference", 0, 0, G_OPTION_ARG_FILENAME, &reference,
                                   N_("The signal that was played"), N_("FILE")},
                                  {0}},
  };
  g_auto(TwCliAnalysis) analysis = {0};
  if (!tw_cli_analysis_begin(&analysis, argv, &usage, error) ||
      (analysis.output && !tw_output_check(analysis.output, reference, error)))
    return FALSE;
  g_autoptr(TwSource) stimulus =
      reference ? tw_source_open(reference, tw_cli_get_cancellable(), error) : NULL;
  return (stimulus || !reference) &&
         tw_cli_analysis_run(&analysis, (TwQuery){.stimulus = stimulus}, usage.results, error) &&
         tw_cli_analysis_end(&analysis, render(&analysis, error), error);
}
