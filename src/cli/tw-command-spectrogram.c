#include "base/tw-output.h"
#include "cli/tw-cli-analysis.h"
#include "document/tw-advice.h"
#include "plot/tw-caption.h"
#include "plot/tw-timeline-plot.h"

#include <glib/gi18n.h>

/* Beyond this many channels, the panels share the height that these would take. */
enum {
  FULL_HEIGHT_PANELS = 4,
  LOWEST_PANEL = 16
};

static TwSpectrogram *compute(TwSource *source, const TwSettings *settings, int width, int height,
                              GError **error) {
  g_autoptr(TwSpectrogram) spectrogram = tw_spectrogram_new(source, settings, width, height, error);
  if (!spectrogram || !tw_spectrogram_fill(spectrogram, source, tw_cli_get_monitor(), error))
    return NULL;
  tw_cli_warn_all(NULL, spectrogram->origin.warnings);
  g_autofree char *padding = tw_advice_on_padding(&spectrogram->origin);
  if (padding)
    tw_cli_warn(padding);
  return g_steal_pointer(&spectrogram);
}

static GBytes *make_array(TwSource *source, TwSettings settings, int width, int height,
                          GError **error) {
  settings.view = tw_default_settings.view; /* an array always runs evenly from DC to Nyquist */
  g_autoptr(TwSpectrogram) spectrogram = compute(source, &settings, width, height, error);
  return spectrogram ? tw_report_spectrogram_npy(spectrogram, error) : NULL;
}

static GBytes *make_picture(TwSource *source, const TwSettings *settings, int width, int height,
                            const char *output, GError **error) {
  const TwSourceInfo *info = tw_source_get_info(source);
  if (!tw_settings_check(settings, info, error) ||
      !tw_view_check(&settings->view, info->sample_rate, error))
    return NULL;
  TwSpan span = tw_settings_get_span(settings, info);
  TwTimelinePlot plot = {
      .start = (double)span.start / info->sample_rate,
      .end = (double)(span.start + span.count) / info->sample_rate,
      .sample_rate = info->sample_rate,
      .n_traces = tw_settings_count_traces(settings, info),
      .settings = *settings,
      .pixel_scale = 1,
  };
  height = MIN(height, MAX(height * FULL_HEIGHT_PANELS / plot.n_traces, LOWEST_PANEL));
  TwTheme theme = tw_theme_get(FALSE, FALSE);
  TwRect bounds = tw_timeline_plot_get_bounds(&plot, &theme, width, height);
  if (!tw_picture_check_size((gint64)bounds.width, (gint64)bounds.height, error))
    return NULL;

  g_autoptr(TwSpectrogram) spectrogram = compute(source, settings, width, height, error);
  if (!spectrogram)
    return NULL;
  plot.spectrogram = spectrogram;
  g_autofree char *caption = tw_caption_describe(&spectrogram->origin, FALSE);
  TwPicture picture = {
      (int)bounds.width, (int)bounds.height, theme, tw_timeline_plot_draw, &plot, caption};
  return tw_picture_render(&picture, output, error);
}

gboolean tw_command_spectrogram(char **argv, GError **error) {
  const TwCliAnalysisUsage usage = {
      .summary = N_("Save the spectrogram of a recording as a picture or an array."),
      .results = TW_RESULT_SPECTROGRAM,
      .extensions = (const char *[]){".png", ".svg", ".pdf", ".npy", NULL},
      .output_help = N_("The .png, .svg, .pdf or .npy file to write"),
      .width_help = N_("The most columns (1200)"),
      .height_help = N_("The most rows a channel (512)"),
      .needs_output = TRUE,
  };
  g_auto(TwCliAnalysis) given = {0};
  if (!tw_cli_analysis_begin(&given, argv, &usage, error))
    return FALSE;
  g_autofree const char **of_pictures = tw_options_list(TW_RESULT_PICTURE);
  for (const char **name = of_pictures; *name && !given.is_picture; name++)
    tw_cli_analysis_ignore(&given, *name);

  g_autoptr(TwSource) source = tw_source_open(given.paths[0], tw_cli_get_cancellable(), error);
  if (!source)
    return FALSE;
  g_autoptr(GBytes) content =
      given.is_picture
          ? make_picture(source, &given.settings, given.width, given.height, given.output, error)
          : make_array(source, given.settings, given.width, given.height, error);
  return content && tw_cli_emit(given.output, content, given.paths[0], error);
}
