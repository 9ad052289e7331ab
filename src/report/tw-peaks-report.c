#include "analysis/tw-note.h"
#include "base/tw-buffer.h"
#include "report/tw-report-parts.h"

#include <math.h>

/* Scripts may cut the text by position. */
enum {
  NOTE_WIDTH = 5,
  RATIO_WIDTH = 8
};

static const TwScaling *get_scaling(const TwReport *report) {
  return report->scaling ? report->scaling : &tw_plain_dbfs;
}

static void add_distortion(JsonBuilder *builder, const TwDistortion *distortion) {
  for (int trace = 0; trace < distortion->origin.n_traces; trace++) {
    const TwToneReading *reading = &distortion->traces[trace];
    if (!reading->strongest.exists)
      continue;
    tw_report_begin_trace(builder, &distortion->origin, trace);
    tw_json_add_double(builder, "frequency_hz", reading->strongest.frequency);
    tw_json_add_double(builder, "thd_db", reading->strongest.thd_db);
    tw_json_add_double(builder, "thd_n_db", reading->strongest.thd_n_db);
    tw_json_add_double(builder, "snr_db", reading->strongest.snr_db);
    tw_json_add_string(builder, "kind", tw_tone_kind_names[reading->kind].name);
    tw_json_add_string(builder, "reason", reading->reason);
    tw_json_add_reading(builder, "thd_below_db", reading->thd_below_db);
    tw_report_add_band(builder, distortion->band);
    json_builder_end_object(builder);
  }
}

static void add_members(JsonBuilder *builder, const TwReport *report, const TwReportEntry *entry) {
  const TwFindings *findings = entry->findings;
  TwOrigin origin = findings->spectrum->origin;
  tw_json_begin_array(builder, "peaks");
  for (guint i = 0; i < MIN(report->n_peaks, findings->peaks->len); i++) {
    const TwPeak *peak = &g_array_index(findings->peaks, TwPeak, i);
    TwNote note = tw_note_find(peak->frequency);
    tw_report_begin_trace(builder, &origin, peak->trace);
    tw_json_add_double(builder, "frequency_hz", peak->frequency);
    tw_json_add_double(builder, "level_dbfs", peak->level);
    tw_json_add_string(builder, "note", note.name);
    tw_json_add_double(builder, "cents", note.cents);
    tw_json_add_double(builder, "level_db", tw_peak_get_level(peak, get_scaling(report)));
    json_builder_end_object(builder);
  }
  json_builder_end_array(builder);
  tw_json_begin_array(builder, "distortion");
  if (findings->distortion)
    add_distortion(builder, findings->distortion);
  json_builder_end_array(builder);
  tw_json_add_string(builder, "unit", tw_scaling_get_rms_unit(get_scaling(report)));
  if (report->scaling)
    origin.settings.scaling = tw_scaling_with_weighting(*report->scaling, TW_WEIGHTING_Z);
  tw_report_add_settings(builder, "settings", &origin,
                         TW_RESULT_SPECTRUM | TW_RESULT_CURVE | TW_RESULT_PEAKS);
}

static void tabulate_peaks(TwTable *table, const TwReport *report, const TwReportEntry *entry) {
  const TwScaling *scaling = get_scaling(report);
  for (guint i = 0; i < MIN(report->n_peaks, entry->findings->peaks->len); i++) {
    const TwPeak *peak = &g_array_index(entry->findings->peaks, TwPeak, i);
    TwNote note = tw_note_find(peak->frequency);
    tw_report_begin_row(table, report, entry, &entry->findings->spectrum->origin, peak->trace);
    tw_table_add_number(table, "frequency_hz", "%.3f", peak->frequency);
    tw_table_add_number(table, "level_dbfs", "%.3f", peak->level);
    tw_table_add_text(table, "note", note.name);
    tw_table_add_number(table, "cents", report->format == TW_REPORT_CSV ? "%.1f" : "%+.1f",
                        note.cents);
    if (scaling->is_calibrated || scaling->microphone) {
      tw_table_add_number(table, "level_db", "%.3f", tw_peak_get_level(peak, scaling));
      tw_report_tabulate_scaling(table, scaling);
    }
  }
}

static void tabulate_tones(TwTable *table, const TwReport *report, const TwReportEntry *entry) {
  const TwDistortion *distortion = entry->findings->distortion;
  for (int trace = 0; distortion && trace < distortion->origin.n_traces; trace++) {
    const TwToneReading *reading = &distortion->traces[trace];
    if (reading->kind != TW_TONE_SINGLE)
      continue;
    tw_report_begin_row(table, report, entry, &distortion->origin, trace);
    tw_table_add_number(table, "frequency_hz", "%.3f", reading->frequency);
    if (isnan(reading->thd_db))
      tw_table_add_number(table, "thd_db", "<%.1f", reading->thd_below_db);
    else
      tw_table_add_number(table, "thd_db", "%.2f", reading->thd_db);
    tw_table_add_number(table, "thd_n_db", "%.2f", reading->thd_n_db);
    tw_table_add_number(table, "snr_db", "%.2f", reading->snr_db);
    tw_report_tabulate_band(table, distortion->band);
  }
}

static TwTable *new_table(const TwReport *report) {
  TwTable *table = tw_table_new(report->format == TW_REPORT_CSV);
  if (report->is_list)
    tw_table_add_column(table, "file", 0);
  tw_table_add_column(table, "channel", 0);
  tw_table_add_column(table, "frequency_hz", 0);
  return table;
}

GBytes *tw_report_peaks(const TwReport *report, GError **error) {
  if (report->format == TW_REPORT_JSON)
    return tw_report_format_json(report, add_members);
  g_autoptr(TwTable) peaks = new_table(report);
  g_autoptr(TwTable) tones = new_table(report);
  tw_table_add_column(peaks, "level_dbfs", 0);
  tw_table_add_column(peaks, "note", NOTE_WIDTH);
  tw_table_add_column(peaks, "cents", 0);
  for (const char **name = (const char *[]){"thd_db", "thd_n_db", "snr_db", NULL}; *name; name++)
    tw_table_add_column(tones, *name, RATIO_WIDTH);
  for (guint i = 0; i < report->n_entries; i++) {
    tabulate_peaks(peaks, report, &report->entries[i]);
    tabulate_tones(tones, report, &report->entries[i]);
  }
  TwBuffer buffer;
  FILE *out = tw_buffer_begin(&buffer);
  tw_table_print(peaks, out);
  if (report->format == TW_REPORT_TEXT && tw_table_count_rows(tones) > 0) {
    fputc('\n', out);
    tw_table_print(tones, out);
  }
  return tw_buffer_end(&buffer, error);
}
