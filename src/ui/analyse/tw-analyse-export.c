#include "ui/analyse/tw-analyse-export.h"

#include "base/tw-output.h"
#include "document/tw-analysis-jobs.h"
#include "plot/tw-caption.h"
#include "report/tw-report.h"
#include "ui/widgets/tw-export.h"

#include <glib/gi18n.h>

/* All that a worker needs to render an export, whatever the window does meanwhile. */
typedef struct {
  TwPicture picture;
  char *caption;
  TwFindings *findings;
  TwSpectrumPlot spectrum_plot;
  TwSpectrogram *spectrogram;
  TwWaveform *waveform;
  TwTimelinePlot timeline_plot;
} Snapshot;

static void snapshot_free(gpointer data) {
  Snapshot *snapshot = data;
  g_free(snapshot->caption);
  tw_spectrum_plot_release(&snapshot->spectrum_plot);
  g_clear_pointer(&snapshot->findings, tw_findings_free);
  g_clear_pointer(&snapshot->spectrogram, tw_spectrogram_unref);
  g_free(snapshot->waveform);
  g_free(snapshot);
}

static TwPicture picture_of(gpointer canvas, TwDrawFunc draw, gpointer plot, const char *caption) {
  TwRect bounds = tw_canvas_get_bounds(canvas);
  return (TwPicture){.width = (int)bounds.width,
                     .height = (int)bounds.height,
                     .theme = tw_canvas_get_theme(canvas),
                     .draw = draw,
                     .data = plot,
                     .caption = caption};
}

static GBytes *render(const char *path, gpointer data, GError **error) {
  const Snapshot *snapshot = data;
  if (tw_picture_can_render(path))
    return tw_picture_render(&snapshot->picture, path, error);
  TwReportEntry entry = {.file = snapshot->findings->spectrum->origin.name,
                         .findings = snapshot->findings};
  return tw_report_spectrum(
      &(TwReport){.format = tw_report_format_of(path), .entries = &entry, .n_entries = 1}, error);
}

/* As `twiddle-cli peaks` gives them, with the distortion over the same band. */
static GBytes *render_peaks(const char *path, gpointer data, GError **error) {
  const TwAnalysisRequest *request = data;
  TwReportEntry entry = {.file = request->known->spectrum->origin.name, .findings = request->known};
  TwReport report = {.format = tw_report_format_of(path),
                     .entries = &entry,
                     .n_entries = 1,
                     .n_peaks = TW_LISTED_PEAKS,
                     .scaling = &request->query.settings.scaling};
  return tw_findings_complete(entry.findings, &request->query,
                              TW_RESULT_PEAKS | TW_RESULT_DISTORTION, &(TwMonitor){0}, error)
             ? tw_report_peaks(&report, error)
             : NULL;
}

char *tw_export_suggest_name(const TwOrigin *origin, const char *kind) {
  const char *dot = origin->path ? strrchr(origin->name, '.') : NULL;
  g_autofree char *stem =
      dot ? g_strndup(origin->name, dot - origin->name) : g_strdup(origin->name);
  return g_strdup_printf("%s-%s", stem, kind);
}

void tw_export_spectrum(TwSpectrumView *view, const TwFindings *findings) {
  static const char *const extensions[] = {".csv", ".json", ".png", ".svg", ".pdf", NULL};
  Snapshot *snapshot = g_new0(Snapshot, 1);
  snapshot->findings = tw_findings_copy(findings);
  snapshot->spectrum_plot = tw_spectrum_view_get_plot(view);
  tw_spectrum_plot_hold(&snapshot->spectrum_plot);
  snapshot->caption = tw_spectrum_plot_dup_caption(&snapshot->spectrum_plot);
  snapshot->picture =
      picture_of(view, tw_spectrum_plot_draw, &snapshot->spectrum_plot, snapshot->caption);
  /* Translators: these three end a suggested file name, as in "trumpet-spectrum.csv". */
  g_autofree char *name = tw_export_suggest_name(&findings->curve->spectrum->origin, _("spectrum"));
  tw_export(GTK_WIDGET(view), &(TwExport){.name = name,
                                          .extensions = extensions,
                                          .render = render,
                                          .data = snapshot,
                                          .free_data = snapshot_free});
}

void tw_export_peaks(GtkWidget *widget, TwSource *source, const TwFindings *findings,
                     const TwSettings *settings) {
  TwAnalysisRequest request = {
      .query = {.source = source,
                .settings = *settings,
                .n_peaks = TW_LISTED_PEAKS,
                .is_full_band = TRUE},
      .known = &(TwFindings){.spectrum = findings->spectrum, .curve = findings->curve}};
  g_autofree char *name = tw_export_suggest_name(&findings->spectrum->origin, _("peaks"));
  tw_export(widget, &(TwExport){.name = name,
                                .extensions = (const char *[]){".json", ".csv", NULL},
                                .render = render_peaks,
                                .data = tw_analysis_request_copy(&request),
                                .free_data = tw_analysis_request_free});
}

void tw_export_timeline(TwTimelineView *view) {
  Snapshot *snapshot = g_new0(Snapshot, 1);
  TwTimelinePlot *plot = &snapshot->timeline_plot;
  *plot = tw_timeline_view_get_plot(view);
  snapshot->spectrogram = tw_spectrogram_ref((TwSpectrogram *)plot->spectrogram);
  plot->waveform = snapshot->waveform = plot->waveform ? tw_waveform_copy(plot->waveform) : NULL;
  snapshot->caption = tw_caption_describe(&plot->spectrogram->origin, FALSE);
  snapshot->picture = picture_of(view, tw_timeline_plot_draw, plot, snapshot->caption);
  g_autofree char *name = tw_export_suggest_name(&plot->spectrogram->origin, _("spectrogram"));
  tw_export(GTK_WIDGET(view), &(TwExport){.name = name,
                                          .extensions = tw_picture_extensions,
                                          .render = render,
                                          .data = snapshot,
                                          .free_data = snapshot_free});
}
