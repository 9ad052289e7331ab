/* Saved benchmarks: any bytes give a message, or a report that can be described and saved again. */
#include "bench/formats/tw-bench-file.h"
#include "bench/formats/tw-bench-table.h"
#include "fuzz.h"

#include <json-glib/json-glib.h>
#include <sanitizer/lsan_interface.h>

typedef gboolean Load(JsonParser *parser, const char *data, gssize length, GError **error);
Load __real_json_parser_load_from_data, __wrap_json_parser_load_from_data;

/* JSON-GLib 1.6 leaks nodes on malformed text. The linker sends our call here, so that only what
 * the parser itself allocates goes unwatched. */
gboolean __wrap_json_parser_load_from_data(JsonParser *parser, const char *data, gssize length,
                                           GError **error) {
  __lsan_disable();
  gboolean loaded = __real_json_parser_load_from_data(parser, data, length, error);
  __lsan_enable();
  return loaded;
}

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) input = g_bytes_new(data, size);
  g_autoptr(TwBenchReport) report = tw_bench_report_from_json(input, "input", &error);
  if (!report) {
    g_assert_true(g_utf8_validate(error->message, -1, NULL));
    return 0;
  }
  g_free(tw_bench_report_to_table(report));
  g_bytes_unref(tw_bench_report_to_csv(report));
  g_autoptr(GBytes) saved = tw_bench_report_to_json(report);
  g_autoptr(TwBenchReport) again = tw_bench_report_from_json(saved, "saved", &error);
  g_assert_no_error(error);
  g_assert_cmpuint(again->results->len, ==, report->results->len);
  return 0;
}
