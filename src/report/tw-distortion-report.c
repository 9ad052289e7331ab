#include "base/tw-buffer.h"
#include "report/tw-report-parts.h"

#include <math.h>

static void add_trace(JsonBuilder *builder, const TwToneReading *reading) {
  tw_json_add_string(builder, "kind", tw_tone_kind_names[reading->kind].name);
  tw_json_add_string(builder, "reason", reading->reason);
  tw_json_add_reading(builder, "frequency_hz", reading->frequency);
  tw_json_add_reading(builder, "level_db", reading->level_db);
  tw_json_add_reading(builder, "thd_db", reading->thd_db);
  tw_json_add_reading(builder, "thd_below_db", reading->thd_below_db);
  tw_json_add_reading(builder, "thd_n_db", reading->thd_n_db);
  tw_json_add_reading(builder, "snr_db", reading->snr_db);
  tw_json_add_reading(builder, "sfdr_db", reading->sfdr_db);
  tw_json_add_reading(builder, "sfdr_above_db", reading->sfdr_above_db);
  tw_json_add_reading(builder, "enob", reading->enob);
  tw_json_add_reading(builder, "noise_db", reading->noise_db);
  tw_json_add_reading(builder, "noise_a_db", reading->noise_a_db);
  tw_json_add_reading(builder, "second_frequency_hz", reading->second_frequency);
  tw_json_add_string(builder, "imd_method",
                     reading->kind == TW_TONE_PAIR ? tw_imd_method_names[reading->imd_method].name
                                                   : NULL);
  tw_json_add_reading(builder, "imd_db", reading->imd_db);
  tw_json_add_reading(builder, "imd_below_db", reading->imd_below_db);
  tw_json_begin_array(builder, "harmonics");
  for (guint i = 0; i < reading->harmonics->len; i++) {
    const TwHarmonic *harmonic = &g_array_index(reading->harmonics, TwHarmonic, i);
    tw_json_add_int(json_builder_begin_object(builder), "order", harmonic->order);
    tw_json_add_double(builder, "frequency_hz", harmonic->frequency);
    tw_json_add_double(builder, "level_dbc", harmonic->level_dbc);
    json_builder_end_object(builder);
  }
  json_builder_end_array(builder);
}

static void add_members(JsonBuilder *builder, const TwReport *report, const TwReportEntry *entry) {
  const TwDistortion *distortion = entry->findings->distortion;
  const TwScaling *scaling = &distortion->origin.settings.scaling;
  tw_report_add_band(builder, distortion->band);
  tw_json_add_string(builder, "weighting", tw_weighting_names[scaling->weighting].name);
  tw_json_add_string(builder, "unit", tw_scaling_get_rms_unit(scaling));
  tw_json_begin_array(builder, "channels");
  for (int trace = 0; trace < distortion->origin.n_traces; trace++) {
    tw_report_begin_trace(builder, &distortion->origin, trace);
    add_trace(builder, &distortion->traces[trace]);
    json_builder_end_object(builder);
  }
  json_builder_end_array(builder);
  tw_report_add_settings(builder, "settings", &distortion->origin, TW_RESULT_DISTORTION);
}

/* In dB and in percent. As text a floor stands in the figure's place; in CSV it has its own column.
 */
static void tabulate_ratio(TwTable *table, gboolean is_csv, const char *name, double db,
                           const double *floor_db) {
  g_autofree char *decibels = g_strconcat(name, "_db", NULL);
  g_autofree char *below = g_strconcat(name, "_below_db", NULL);
  g_autofree char *percent = g_strconcat(name, "_percent", NULL);
  gboolean shows_floor = !is_csv && isnan(db) && floor_db;
  double value = shows_floor ? *floor_db : db;
  tw_table_add_number(table, decibels, shows_floor ? "below %.1f" : "%.2f", value);
  if (is_csv && floor_db)
    tw_table_add_number(table, below, "%.1f", *floor_db);
  tw_table_add_number(table, percent,
                      is_csv        ? "%.3g"
                      : shows_floor ? "below %.2g%"
                                    : "%.3g%",
                      100 * exp10(value / 20));
}

