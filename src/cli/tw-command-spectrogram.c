#include "analysis/tw-one-pass.h"
#include "cli/tw-cli-analysis.h"
#include "document/tw-advice.h"
#include "plot/tw-spectrogram-figure.h"

#include <glib/gi18n.h>

static void warn(const TwSpectrogram *spectrogram) {
  tw_cli_warn_all(NULL, spectrogram->origin.warnings);
  g_autofree char *padding = tw_advice_on_padding(&spectrogram->origin);
  if (padding)
    tw_cli_warn(padding);
}

/* An array always runs evenly from DC to Nyquist, and has the same shape with either method. */
static GBytes *make_array(TwSource *source, const TwCliAnalysis *given, GError **error) {
  TwSettings settings = given->settings;
  settings.view = tw_default_settings.view;
  size_t size = settings.is_whole
                    ? (size_t)tw_settings_get_span(&settings, tw_source_get_info(source)).count
                    : settings.size;
  int n_rows = (int)MIN((size_t)given->figure.height, tw_bin_count(size));
  TwOnePass pass = {.source = source,
                    .settings = settings,
                    .most_columns = given->figure.width,
                    .most_rows = n_rows};
  g_autoptr(TwSpectrogram) spectrogram = tw_one_pass_run(&pass, tw_cli_get_monitor(), error);
  if (!spectrogram)
    return NULL;
  warn(spectrogram);
  return tw_report_spectrogram_npy(spectrogram, error);
}

static GBytes *make_picture(TwSource *source, const TwCliAnalysis *given, GError **error) {
  g_autoptr(TwSpectrogram) spectrogram = tw_spectrogram_figure_compute(
      source, &given->settings, &given->figure, tw_cli_get_monitor(), error);
  if (!spectrogram)
    return NULL;
  warn(spectrogram);
  return tw_spectrogram_figure_render(source, &given->settings, &given->figure, spectrogram,
                                      given->output, error);
}

gboolean tw_command_spectrogram(char **argv, GError **error) {
  const TwCliAnalysisUsage usage = {
      .summary = N_("Save the spectrogram of a recording as a picture or an array."),
      .results = TW_RESULT_SPECTROGRAM | TW_RESULT_COLOURS,
      .extensions = (const char *[]){".png", ".svg", ".pdf", ".npy", NULL},
      .output_help = N_("The .png, .svg, .pdf or .npy file to write"),
      .width_help = N_("The most columns (1200)"),
      .height_help = N_("The most rows a channel (512)"),
      .needs_output = TRUE,
  };
  g_auto(TwCliAnalysis) given = {0};
  if (!tw_cli_analysis_begin(&given, argv, &usage, error))
    return FALSE;
  g_autofree const char **of_pictures = tw_options_list(TW_RESULT_PICTURE | TW_RESULT_COLOURS);
  for (const char **name = of_pictures; *name && !given.is_picture; name++)
    tw_cli_analysis_ignore(&given, *name);

  g_autoptr(TwSource) source = tw_cli_open(given.paths[0], error);
  if (!source)
    return FALSE;
  g_autoptr(GBytes) content =
      given.is_picture ? make_picture(source, &given, error) : make_array(source, &given, error);
  return content && tw_cli_emit(given.output, content, given.paths[0], error);
}
