#include "report/tw-overlay-report.h"

#define RESULTS (TW_RESULT_SPECTRUM | TW_RESULT_CURVE)

static TwOrigin get_origin(const TwReportEntry *entry) {
  return tw_curve_get_origin(entry->findings->curve);
}

static size_t count_rows(const TwReportEntry *entry) {
  return entry->findings->spectrum->n_bins;
}

static double find_frequency(const TwReportEntry *entry, size_t bin) {
  const TwOrigin *origin = &entry->findings->spectrum->origin;
  return (double)bin * origin->sample_rate / origin->settings.size;
}

static double get_frequency(const TwColumn *column, size_t bin) {
  return find_frequency(column->entry, bin);
}

static void add_frequencies(GArray *columns, const TwReportEntry *entry) {
  TwColumn column = {
      .name = g_strdup("frequency_hz"), .get = get_frequency, .is_exact = TRUE, .entry = entry};
  g_array_append_val(columns, column);
}

static double get_level(const TwReportEntry *entry, int trace, const TwReportEntry *rows_of,
                        size_t bin) {
  const TwCurve *curve = entry->findings->curve;
  return entry == rows_of ? tw_curve_get(curve, trace, bin)
                          : tw_curve_interpolate(curve, trace, find_frequency(rows_of, bin));
}

static double get_reference(const TwColumn *column, size_t bin) {
  const TwFindings *findings = column->entry->findings;
  return tw_curve_interpolate(
      findings->reference,
      tw_curve_match_trace(findings->reference, findings->curve, column->trace),
      find_frequency(column->entry, bin));
}

static double get_difference(const TwColumn *column, size_t bin) {
  return tw_curve_get(column->entry->findings->curve, column->trace, bin) -
         get_reference(column, bin);
}

/* The pinned reference, and the difference from it. */
static void add_extras(const TwReportEntry *entry, JsonBuilder *builder, FILE *out,
                       const char *prefix, GArray *columns) {
  const TwFindings *findings = entry->findings;
  if (!findings->reference || *prefix)
    return;
  TwOrigin origin = tw_curve_get_origin(findings->reference);
  if (builder)
    tw_report_add_settings(builder, "reference_settings", &origin, RESULTS);
  else
    tw_report_print_settings(out, "reference_", &origin, RESULTS);
  int n_traces = findings->spectrum->origin.n_traces;
  for (int i = 0; i < 2 * n_traces; i++) {
    TwColumn column = {
        .name = tw_columns_name_trace(NULL, i < n_traces ? "reference_" : "difference_",
                                      &findings->spectrum->origin, i % n_traces),
        .get = i < n_traces ? get_reference : get_difference,
        .entry = entry,
        .trace = i % n_traces,
    };
    g_array_append_val(columns, column);
  }
}

GBytes *tw_report_spectrum(const TwReport *report, GError **error) {
  static const TwOverlayKind kind = {RESULTS,         get_origin, count_rows,
                                     add_frequencies, get_level,  add_extras};
  return tw_overlay_report(report, &kind, error);
}