static void tabulate_trace(TwTable *table, gboolean is_csv, const TwToneReading *reading) {
  tw_table_add_text(table, "kind", tw_tone_kind_names[reading->kind].name);
  tw_table_add_number(table, "frequency_hz", "%.3f", reading->frequency);
  tw_table_add_number(table, "second_frequency_hz", "%.3f", reading->second_frequency);
  tw_table_add_number(table, "level_db", "%.2f", reading->level_db);
  tabulate_ratio(table, is_csv, "thd", reading->thd_db, &reading->thd_below_db);
  tabulate_ratio(table, is_csv, "thd_n", reading->thd_n_db, NULL);
  tw_table_add_number(table, "snr_db", "%.2f", reading->snr_db);
  if (is_csv || !isnan(reading->sfdr_db))
    tw_table_add_number(table, "sfdr_db", "%.2f", reading->sfdr_db);
  else
    tw_table_add_number(table, "sfdr_db", "above %.1f", reading->sfdr_above_db);
  if (is_csv)
    tw_table_add_number(table, "sfdr_above_db", "%.1f", reading->sfdr_above_db);
  tw_table_add_number(table, "enob", "%.2f", reading->enob);
  tw_table_add_number(table, "noise_db", "%.2f", reading->noise_db);
  tw_table_add_number(table, "noise_a_db", "%.2f", reading->noise_a_db);
  tabulate_ratio(table, is_csv, "imd", reading->imd_db, &reading->imd_below_db);
  tw_table_add_text(table, "imd_method",
                    reading->kind == TW_TONE_PAIR ? tw_imd_method_names[reading->imd_method].name
                                                  : NULL);
}

static void tabulate(TwTable *table, const TwReport *report, const TwReportEntry *entry) {
  const TwDistortion *distortion = entry->findings->distortion;
  const TwScaling *scaling = &distortion->origin.settings.scaling;
  for (int trace = 0; trace < distortion->origin.n_traces; trace++) {
    tw_report_begin_row(table, report, entry, &distortion->origin, trace);
    tabulate_trace(table, report->format == TW_REPORT_CSV, &distortion->traces[trace]);
    tw_report_tabulate_band(table, distortion->band);
    tw_table_add_text(table, "weighting", tw_weighting_names[scaling->weighting].name);
    tw_report_tabulate_scaling(table, scaling);
    if (report->format == TW_REPORT_CSV || report->is_list)
      tw_table_add_text(table, "reason", distortion->traces[trace].reason);
  }
}

/* Under the table of one file: the reasons, and the harmonics. */
static void print_details(const TwReport *report, FILE *out) {
  const TwDistortion *distortion = report->entries->findings->distortion;
  g_autoptr(TwTable) table = tw_table_new(FALSE);
  const char *gap = "\n";
  for (int trace = 0; trace < distortion->origin.n_traces; trace++) {
    const TwToneReading *reading = &distortion->traces[trace];
    g_autofree char *channel =
        tw_channel_dup_name(tw_settings_get_trace_channel(&distortion->origin.settings, trace));
    if (reading->reason) {
      fprintf(out, "%s%s: %s\n", gap, channel, reading->reason);
      gap = "";
    }
    for (guint i = 0; i < reading->harmonics->len; i++) {
      const TwHarmonic *harmonic = &g_array_index(reading->harmonics, TwHarmonic, i);
      tw_report_begin_row(table, report, report->entries, &distortion->origin, trace);
      tw_table_add_number(table, "order", "%.0f", harmonic->order);
      tw_table_add_number(table, "frequency_hz", "%.3f", harmonic->frequency);
      tw_table_add_number(table, "level_dbc", "%.2f", harmonic->level_dbc);
      tw_table_add_number(table, "percent", "%.3g%", 100 * exp10(harmonic->level_dbc / 20));
    }
  }
  if (tw_table_count_rows(table) > 0) {
    fputc('\n', out);
    tw_table_print(table, out);
  }
}

GBytes *tw_report_distortion(const TwReport *report, GError **error) {
  if (report->format == TW_REPORT_JSON)
    return tw_report_format_json(report, add_members);
  g_autoptr(TwTable) table = tw_table_new(report->format == TW_REPORT_CSV);
  for (guint i = 0; i < report->n_entries; i++)
    tabulate(table, report, &report->entries[i]);
  TwBuffer buffer;
  FILE *out = tw_buffer_begin(&buffer);
  tw_report_print_table(report, table, out);
  if (report->format == TW_REPORT_TEXT && !report->is_list)
    print_details(report, out);
  return tw_buffer_end(&buffer, error);
}
