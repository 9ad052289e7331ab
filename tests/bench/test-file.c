#include "tw-fake-device.h"

#include "base/tw-error.h"
#include "bench/formats/tw-bench-file.h"
#include "bench/formats/tw-bench-table.h"

static TwBenchReport *original;
static char *saved;

static char *to_text(GBytes *taken) {
  g_autoptr(GBytes) bytes = taken;
  return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static TwBenchReport *read_text(const char *text, size_t length, GError **error) {
  g_autoptr(GBytes) json = g_bytes_new(text, length);
  return tw_bench_report_from_json(json, "old.json", error);
}

static void assert_reads_as_saved(const char *text) {
  g_autoptr(GError) error = NULL;
  g_autoptr(TwBenchReport) report = read_text(text, strlen(text), &error);
  g_assert_no_error(error);
  g_assert_true(report->is_recorded);
  g_autofree char *again = to_text(tw_bench_report_to_json(report));
  g_assert_cmpstr(again, ==, saved);
  for (guint i = 0; i < original->results->len; i++) {
    const TwBenchResult *was = tw_bench_report_at(original, i), *is = tw_bench_report_at(report, i);
    g_assert_true(tw_contender_equal(&was->contender, &is->contender));
    g_assert_true(tw_bench_case_equal(&was->work, &is->work));
    g_assert_cmpint(tw_bench_result_is_ranked(was), ==, tw_bench_result_is_ranked(is));
    g_assert_cmpfloat(tw_bench_result_time(was, TRUE), ==, tw_bench_result_time(is, TRUE));
  }
}

static void assert_refused(const char *text, size_t length, const char *cause) {
  g_autoptr(GError) error = NULL;
  g_assert_null(read_text(text, length, &error));
  g_assert_error(error, TW_ERROR, TW_ERROR_FILE);
  g_test_message("%s", error->message);
  g_assert_nonnull(strstr(error->message, "old.json"));
  g_assert_nonnull(strstr(error->message, cause));
}

/* Gives the first member of that name another value, and keeps the old one under another name. */
static char *with_member(const char *key, const char *value) {
  g_autofree char *before = g_strdup_printf("\"%s\" :", key);
  g_autofree char *after =
      value ? g_strdup_printf("%s %s, \"other\" :", before, value) : g_strdup("\"other\" :");
  GString *text = g_string_new(saved);
  g_assert_cmpuint(g_string_replace(text, before, after, 1), ==, 1);
  return g_string_free(text, FALSE);
}

static void test_round_trip(void) {
  assert_reads_as_saved(saved);
}

/* A figure with an exponent and no point is where JSON writers go wrong. */
static void test_round_figures(void) {
  g_autoptr(TwBenchReport) report = read_text(saved, strlen(saved), NULL);
  tw_bench_report_at(report, 0)->plan = 1e-8;
  g_autoptr(GBytes) json = tw_bench_report_to_json(report);
  g_autoptr(TwBenchReport) again = tw_bench_report_from_json(json, "", NULL);
  g_assert_nonnull(again);
  g_assert_cmpfloat_with_epsilon(tw_bench_report_at(again, 0)->plan, 1e-8, 1e-22);
}

static void assert_version(const TwBenchReport *report, const char *member) {
  g_autofree char *text = to_text(tw_bench_report_to_json(report));
  g_assert_nonnull(strstr(text, member));
  g_autoptr(TwBenchReport) again = read_text(text, strlen(text), NULL);
  g_assert_nonnull(again);
}

static void test_versions(void) {
  g_autoptr(TwBenchReport) report = read_text(saved, strlen(saved), NULL);
  TwBenchResult *last = tw_bench_report_at(report, report->results->len - 1);
  assert_version(report, "\"version\" : 1,");
  last->contender.method = tw_bench_method_for_kernel("mine.cl");
  assert_version(report, "\"version\" : 2,");

  g_ptr_array_set_size(report->results, 1);
  assert_version(report, "\"version\" : 1,");
  report->workload = tw_bench_report_at(report, 0)->work.workload = TW_WORKLOAD_REDRAW;
  assert_version(report, "\"version\" : 2,");
}

/* What version 2 added comes back as it was saved. */
static void test_version_2(void) {
  g_autoptr(TwBenchReport) report = read_text(saved, strlen(saved), NULL);
  g_ptr_array_set_size(report->results, 2);
  TwBenchResult *right = tw_bench_report_at(report, 0), *wrong = tw_bench_report_at(report, 1);
  report->workload = right->work.workload = wrong->work.workload = TW_WORKLOAD_REDRAW;
  right->work.batch = 1000000000; /* hours of audio at a hop of one sample */
  right->contender.method = tw_bench_method_for_kernel("right.cl");
  right->launches = 3;
  right->passes = 4;
  right->operations = 5;
  right->resident = 6;
  right->uploaded = 7;
  right->limits = (TwDeviceLimits){.bandwidth = 8, .flops = 9, .launch = 0.5};
  wrong->contender.method = tw_bench_method_for_kernel("wrong.cl");
  wrong->runs = 0;
  wrong->skipped = g_strdup("Every bin is halved.");
  wrong->fault = tw_kernel_result_new(16);
  tw_kernel_result_judge(wrong->fault, TW_VERDICT_WRONG, TW_DIAGNOSIS_SCALED);
  g_strfreev(report->warnings);
  report->warnings = g_strsplit("It is \"cut\" short.", "\n", -1);

  g_autofree char *text = to_text(tw_bench_report_to_json(report));
  g_autoptr(TwBenchReport) loaded = read_text(text, strlen(text), NULL);
  g_assert_nonnull(loaded);
  g_autofree char *again = to_text(tw_bench_report_to_json(loaded));
  g_assert_cmpstr(again, ==, text);
  g_autofree char *csv = to_text(tw_bench_report_to_csv(loaded));
  g_assert_nonnull(strstr(csv, "# warning,\"It is \"\"cut\"\" short.\"\nworkload,"));
  g_assert_nonnull(strstr(csv, ",6,7,3,4,5,8,9,0.5,"));
  g_assert_nonnull(strstr(csv, ",\"right.cl\",\"right\",\n"));
  g_assert_true(g_str_has_suffix(csv, ",\"wrong.cl\",\"wrong\",\"scaled\"\n"));
}

static void test_members_are_documented(void) {
  g_autofree char *page = NULL;
  g_assert_true(g_file_get_contents(
      g_test_get_filename(G_TEST_DIST, "../docs/benchmark-reference.md", NULL), &page, NULL, NULL));
  g_autoptr(GRegex) member = g_regex_new("\"(\\w+)\" :", 0, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  g_assert_true(g_regex_match(member, saved, 0, &match));
  do {
    g_autofree char *name = g_match_info_expand_references(match, "`\\1`", NULL);
    if (!strstr(page, name))
      g_test_fail_printf("%s is not documented", name);
  } while (g_match_info_next(match, NULL));
}

static void test_harmless_edits(void) {
  g_autoptr(GString) windows = g_string_new(saved);
  g_string_replace(windows, "\n", "\r\n", 0);
  assert_reads_as_saved(g_string_prepend(windows, "\ufeff")->str);
  g_autofree char *extended = with_member("size", "16.0");
  assert_reads_as_saved(extended);
}

static void test_bad_members(void) {
  static const char *const edits[][2] = {
      {"version", "0"},         {"version", "\"1\""},  {"date", "\"soon\""},
      {"machine", NULL},        {"machine", "[]"},     {"cores", "-1"},
      {"sweep", "\"up\""},      {"results", "[]"},     {"results", "[1]"},
      {"results", "null"},      {"size", "0"},         {"size", "1.5"},
      {"size", "1e300"},        {"batch", NULL},       {"algorithm", "\"fast\""},
      {"compute_s", "0"},       {"compute_s", "null"}, {"upload_s", "-1"},
      {"plan_s", "\"1\""},      {"total_s", "1000"},   {"error", "null"},
      {"wrong", "0"},           {"kind", "\"tpu\""},   {"device_id", "\"\""},
      {"backend", "\"other\""}, {"skipped", "7"},      {"runs", "0"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
    g_autofree char *text = with_member(edits[i][0], edits[i][1]);
    g_autofree char *cause = g_strdup_printf("“%s” is missing or wrong", edits[i][0]);
    assert_refused(text, strlen(text), cause);
  }
}

static void test_other_files(void) {
  static const char *const texts[] = {
      "", " ", "RIFF\xff\xfe", "[]", "{\"peaks\": []}", "[\"twiddle-benchmark\"]"};
  for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
    assert_refused(texts[i], strlen(texts[i]), "not a Twiddle benchmark");
  g_autofree char *csv = to_text(tw_bench_report_to_csv(original));
  assert_refused(csv, strlen(csv), "not a Twiddle benchmark");
  g_autofree char *newer = with_member("version", "3");
  assert_refused(newer, strlen(newer), "newer Twiddle");
  g_autofree char *brackets = g_strnfill(1000000, '[');
  g_autofree char *deep = with_member("results", brackets);
  assert_refused(deep, strlen(deep), "too large");
}

static void test_cut_short(void) {
  for (size_t length = 40; length < strlen(saved) - 2; length += 1 + length / 20)
    assert_refused(saved, length, "cut short");
  assert_refused(saved, strlen(saved) - 2, "cut short");
}

static void test_csv(void) {
  g_autofree char *csv = to_text(tw_bench_report_to_csv(original));
  g_auto(GStrv) lines = g_strsplit(csv, "\n", -1);
  char **header = lines;
  while (**header == '#')
    header++;
  g_assert_cmpuint(g_strv_length(header), ==, 1 + original->results->len + 1);
  g_assert_true(g_str_has_prefix(header[0], "workload,algorithm,backend,device,device_id,kind,peer,"
                                            "size,batch,total_s,plan_s,upload_s,compute_s,"));
  g_assert_true(g_str_has_prefix(
      header[4], "\"transform\",\"tuned\",\"cuda\",\"'=Fake \"\"<1>\"\" & Co\",\"cuda:0\",\"gpu\","
                 "false,16,1,0.01,0.5,0.005,0.002,0.003,"));
  g_assert_nonnull(strstr(header[0], ",runs,error,wrong,skipped,resident_s,uploaded_s,launches,"));
  g_assert_nonnull(strstr(header[6], ",5,,true,,,,"));
  g_assert_nonnull(strstr(header[8], ",0,,false,\"The device was lost.\",,,"));
}

static void test_shipped_recordings(void) {
  const char *path = g_test_get_filename(G_TEST_DIST, "../src/ui/compare/h100", NULL);
  g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
  guint workloads = 0;
  for (const char *name; (name = g_dir_read_name(folder));) {
    g_autoptr(GFile) file = g_file_new_build_filename(path, name, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(TwBenchReport) report = tw_bench_report_load(file, NULL, &error);
    g_assert_no_error(error);
    g_assert_nonnull(strstr(tw_bench_report_get_machine_name(report), "H100"));
    for (guint i = 0; i < report->results->len; i++) {
      const TwBenchResult *result = tw_bench_report_at(report, i);
      g_assert_false(result->is_wrong || result->fault);
      g_assert_true(result->skipped || result->limits.flops > 0);
    }
    workloads |= 1U << report->workload;
  }
  g_assert_cmphex(workloads, ==, (1U << TW_N_WORKLOADS) - 1);
}

/* A saved or cancelled sweep need not have every contender at every size. */
static void test_ragged_table(void) {
  g_autoptr(TwBenchReport) report = tw_fake_sweep();
  for (guint count = report->results->len; count > 0; count--) {
    g_ptr_array_set_size(report->results, (int)count);
    g_autofree char *table = tw_bench_report_to_table(report);
    g_assert_nonnull(strstr(table, tw_bench_report_at(report, count - 1)->contender.device->label));
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_autoptr(TwBenchReport) report = original = tw_fake_sweep();
  g_autofree char *text = saved = to_text(tw_bench_report_to_json(report));
  g_test_add_func("/file/round-trip", test_round_trip);
  g_test_add_func("/file/round-figures", test_round_figures);
  g_test_add_func("/file/versions", test_versions);
  g_test_add_func("/file/version-2", test_version_2);
  g_test_add_func("/file/members-are-documented", test_members_are_documented);
  g_test_add_func("/file/harmless-edits", test_harmless_edits);
  g_test_add_func("/file/bad-members", test_bad_members);
  g_test_add_func("/file/other-files", test_other_files);
  g_test_add_func("/file/cut-short", test_cut_short);
  g_test_add_func("/file/csv", test_csv);
  g_test_add_func("/file/shipped-recordings", test_shipped_recordings);
  g_test_add_func("/file/ragged-table", test_ragged_table);
  return g_test_run();
}
