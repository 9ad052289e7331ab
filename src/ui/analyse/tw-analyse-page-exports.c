#include "document/tw-command-line.h"
#include "document/tw-visible-peaks.h"
#include "ui/analyse/tw-analyse-export.h"
#include "ui/analyse/tw-analyse-figure.h"
#include "ui/analyse/tw-analyse-page-private.h"
#include "ui/analyse/tw-measurement-export.h"
#include "ui/widgets/tw-messages.h"

#include <glib/gi18n.h>

static gboolean has_overlays(TwAnalysePage *self) {
  return tw_document_count_layers(self->document) > 1;
}

/* A draft must never be saved or pinned as if it were the result. */
static gboolean check_exact(TwAnalysePage *self, const TwOrigin *origin) {
  /* An overlaid curve stays on show while its successor is computed. */
  gboolean is_exact =
      !origin->is_draft &&
      (!has_overlays(self) || tw_analyser_get_state(self->analyser) == TW_ANALYSER_DONE);
  if (!is_exact)
    tw_show_message(GTK_WIDGET(self),
                    _("This is only a draft so far. Let the analysis finish first."));
  return is_exact;
}

const TwFindings *tw_analyse_page_get_exact_findings(TwAnalysePage *self) {
  const TwFindings *findings = tw_analyser_get_findings(self->analyser);
  return findings && check_exact(self, &findings->curve->spectrum->origin) ? findings : NULL;
}

static void export_spectrum(GSimpleAction *action, GVariant *parameter, gpointer data) {
  TwAnalysePage *self = data;
  TwResults shown = tw_frequency_pane_get_shown(self->frequency_pane);
  if (shown == TW_RESULT_CURVE && !tw_analyse_page_get_exact_findings(self))
    return;
  if (shown != TW_RESULT_CURVE || has_overlays(self))
    tw_export_measurement(data, self->analyser, shown);
  else
    tw_export_spectrum(self->spectrum, tw_analyser_get_findings(self->analyser));
}

/* With the settings that give the table's peaks, which are those of the frequencies in view. */
static TwOrigin get_peaks_origin(TwAnalysePage *self) {
  const TwSettings *settings = tw_document_get_settings(self->document);
  TwOrigin origin = tw_curve_get_origin(tw_analyser_get_findings(self->analyser)->curve);
  gboolean is_zoomed = settings->view.min_frequency > 0 || settings->view.max_frequency > 0;
  origin.settings.scaling.weighting = TW_WEIGHTING_Z;
  origin.settings.band =
      is_zoomed ? tw_visible_peaks_get_band(settings, origin.sample_rate) : settings->band;
  return origin;
}

static void export_peaks(GSimpleAction *action, GVariant *parameter, gpointer data) {
  TwAnalysePage *self = data;
  const TwFindings *findings = tw_analyse_page_get_exact_findings(self);
  if (!findings)
    return;
  TwOrigin origin = get_peaks_origin(self);
  tw_export_peaks(data, tw_document_get_source(self->document), findings, &origin.settings);
}

static void export_table(GSimpleAction *action, GVariant *parameter, gpointer data) {
  TwAnalysePage *self = data;
  TwResults shown = tw_readings_get_shown(self->readings);
  if (shown == TW_RESULT_PEAKS)
    export_peaks(action, parameter, self);
  else
    tw_export_measurement(data, self->analyser, shown);
}

static void export_spectrogram(GSimpleAction *action, GVariant *parameter, gpointer data) {
  TwAnalysePage *self = data;
  if (check_exact(self, &tw_analyser_get_spectrogram(self->analyser)->origin))
    tw_export_timeline(self->timeline);
}

static TwFigureFunc get_figure_func(GSimpleAction *action) {
  return g_str_has_prefix(g_action_get_name(G_ACTION(action)), "copy") ? tw_figure_copy
                                                                       : tw_figure_dialog_show;
}

static void offer_figure(GSimpleAction *action, GVariant *parameter, gpointer data) {
  TwAnalysePage *self = data;
  TwResults shown = tw_frequency_pane_get_shown(self->frequency_pane);
  if (shown != TW_RESULT_CURVE)
    tw_offer_measurement_figure(GTK_WIDGET(tw_frequency_pane_get_plot(self->frequency_pane)),
                                self->analyser, shown, get_figure_func(action));
  else if (tw_analyse_page_get_exact_findings(self))
    tw_offer_spectrum_figure(self->spectrum, self->analyser, get_figure_func(action));
}

static void offer_spectrogram_figure(GSimpleAction *action, GVariant *parameter, gpointer data) {
  TwAnalysePage *self = data;
  if (check_exact(self, &tw_analyser_get_spectrogram(self->analyser)->origin))
    tw_offer_timeline_figure(self->timeline, self->document, get_figure_func(action));
}

static void copy_text(TwAnalysePage *self, char *command) {
  if (!command) {
    tw_show_message(
        GTK_WIDGET(self),
        _("No command gives this: twiddle-cli reads only files, and matches all of them or none."));
    return;
  }
  gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(self)), command);
  tw_show_message(GTK_WIDGET(self), _("The command is on the clipboard."));
  g_free(command);
}

static void copy_spectrum_command(GSimpleAction *action, GVariant *parameter, gpointer data) {
  TwAnalysePage *self = data;
  TwResults shown = tw_frequency_pane_get_shown(self->frequency_pane);
  copy_text(self, tw_export_measurement_command(self->analyser, shown));
}

static void copy_table_command(GSimpleAction *action, GVariant *parameter, gpointer data) {
  TwAnalysePage *self = data;
  TwResults shown = tw_readings_get_shown(self->readings);
  if (shown != TW_RESULT_PEAKS) {
    copy_text(self, tw_export_measurement_command(self->analyser, shown));
    return;
  }
  TwOrigin origin = get_peaks_origin(self);
  copy_text(self, origin.path ? tw_command_line_format("peaks", &origin, &origin.settings,
                                                       TW_RESULT_SPECTRUM | TW_RESULT_PEAKS |
                                                           TW_RESULT_LEVELS)
                              : NULL);
}

static void copy_spectrogram_command(GSimpleAction *action, GVariant *parameter, gpointer data) {
  TwAnalysePage *self = data;
  g_autofree char *command = tw_timeline_figure_dup_command(self->timeline, self->document);
  copy_text(self, command ? g_strconcat(command, " -o spectrogram.png", NULL) : NULL);
}

void tw_analyse_page_add_export_actions(TwAnalysePage *self) {
  static const GActionEntry actions[] = {
      {.name = "export", .activate = export_spectrum},
      {.name = "export-peaks", .activate = export_peaks},
      {.name = "export-spectrogram", .activate = export_spectrogram},
      {.name = "export-figure", .activate = offer_figure},
      {.name = "copy-figure", .activate = offer_figure},
      {.name = "export-spectrogram-figure", .activate = offer_spectrogram_figure},
      {.name = "copy-spectrogram-figure", .activate = offer_spectrogram_figure},
      {.name = "copy-command", .activate = copy_spectrum_command},
      {.name = "copy-spectrogram-command", .activate = copy_spectrogram_command},
      {.name = "export-table", .activate = export_table},
      {.name = "copy-table-command", .activate = copy_table_command},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(self->actions), actions, G_N_ELEMENTS(actions),
                                  self);
}
