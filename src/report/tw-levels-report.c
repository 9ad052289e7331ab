#include "base/tw-buffer.h"
#include "report/tw-report-parts.h"

static void add_members(JsonBuilder *builder, const TwReport *report, const TwReportEntry *entry) {
  const TwLevels *levels = entry->findings->levels;
  tw_json_add_string(builder, "unit", tw_scaling_get_rms_unit(&levels->origin.settings.scaling));
  tw_report_add_band(builder, levels->band);
  tw_json_add_reading(builder, "loudness_lufs", levels->loudness_lufs);
  tw_json_add_reading(builder, "range_lu", levels->range_lu);
  tw_json_begin_array(builder, "channels");
  for (int trace = 0; trace < levels->origin.n_traces; trace++) {
    const TwTraceLevels *own = &levels->traces[trace];
    tw_report_begin_trace(builder, &levels->origin, trace);
    tw_json_add_reading(builder, "rms_db", own->rms_db);
    tw_json_add_reading(builder, "a_db", own->a_db);
    tw_json_add_reading(builder, "c_db", own->c_db);
    tw_json_add_reading(builder, "peak_dbfs", own->peak_dbfs);
    tw_json_add_reading(builder, "true_peak_dbtp", own->true_peak_dbtp);
    tw_json_add_reading(builder, "dc", own->dc);
    tw_json_add_int(builder, "clipped", own->clipped);
    tw_json_add_reading(builder, "bandwidth_hz", own->bandwidth);
    json_builder_end_object(builder);
  }
  json_builder_end_array(builder);
  tw_report_add_settings(builder, "settings", &levels->origin, TW_RESULT_LEVELS);
}

static void tabulate(TwTable *table, const TwReport *report, const TwReportEntry *entry) {
  const TwLevels *levels = entry->findings->levels;
  for (int trace = 0; trace < levels->origin.n_traces; trace++) {
    const TwTraceLevels *own = &levels->traces[trace];
    tw_report_begin_row(table, report, entry, &levels->origin, trace);
    tw_table_add_number(table, "rms_db", "%.2f", own->rms_db);
    tw_table_add_number(table, "a_db", "%.2f", own->a_db);
    tw_table_add_number(table, "c_db", "%.2f", own->c_db);
    tw_table_add_number(table, "peak_dbfs", "%.2f", own->peak_dbfs);
    tw_table_add_number(table, "true_peak_dbtp", "%.2f", own->true_peak_dbtp);
    tw_table_add_number(table, "dc", "%.6f", own->dc);
    tw_table_add_number(table, "clipped", "%.0f", (double)own->clipped);
    tw_table_add_column(table, "bandwidth_hz", 0); /* that there is none is an answer too */
    tw_table_add_number(table, "bandwidth_hz", "%.0f", own->bandwidth);
    tw_table_add_number(table, "loudness_lufs", "%.2f", levels->loudness_lufs);
    tw_table_add_number(table, "range_lu", "%.1f", levels->range_lu);
    tw_report_tabulate_band(table, levels->band);
    tw_report_tabulate_scaling(table, &levels->origin.settings.scaling);
  }
}

GBytes *tw_report_levels(const TwReport *report, GError **error) {
  if (report->format == TW_REPORT_JSON)
    return tw_report_format_json(report, add_members);
  g_autoptr(TwTable) table = tw_table_new(report->format == TW_REPORT_CSV);
  for (guint i = 0; i < report->n_entries; i++)
    tabulate(table, report, &report->entries[i]);
  TwBuffer buffer;
  tw_report_print_table(report, table, tw_buffer_begin(&buffer));
  return tw_buffer_end(&buffer, error);
}
