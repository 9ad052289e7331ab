#include "ui/analyse/tw-peak-table.h"

#include "plot/tw-caption.h"
#include "plot/tw-text.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
  N_COLUMNS = 4,
  MOST_DISTORTION_ROWS = 8,
  SPACING = 16,
  GAP = 40
};

/* Labels are made once and only retitled, because the table changes with every frame of playback.
 * Row 0 is the heading. */
static void set_row(GtkGrid *grid, int row, const char *const cells[N_COLUMNS]) {
  for (int column = 0; column < N_COLUMNS; column++) {
    GtkWidget *label = gtk_grid_get_child_at(grid, column, row);
    if (!label) {
      label = g_object_new(GTK_TYPE_LABEL, "xalign", column ? 1.0 : 0.0, NULL);
      gtk_widget_add_css_class(label, row ? "numeric" : "dim-label");
      gtk_grid_attach(grid, label, column, row, 1, 1);
    }
    gtk_label_set_text(GTK_LABEL(label), cells[column]);
    gtk_widget_set_visible(label, TRUE);
  }
}

static void hide_rows_from(GtkGrid *grid, int row) {
  for (; gtk_grid_get_child_at(grid, 0, row); row++)
    for (int column = 0; column < N_COLUMNS; column++)
      gtk_widget_set_visible(gtk_grid_get_child_at(grid, column, row), FALSE);
}

static char *dup_channel(const TwFindings *findings, int trace) {
  return tw_channel_dup_label(
      tw_settings_get_trace_channel(&findings->curve->spectrum->origin.settings, trace));
}

static void show_peaks(TwAnalyser *analyser, GtkGrid *grid) {
  const TwFindings *findings = tw_analyser_get_findings(analyser);
  double bin_width = tw_origin_get_bin_width(&findings->curve->spectrum->origin);
  int count = (int)MIN(findings->peaks->len, TW_LISTED_PEAKS);
  for (int i = 0; i < count; i++) {
    const TwPeak *peak = &g_array_index(findings->peaks, TwPeak, i);
    g_autofree char *channel = dup_channel(findings, peak->trace);
    g_autofree char *frequency = tw_caption_frequency(peak->frequency, bin_width / 200);
    g_autofree char *level = tw_text_format("%.2f dBFS", peak->level);
    g_autofree char *note = tw_caption_note(peak->frequency);
    set_row(grid, i + 1, (const char *[]){channel, frequency, level, note});
  }
  hide_rows_from(grid, count + 1);
}

static void show_distortion(TwAnalyser *analyser, GtkGrid *grid) {
  const TwFindings *findings = tw_analyser_get_measurement(analyser, TW_RESULT_DISTORTION, NULL);
  int count = findings ? MIN(findings->distortion->origin.n_traces, MOST_DISTORTION_ROWS) : 0;
  for (int i = 0; i < count; i++) {
    const TwToneReading *reading = &findings->distortion->traces[i];
    g_autofree char *channel = tw_channel_dup_label(
        tw_settings_get_trace_channel(&findings->distortion->origin.settings, i));
    g_autofree char *thd =
        isnan(reading->thd_db) ? g_strdup("–") : tw_text_format("%.1f dB", reading->thd_db);
    g_autofree char *thd_n = tw_text_format("%.1f dB", reading->thd_n_db);
    g_autofree char *snr = tw_text_format("%.1f dB", reading->snr_db);
    set_row(grid, i + 1,
            reading->kind == TW_TONE_SINGLE
                ? (const char *[]){channel, thd, thd_n, snr}
                : (const char *[]){channel, _(tw_tone_kind_names[reading->kind].label), "", ""});
  }
  hide_rows_from(grid, count + 1);
}

static GtkWidget *new_grid(TwAnalyser *analyser, const char *name,
                           const char *const headings[N_COLUMNS], GCallback show) {
  GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "name", name, "column-spacing", SPACING, "valign",
                               GTK_ALIGN_START, "accessible-role", GTK_ACCESSIBLE_ROLE_TABLE, NULL);
  gtk_accessible_update_property(GTK_ACCESSIBLE(grid), GTK_ACCESSIBLE_PROPERTY_LABEL, headings[0],
                                 -1);
  set_row(grid, 0, headings);
  g_signal_connect_object(analyser, "spectrum-changed", show, grid, 0);
  return GTK_WIDGET(grid);
}

GtkWidget *tw_peak_table_new(TwAnalyser *analyser) {
  GtkWidget *peaks = new_grid(analyser, "peaks",
                              (const char *[]){_("Peaks"), _("Frequency"), _("Level"), _("Note")},
                              G_CALLBACK(show_peaks));
  GtkWidget *distortion =
      new_grid(analyser, "distortion", (const char *[]){_("Strongest tone"), "THD", "THD+N", "SNR"},
               G_CALLBACK(show_distortion));
  g_signal_connect_object(analyser, "measurement-changed", G_CALLBACK(show_distortion), distortion,
                          0);
  tw_analyser_set_wanted(analyser, TW_RESULT_DISTORTION);
  /* Side by side where they fit. */
  GtkWidget *box =
      g_object_new(GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE, "max-children-per-line",
                   2, "column-spacing", GAP, "valign", GTK_ALIGN_START, NULL);
  gtk_widget_add_css_class(box, "peak-table");
  gtk_flow_box_append(GTK_FLOW_BOX(box), peaks);
  gtk_flow_box_append(GTK_FLOW_BOX(box), distortion);
  return box;
}
