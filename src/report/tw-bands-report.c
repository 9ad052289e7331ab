#include "base/tw-number.h"
#include "report/tw-overlay-report.h"

#include <math.h>

static TwOrigin get_origin(const TwReportEntry *entry) {
  return entry->findings->bands->origin;
}

static size_t count_rows(const TwReportEntry *entry) {
  return entry->findings->bands->n_bands;
}

static double get_nominal(const TwColumn *column, size_t band) {
  return column->entry->findings->bands->bands[band].nominal;
}

static double get_centre(const TwColumn *column, size_t band) {
  return column->entry->findings->bands->bands[band].centre;
}

static void add_frequencies(GArray *columns, const TwReportEntry *entry) {
  TwColumn both[] = {
      {.name = g_strdup("nominal_hz"), .get = get_nominal, .is_exact = TRUE, .entry = entry},
      {.name = g_strdup("centre_hz"), .get = get_centre, .entry = entry}};
  g_array_append_vals(columns, both, G_N_ELEMENTS(both));
}

static double get_level(const TwReportEntry *entry, int trace, const TwReportEntry *rows_of,
                        size_t band) {
  const TwBands *bands = entry->findings->bands;
  if (band >= (size_t)bands->n_bands ||
      bands->bands[band].centre != rows_of->findings->bands->bands[band].centre)
    return NAN;
  double level = tw_bands_get(bands, trace, (int)band);
  return level > TW_SILENCE_DB ? level : NAN;
}

/* The level of all the bands together. */
static void add_extras(const TwReportEntry *entry, JsonBuilder *builder, FILE *out,
                       const char *prefix, GArray *columns) {
  const TwBands *bands = entry->findings->bands;
  if (builder) {
    tw_report_add_band(
        builder, (TwBand){bands->bands[0].edges.low, bands->bands[bands->n_bands - 1].edges.high});
    json_builder_begin_object(json_builder_set_member_name(builder, "total_db"));
  }
  for (int trace = 0; trace < bands->origin.n_traces; trace++) {
    g_autofree char *name =
        tw_columns_name_trace(NULL, builder ? "" : "total_db_", &bands->origin, trace);
    double total = bands->total_db[trace] + entry->gain_db;
    if (builder)
      tw_json_add_reading(builder, name, total);
    else if (!isnan(total))
      tw_report_print_comment(out, prefix, name, TW_ASCII("%.4f", total));
  }
  if (builder)
    json_builder_end_object(builder);
}

GBytes *tw_report_bands(const TwReport *report, GError **error) {
  static const TwOverlayKind kind = {TW_RESULT_BANDS, get_origin, count_rows,
                                     add_frequencies, get_level,  add_extras};
  return tw_overlay_report(report, &kind, error);
}
