#include "report/tw-report-parts.h"

#include "base/tw-number.h"
#include "base/tw-output.h"
#include "document/tw-options.h"

enum {
  MOST_SIDEWAYS_ROWS = 6
};

TwReportFormat tw_report_format_of(const char *path) {
  if (path && tw_output_has_extension(path, ".json"))
    return TW_REPORT_JSON;
  return path && tw_output_has_extension(path, ".csv") ? TW_REPORT_CSV : TW_REPORT_TEXT;
}

static void add_option(JsonBuilder *builder, const TwSettings *settings, const char *name) {
  g_autofree char *text = tw_options_get(settings, name);
  if (g_str_equal(name, "unit")) {
    tw_json_add_string(builder, name, tw_scaling_get_rms_unit(&settings->scaling));
  } else if (g_regex_match_simple("^-?\\d[\\d.e+-]*$", text, G_REGEX_RAW, 0)) {
    json_builder_add_value(json_builder_set_member_name(builder, name),
                           json_from_string(text, NULL));
  } else if (*text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    tw_json_add_string(builder, name, valid);
  }
}

static JsonNode *describe(const TwOrigin *origin, TwResults results) {
  g_autoptr(JsonBuilder) builder = tw_json_begin();
  tw_json_add_string(builder, "file", origin->name);
  tw_json_add_number(builder, "sample_rate", origin->sample_rate);
  TwSettings settings = origin->settings;
  settings.is_whole = FALSE; /* so that the size is a number */
  settings.duration = (double)origin->span.count / origin->sample_rate;
  g_autofree const char **names = tw_options_list(results);
  for (const char **name = names; *name; name++)
    add_option(builder, &settings, *name);
  tw_json_add_string(builder, "device", origin->device->id);
  tw_json_add_string(builder, "device_name", origin->device->name);
  if (results & (TW_RESULT_SPECTRUM | TW_RESULT_RESPONSE))
    tw_json_add_int(builder, "frames_averaged", origin->n_frames);
  return json_builder_get_root(json_builder_end_object(builder));
}

void tw_report_add_settings(JsonBuilder *builder, const char *name, const TwOrigin *origin,
                            TwResults results) {
  json_builder_add_value(json_builder_set_member_name(builder, name), describe(origin, results));
}

/* Escaping keeps a user's text from starting a new line, or a new cell with a formula. */
void tw_report_print_comment(FILE *out, const char *prefix, const char *name, const char *text) {
  g_autofree char *escaped = g_uri_escape_string(text, " !#$&'()*+/:<=>?@[]", TRUE);
  fprintf(out, "# %s%s: %s\n", prefix, name, escaped);
}

void tw_report_print_settings(FILE *out, const char *prefix, const TwOrigin *origin,
                              TwResults results) {
  g_autoptr(JsonNode) description = describe(origin, results);
  JsonObjectIter members;
  const char *name = NULL;
  JsonNode *value = NULL;
  json_object_iter_init_ordered(&members, json_node_get_object(description));
  while (json_object_iter_next_ordered(&members, &name, &value))
    tw_report_print_comment(out, prefix, name,
                            json_node_get_value_type(value) == G_TYPE_STRING
                                ? json_node_get_string(value)
                                : TW_ASCII("%.15g", json_node_get_double(value)));
}

void tw_report_add_entry(JsonBuilder *builder, const TwReport *report, const TwReportEntry *entry) {
  g_auto(GStrv) own = tw_findings_dup_warnings(entry->findings);
  g_autoptr(GStrvBuilder) all = g_strv_builder_new();
  if (report->warnings)
    g_strv_builder_addv(all, (const char **)report->warnings);
  g_strv_builder_addv(all, (const char **)own);
  g_auto(GStrv) warnings = g_strv_builder_end(all);
  tw_json_add_strings(builder, "warnings", warnings);
  tw_json_add_string(builder, "file", entry->file);
}

void tw_report_add_channel(JsonBuilder *builder, const char *name, int channel) {
  g_autofree char *word = tw_channel_dup_name(channel);
  if (channel > 0)
    tw_json_add_int(builder, name, channel);
  else
    tw_json_add_string(builder, name, word);
}

void tw_report_begin_trace(JsonBuilder *builder, const TwOrigin *origin, int trace) {
  tw_report_add_channel(json_builder_begin_object(builder), "channel",
                        tw_settings_get_trace_channel(&origin->settings, trace));
}

void tw_report_begin_row(TwTable *table, const TwReport *report, const TwReportEntry *entry,
                         const TwOrigin *origin, int trace) {
  g_autofree char *channel =
      tw_channel_dup_name(tw_settings_get_trace_channel(&origin->settings, trace));
  tw_table_begin_row(table, report->is_list ? entry->file : NULL);
  tw_table_add_text(table, "channel", channel);
}

void tw_report_add_band(JsonBuilder *builder, TwBand band) {
  tw_json_begin_array(builder, "band_hz");
  json_builder_add_double_value(builder, band.low);
  json_builder_add_double_value(builder, band.high);
  json_builder_end_array(builder);
}

void tw_report_tabulate_band(TwTable *table, TwBand band) {
  g_autofree char *text =
      g_strconcat(TW_ASCII("%.10g", band.low), "-", TW_ASCII("%.10g", band.high), NULL);
  tw_table_add_text(table, "band_hz", text);
}

void tw_report_tabulate_scaling(TwTable *table, const TwScaling *scaling) {
  tw_table_add_text(table, "unit", tw_scaling_get_rms_unit(scaling));
  if (scaling->is_calibrated)
    tw_table_add_number(table, "calibration_db", "%.2f", scaling->calibration_db);
  if (scaling->microphone) {
    g_autofree char *name = g_filename_display_basename(scaling->microphone->path);
    tw_table_add_text(table, "microphone", name);
  }
}

GBytes *tw_report_format_json(const TwReport *report,
                              void (*add_members)(JsonBuilder *builder, const TwReport *report,
                                                  const TwReportEntry *entry)) {
  g_autoptr(JsonBuilder) builder = json_builder_new();
  if (report->is_list)
    json_builder_begin_array(builder);
  for (guint i = 0; i < report->n_entries; i++) {
    add_members(json_builder_begin_object(builder), report, &report->entries[i]);
    tw_report_add_entry(builder, report, &report->entries[i]);
    json_builder_end_object(builder);
  }
  g_autoptr(JsonNode) root =
      json_builder_get_root(report->is_list ? json_builder_end_array(builder) : builder);
  return tw_json_format(root);
}

void tw_report_print_table(const TwReport *report, const TwTable *table, FILE *out) {
  if (report->format == TW_REPORT_TEXT && !report->is_list &&
      tw_table_count_rows(table) <= MOST_SIDEWAYS_ROWS)
    tw_table_print_sideways(table, out);
  else
    tw_table_print(table, out);
}
