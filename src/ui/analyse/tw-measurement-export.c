#include "ui/analyse/tw-measurement-export.h"

#include "analysis/tw-impulse-response.h"
#include "base/tw-output.h"
#include "document/tw-command-line.h"
#include "document/tw-open-options.h"
#include "plot/tw-bands-plot.h"
#include "plot/tw-response-plot.h"
#include "report/tw-report.h"
#include "ui/analyse/tw-analyse-export.h"
#include "ui/widgets/tw-export.h"
#include "ui/widgets/tw-figure-dialog.h"

#include <glib/gi18n.h>

typedef struct {
  TwResults which;
  const char *command; /* also ends the suggested file name */
  GBytes *(*report)(const TwReport *report, GError **error);
  const char *extensions[7];
} Kind;

/* Translators: these end a suggested file name, as in "trumpet-levels.csv". */
static const Kind kinds[] = {
    {TW_RESULT_CURVE, N_("spectrum"), tw_report_spectrum, {".csv", ".json"}},
    {TW_RESULT_LEVELS, N_("levels"), tw_report_levels, {".csv", ".json"}},
    {TW_RESULT_DISTORTION, N_("distortion"), tw_report_distortion, {".csv", ".json"}},
    {TW_RESULT_BANDS, N_("bands"), tw_report_bands, {".csv", ".json", ".png", ".svg", ".pdf"}},
    {TW_RESULT_RESPONSE,
     N_("response"),
     tw_report_response,
     {".csv", ".json", ".wav", ".png", ".svg", ".pdf"}},
};

/* All that a worker needs, whatever the window does meanwhile. */
typedef struct {
  const Kind *kind;
  TwSettings settings;
  TwReportEntry entries[TW_MAX_LAYERS];
  TwBandsLayer layers[TW_MAX_LAYERS];
  int count;
  gboolean is_matched, is_partly_matched, has_differences;
} Snapshot;

static const TwOrigin *get_origin(const TwFindings *findings) {
  if (findings->spectrum)
    return &findings->spectrum->origin;
  if (findings->levels)
    return &findings->levels->origin;
  if (findings->bands)
    return &findings->bands->origin;
  return findings->distortion ? &findings->distortion->origin : &findings->response->origin;
}

static Snapshot *take_snapshot(TwAnalyser *analyser, TwResults which) {
  TwDocument *document = tw_analyser_get_document(analyser);
  Snapshot *snapshot = g_new(Snapshot, 1);
  *snapshot = (Snapshot){.kind = kinds, .settings = *tw_document_get_settings(document)};
  while (snapshot->kind->which != which)
    snapshot->kind++;
  gboolean has_gains = which == TW_RESULT_CURVE || which == TW_RESULT_BANDS;
  TwLayerResult layers[TW_MAX_LAYERS];
  int n_layers = tw_analyser_list_layers(analyser, which, layers), n_matched = 0;
  for (const TwLayerResult *layer = layers; layer < layers + n_layers; layer++) {
    if (layer->is_hidden && layer->index > 0)
      continue;
    TwFindings *findings = tw_findings_copy(layer->findings);
    const TwOrigin *origin = get_origin(findings);
    double gain_db = has_gains ? layer->gain_db : 0;
    n_matched += has_gains && tw_document_get_layer(document, layer->index)->is_matched;
    snapshot->layers[snapshot->count] =
        (TwBandsLayer){.bands = findings->bands, .gain_db = gain_db, .is_hidden = layer->is_hidden};
    snapshot->entries[snapshot->count++] = (TwReportEntry){
        .file = origin->path ? g_filename_display_name(origin->path) : g_strdup(origin->name),
        .findings = findings,
        .gain_db = gain_db};
  }
  g_assert(snapshot->entries->findings); /* the actions are off until there is a result */
  if (which == TW_RESULT_CURVE) {        /* it may be of the one frame at the playhead */
    TwView view = snapshot->settings.view;
    snapshot->settings = tw_curve_get_origin(snapshot->entries->findings->curve).settings;
    snapshot->settings.view = view;
  }
  snapshot->has_differences =
      which == TW_RESULT_CURVE && snapshot->count > 1 && tw_document_get_shows_difference(document);
  snapshot->is_matched = n_matched > 0;
  snapshot->is_partly_matched = n_matched > 0 && n_matched < snapshot->count - 1;
  return snapshot;
}

static void snapshot_free(gpointer data) {
  Snapshot *snapshot = data;
  for (int i = 0; i < snapshot->count; i++) {
    tw_findings_free(snapshot->entries[i].findings);
    g_free(snapshot->entries[i].file);
  }
  g_free(snapshot);
}

