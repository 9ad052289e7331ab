#include "report/tw-overlay-report.h"

#include "base/tw-buffer.h"
#include "base/tw-number.h"

/* What a level's column needs besides its entry. */
typedef struct {
  const TwOverlayKind *kind;
  const TwReportEntry *rows_of, *first;
} Sheet;

static double get_level(const TwColumn *column, size_t row) {
  const Sheet *sheet = column->data;
  return sheet->kind->get_level(column->entry, column->trace, sheet->rows_of, row) +
         column->entry->gain_db;
}

static double get_difference(const TwColumn *column, size_t row) {
  const Sheet *sheet = column->data;
  TwOrigin own = sheet->kind->get_origin(column->entry),
           first = sheet->kind->get_origin(sheet->first);
  return get_level(column, row) - sheet->first->gain_db -
         sheet->kind->get_level(sheet->first, tw_origin_match_trace(&first, &own, column->trace),
                                sheet->rows_of, row);
}

static void add_traces(GArray *columns, const Sheet *sheet, const TwReportEntry *entry,
                       const char *file, gboolean as_difference) {
  TwOrigin origin = sheet->kind->get_origin(entry);
  for (int trace = 0; trace < origin.n_traces; trace++) {
    TwColumn column = {
        .name = tw_columns_name_trace(file, as_difference ? "difference_" : "", &origin, trace),
        .get = as_difference ? get_difference : get_level,
        .data = sheet,
        .entry = entry,
        .trace = trace,
    };
    g_array_append_val(columns, column);
  }
}

static void print_csv(const TwReport *report, const TwOverlayKind *kind, FILE *out) {
  const TwReportEntry *entries = report->entries;
  Sheet sheet = {.kind = kind, .rows_of = entries, .first = entries};
  for (guint i = 1; i < report->n_entries; i++)
    if (kind->count_rows(&entries[i]) > kind->count_rows(sheet.rows_of))
      sheet.rows_of = &entries[i];
  g_autoptr(GArray) columns = tw_columns_new();
  kind->add_frequencies(columns, sheet.rows_of);
  for (guint i = 0; i < report->n_entries; i++) {
    g_autofree char *prefix = report->is_list ? g_strdup_printf("file%u_", i + 1) : g_strdup("");
    TwOrigin origin = kind->get_origin(&entries[i]);
    tw_report_print_settings(out, prefix, &origin, kind->results);
    if (report->is_list)
      tw_report_print_comment(out, prefix, "gain_db", TW_ASCII("%.4f", entries[i].gain_db));
    add_traces(columns, &sheet, &entries[i], report->is_list ? entries[i].file : NULL, FALSE);
    kind->add_extras(&entries[i], NULL, out, prefix, columns);
  }
  for (guint i = 1; i < report->n_entries && report->has_differences; i++)
    add_traces(columns, &sheet, &entries[i], entries[i].file, TRUE);
  tw_columns_print_csv(columns, kind->count_rows(sheet.rows_of), out);
}

static void print_object(const TwReport *report, const TwOverlayKind *kind,
                         const TwReportEntry *entry, FILE *out) {
  Sheet sheet = {.kind = kind, .rows_of = entry, .first = report->entries};
  g_autoptr(GArray) columns = tw_columns_new();
  kind->add_frequencies(columns, entry);
  guint n_plain = columns->len;
  add_traces(columns, &sheet, entry, NULL, FALSE);
  if (report->has_differences && entry != report->entries)
    add_traces(columns, &sheet, entry, NULL, TRUE);

  g_autoptr(JsonBuilder) builder = tw_json_begin();
  TwOrigin origin = kind->get_origin(entry);
  tw_report_add_settings(builder, "settings", &origin, kind->results);
  kind->add_extras(entry, builder, out, "", columns);
  tw_report_add_entry(builder, report, entry);
  tw_json_add_string(builder, "unit", tw_scaling_get_rms_unit(&origin.settings.scaling));
  tw_json_add_string(builder, "weighting",
                     tw_weighting_names[origin.settings.scaling.weighting].name);
  if (report->is_list)
    tw_json_add_double(builder, "gain_db", entry->gain_db);
  tw_json_print_opening(builder, out);
  tw_columns_print_json(columns, n_plain, kind->count_rows(entry), out);
}

GBytes *tw_overlay_report(const TwReport *report, const TwOverlayKind *kind, GError **error) {
  TwBuffer buffer;
  FILE *out = tw_buffer_begin(&buffer);
  if (report->format != TW_REPORT_JSON) {
    print_csv(report, kind, out);
    return tw_buffer_end(&buffer, error);
  }
  for (guint i = 0; i < report->n_entries; i++) {
    fputs(!report->is_list ? "" : i ? ",\n" : "[\n", out);
    print_object(report, kind, &report->entries[i], out);
  }
  fputs(report->is_list ? "\n]\n" : "\n", out);
  return tw_buffer_end(&buffer, error);
}
