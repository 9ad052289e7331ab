#include "base/tw-output.h"
#include "cli/tw-cli-analysis.h"
#include "plot/tw-caption.h"
#include "plot/tw-timeline-plot.h"
#include "report/tw-report.h"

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
  tw_cli_warn_all(spectrogram->origin.warnings);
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
  if (!tw_settings_check(settings, info, error))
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
  static const char *const extensions[] = {".png", ".svg", ".pdf", ".npy", NULL};
  static const TwCliPictureHelp help = {
      .summary = N_("Save the spectrogram of a recording as a picture or an array."),
      .output = N_("The .png, .svg, .pdf or .npy file to write"),
      .width = N_("The most columns (1200)"),
      .height = N_("The most rows a channel (512)"),
      .size_placeholder = N_("COUNT"),
  };
  TwCliPictureArguments given;
  if (!tw_cli_parse_picture(argv, &help, &given, error))
    return FALSE;
  if (!given.output)
    return tw_fail(error, TW_ERROR_USAGE, _("Name the file to write with -o."));

  g_autoptr(TwSource) source =
      tw_cli_open(given.path, &given.settings, given.output, extensions, error);
  if (!source)
    return FALSE;
  g_autoptr(GBytes) content =
      tw_output_has_extension(given.output, ".npy")
          ? make_array(source, given.settings, given.width, given.height, error)
          : make_picture(source, &given.settings, given.width, given.height, given.output, error);
  return content && tw_cli_emit(given.output, content, given.path, error);
}