static GBytes *render_figure(const TwFigure *figure, const char *path, gboolean is_preview,
                             gpointer data, GError **error) {
  Snapshot *snapshot = data;
  TwView view = snapshot->settings.view;
  if (snapshot->kind->which == TW_RESULT_BANDS) {
    TwBandsPlot plot = {.layers = snapshot->layers, .n_layers = snapshot->count, .view = view};
    g_autofree char *caption = tw_bands_plot_dup_caption(&plot);
    return tw_figure_render(figure, tw_bands_plot_draw, &plot, caption, path, error);
  }
  TwResponsePlot plot = {.response = snapshot->entries->findings->response, .view = view};
  g_autofree char *caption = tw_response_plot_dup_caption(&plot);
  return tw_figure_render(figure, tw_response_plot_draw, &plot, caption, path, error);
}

static GBytes *render(const char *path, gpointer data, GError **error) {
  const Snapshot *snapshot = data;
  if (tw_picture_can_render(path))
    return render_figure(&tw_default_figure, path, FALSE, data, error);
  if (tw_output_has_extension(path, ".wav")) {
    const TwResponse *response = snapshot->entries->findings->response;
    size_t count = 0;
    g_autofree float *samples = tw_impulse_response_compute(response, &count, NULL, error);
    return samples ? tw_report_wav(samples, count, response->origin.sample_rate, error) : NULL;
  }
  TwReport report = {.format = tw_report_format_of(path),
                     .entries = snapshot->entries,
                     .n_entries = snapshot->count,
                     .is_list = snapshot->count > 1,
                     .has_differences = snapshot->has_differences};
  return snapshot->kind->report(&report, error);
}

static char *suggest_name(const Snapshot *snapshot) {
  return tw_export_suggest_name(get_origin(snapshot->entries->findings),
                                _(snapshot->kind->command));
}

static gboolean append_path(GString *line, const char *flag, const char *path) {
  g_autofree char *word = path ? tw_command_line_quote_path(path) : NULL;
  if (word)
    g_string_append_printf(line, " %s%s", flag, word);
  return word != NULL;
}

/* A command opens all its files with the same options. */
static gboolean are_opened_alike(const TwOrigin *a, const TwOrigin *b) {
  g_autofree char *first = tw_open_options_format(&a->open_options);
  g_autofree char *second = tw_open_options_format(&b->open_options);
  return g_str_equal(first, second);
}

static char *format_command(const Snapshot *snapshot, TwResults results) {
  const TwOrigin *origin = get_origin(snapshot->entries->findings);
  if (!origin->path || snapshot->is_partly_matched) /* twiddle-cli matches all or none */
    return NULL;
  g_autofree char *start =
      tw_command_line_format(snapshot->kind->command, origin, &snapshot->settings, results);
  GString *line = g_string_new(start);
  gboolean is_complete = !(results & TW_RESULT_PICTURE && snapshot->layers[0].is_hidden);
  for (int i = 1; i < snapshot->count; i++) {
    const TwOrigin *other = get_origin(snapshot->entries[i].findings);
    is_complete &= append_path(line, "", other->path) && are_opened_alike(origin, other);
  }
  const TwResponse *response = snapshot->entries->findings->response;
  if (response && response->reference_path && !g_str_equal(response->reference_path, origin->path))
    append_path(line, "--reference=", response->reference_path);
  if (snapshot->is_matched)
    g_string_append(line, " --match=loudness");
  if (snapshot->has_differences)
    g_string_append(line, " --difference");
  return g_string_free(line, !is_complete);
}

void tw_export_measurement(GtkWidget *widget, TwAnalyser *analyser, TwResults which) {
  Snapshot *snapshot = take_snapshot(analyser, which);
  g_autofree char *name = suggest_name(snapshot);
  tw_export(widget, &(TwExport){.name = name,
                                .extensions = snapshot->kind->extensions,
                                .render = render,
                                .data = snapshot,
                                .free_data = snapshot_free});
}

void tw_offer_measurement_figure(GtkWidget *plot, TwAnalyser *analyser, TwResults which,
                                 TwFigureFunc use) {
  Snapshot *snapshot = take_snapshot(analyser, which);
  g_autofree char *name = suggest_name(snapshot);
  /* The command would warn of the parts of the view that its plot has no use for. */
  TwView *view = &snapshot->settings.view;
  if (which == TW_RESULT_BANDS) {
    view->spacing = tw_default_settings.view.spacing;
  } else {
    view->min_level = tw_default_settings.view.min_level;
    view->max_level = tw_default_settings.view.max_level;
  }
  g_autofree char *command = format_command(snapshot, which | TW_RESULT_PICTURE);
  use(plot, &(TwFigureSubject){.name = name,
                               .command = command,
                               .width = gtk_widget_get_width(plot),
                               .height = gtk_widget_get_height(plot),
                               .render = render_figure,
                               .data = snapshot,
                               .free_data = snapshot_free});
}

char *tw_export_measurement_command(TwAnalyser *analyser, TwResults which) {
  Snapshot *snapshot = take_snapshot(analyser, which & ~TW_RESULT_PICTURE);
  char *command =
      format_command(snapshot, which | (which & TW_RESULT_CURVE ? TW_RESULT_SPECTRUM : 0));
  snapshot_free(snapshot);
  return command;
}
