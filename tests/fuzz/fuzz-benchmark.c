/* Saved benchmarks: any bytes give a message, or a report that can be described and saved again. */
#include "analysis/bench/tw-bench-file.h"
#include "analysis/bench/tw-bench-table.h"
#include "fuzz.h"

#include <json-glib/json-glib.h>
#include <sanitizer/lsan_interface.h>

/* JSON-GLib 1.6 leaks what it had built when it meets a syntax error. Leaks are looked for only
 * where there is none. */
static gboolean is_json(const guint8 *data, size_t size) {
  g_autoptr(JsonParser) parser = json_parser_new();
  return json_parser_load_from_data(parser, (const char *)data, (gssize)size, NULL);
}

static void read_report(const guint8 *data, size_t size) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) input = g_bytes_new(data, size);
  g_autoptr(TwBenchReport) report = tw_bench_report_from_json(input, "input", &error);
  if (!report) {
    g_assert_true(g_utf8_validate(error->message, -1, NULL));
    return;
  }
  g_free(tw_bench_report_to_table(report));
  g_bytes_unref(tw_bench_report_to_csv(report));
  g_autoptr(GBytes) saved = tw_bench_report_to_json(report);
  g_autoptr(TwBenchReport) again = tw_bench_report_from_json(saved, "saved", &error);
  g_assert_no_error(error);
  g_assert_cmpuint(again->results->len, ==, report->results->len);
}

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size) {
  __lsan_disable();
  read_report(data, size);
  gboolean has_no_syntax_error = is_json(data, size);
  __lsan_enable();
  if (has_no_syntax_error)
    read_report(data, size);
  return 0;
}
