#include "base/tw-buffer.h"
#include "base/tw-number.h"
#include "report/tw-columns.h"

#include <math.h>

static double get_frequency(const TwColumn *column, size_t bin) {
  const TwOrigin *origin = column->data;
  return (double)bin * origin->sample_rate / origin->settings.size;
}

static double get_element(const TwColumn *column, size_t bin) {
  return ((const double *)column->data)[bin];
}

/* Rounded down, so that printing never lifts it over the 0.99 that vouches for a bin. The
 * millionth that is added keeps single precision's 0.9999999 from showing as 0.9999. */
static double get_coherence(const TwColumn *column, size_t bin) {
  return floor(1e4 * (get_element(column, bin) + 1e-6)) / 1e4;
}

GBytes *tw_report_response(const TwReport *report, GError **error) {
  const TwResponse *response = report->entries->findings->response;
  const TwColumn all[] = {
      {.name = g_strdup("frequency_hz"),
       .get = get_frequency,
       .is_exact = TRUE,
       .data = &response->origin},
      {.name = g_strdup("gain_db"), .get = get_element, .data = response->gain_db},
      {.name = g_strdup("phase_deg"), .get = get_element, .data = response->phase_deg},
      {.name = g_strdup("coherence"), .get = get_coherence, .data = response->coherence},
  };
  g_autoptr(GArray) columns = g_array_append_vals(tw_columns_new(), all, G_N_ELEMENTS(all));
  TwBuffer buffer;
  FILE *out = tw_buffer_begin(&buffer);
  if (report->format == TW_REPORT_JSON) {
    g_autoptr(JsonBuilder) builder = tw_json_begin();
    tw_json_add_reading(builder, "delay_s", response->delay);
    tw_json_add_string(builder, "reference", response->reference_name);
    tw_report_add_channel(builder, "reference_channel", response->reference_channel);
    tw_report_add_settings(builder, "settings", &response->origin, TW_RESULT_RESPONSE);
    tw_report_add_entry(builder, report, report->entries);
    tw_json_print_opening(builder, out);
    tw_columns_print_json(columns, columns->len, response->n_bins, out);
    fputc('\n', out);
  } else {
    g_autofree char *channel = tw_channel_dup_name(response->reference_channel);
    tw_report_print_settings(out, "", &response->origin, TW_RESULT_RESPONSE);
    tw_report_print_comment(out, "", "reference", response->reference_name);
    tw_report_print_comment(out, "", "reference_channel", channel);
    if (!isnan(response->delay))
      tw_report_print_comment(out, "", "delay_s", TW_ASCII("%.10g", response->delay));
    tw_columns_print_csv(columns, response->n_bins, out);
  }
  return tw_buffer_end(&buffer, error);
}
