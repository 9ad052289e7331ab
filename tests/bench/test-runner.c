#include "tw-fake-device.h"

#include "audio/tw-generator.h"
#include "base/tw-activity.h"
#include "bench/formats/tw-bench-table.h"
#include "bench/runner/tw-bench-series.h"

#define assert_time(actual, expected)                                                              \
  g_assert_cmpfloat_with_epsilon(actual, expected, 1e-5 * (expected))

static TwBenchResult *run_alone(TwFake *fake, TwBenchRequest *request) {
  tw_fake_join(fake, request);
  g_autoptr(TwBenchReport) report = tw_fake_run(request);
  g_assert_cmpuint(report->results->len, ==, 1);
  return tw_bench_result_ref(tw_bench_report_at(report, 0));
}

static void test_statistics(void) {
  static const double extra[] = {0.004, 0.100, 0.001, 0.003, 0.002, 0.000};
  TwFake fake = {.id = "cuda:0",
                 .planning = 2,
                 .first_call = 0.5,
                 .upload = 0.02,
                 .compute = 0.010,
                 .download = 0.03,
                 .extra = extra,
                 .n_extra = 6};
  g_autoptr(TwBenchRequest) request = tw_fake_request_new(64);
  request->repeats = 6;
  g_autoptr(TwBenchResult) result = run_alone(&fake, request);
  g_assert_cmpuint(result->runs, ==, 6);
  assert_time(result->plan, 2);
  assert_time(result->warm_up, 0.56);
  assert_time(result->upload, 0.02);
  assert_time(result->download, 0.03);
  assert_time(result->compute, 0.0125);
  assert_time(result->compute_spread.low, 0.01125);
  assert_time(result->compute_spread.high, 0.01375);
  assert_time(result->total_spread.high, 0.06375);
  assert_time(result->wall, 0.0625);
  assert_time(result->overlapped, 0.06);
  assert_time(tw_bench_result_time(result, TRUE), 0.0625);
  assert_time(tw_bench_result_time(result, FALSE), 0.0125);
  assert_time(tw_bench_result_gflops(result, FALSE), 5 * 64 * 6 / 0.0125 * 1e-9);
  g_assert_cmpuint(result->bytes, ==, 64 * sizeof(TwComplex));
}

/* Reading the clock adds 40 ns to each timed call of 100 ns. */
static void test_short_calls(void) {
  static const double clock_cost = 40e-9;
  TwFake fake = {.id = "cpu", .compute = 100e-9, .extra = &clock_cost, .n_extra = 1};
  g_autoptr(TwBenchRequest) request = tw_fake_request_new(4);
  request->repeats = 1;
  g_autoptr(TwBenchResult) result = run_alone(&fake, request);
  assert_time(result->compute, 100e-9);
  g_assert_cmpuint(fake.n_timed_calls, >=, 10000);
}

static GString *turns;

static void note_turn(TwFake *fake, const TwRun *run) {
  if (run->timing)
    g_string_append(turns, fake->id);
}

static void test_interleaving(void) {
  g_autoptr(GString) order = turns = g_string_new(NULL);
  TwFake a = {.id = "a", .compute = 0.01, .on_call = note_turn};
  TwFake b = {.id = "b", .compute = 0.02, .on_call = note_turn};
  g_autoptr(TwBenchRequest) request = tw_fake_request_new(8);
  request->repeats = 3;
  tw_fake_join(&a, request);
  tw_fake_join(&b, request);
  tw_bench_report_unref(tw_fake_run(request));
  g_assert_cmpstr(order->str, ==, "abababab");
}

static void disturb_slow_calls(TwFake *fake, const TwRun *run) {
  if (run->timing && run->timing->compute > 0.015) {
    tw_activity_begin();
    tw_activity_end();
  }
}

static void test_disturbed_runs(void) {
  static const double extra[] = {0.05, 0.05, 0};
  TwFake fake = {
      .id = "cpu", .compute = 0.01, .extra = extra, .n_extra = 3, .on_call = disturb_slow_calls};
  g_autoptr(TwBenchRequest) request = tw_fake_request_new(8);
  g_autoptr(TwBenchResult) result = run_alone(&fake, request);
  g_assert_cmpuint(result->runs, ==, 5);
  assert_time(result->compute_spread.high, 0.01);
}

static void test_skip_by_forecast(void) {
  TwFake fake = {.id = "cpu", .compute = 1e-3, .per_flop = 1e-10};
  g_autoptr(TwBenchRequest) request = tw_fake_request_new(TW_MAX_DFT_SIZE);
  tw_bench_request_use_only(request, tw_bench_method_for_algorithm(TW_ALGORITHM_DFT));
  g_autoptr(TwBenchResult) result = run_alone(&fake, request);
  g_assert_true(g_regex_match_simple("about 1[45]\\.\\d min.* 1 s", result->skipped, 0, 0));
  g_assert_false(tw_bench_result_is_ranked(result));
  g_assert_cmpfloat(fake.longest_call, <, request->budget / 4);
}

/* Its start-up time would forecast hours, were it scaled up with the work. */
static void test_no_skip_of_a_quick_device(void) {
  TwFake fake = {.id = "cuda:0", .first_call = 3, .compute = 1e-3, .per_flop = 1e-13};
  g_autoptr(TwBenchRequest) request = tw_fake_request_new(16);
  size_t large = 1 << 17;
  g_array_append_val(request->sizes, large);
  tw_bench_request_use_only(request, tw_bench_method_for_algorithm(TW_ALGORITHM_DFT));
  tw_fake_join(&fake, request);
  g_autoptr(TwBenchReport) report = tw_fake_run(request);
  g_assert_null(tw_bench_report_at(report, 1)->skipped);
}

static void test_skip_in_a_sweep(void) {
  TwFake fake = {.id = "cpu", .compute = 1e-3, .per_flop = 1e-7};
  g_autoptr(TwBenchRequest) request = tw_fake_request_new(64);
  tw_fake_sweep_to(request, 16384);
  tw_bench_request_use_only(request, tw_bench_method_for_algorithm(TW_ALGORITHM_DFT));
  tw_fake_join(&fake, request);
  g_autoptr(TwBenchReport) report = tw_fake_run(request);
  g_assert_cmpint(report->sweep, ==, TW_SWEEP_SIZE);
  const guint runs[] = {5, 5, 3, 0, 0}; /* N = 1024 takes 0.84 s */
  for (guint i = 0; i < G_N_ELEMENTS(runs); i++) {
    g_assert_cmpuint(tw_bench_report_at(report, i)->runs, ==, runs[i]);
    g_assert_cmpint(tw_bench_report_at(report, i)->skipped != NULL, ==, runs[i] == 0);
  }
  g_assert_cmpfloat(fake.longest_call, <, request->budget);
}

static void test_other_skips(void) {
  TwFake lost = {.id = "cuda:0", .compute = 1, .fault = TW_FAULT_LOST};
  g_autoptr(TwBenchRequest) request = tw_fake_request_new(100);
  g_ptr_array_insert(request->methods, 0,
                     (gpointer)tw_bench_method_for_algorithm(TW_ALGORITHM_RADIX2));
  tw_fake_join(&lost, request);
  g_assert_true(tw_bench_devices_add(request->devices, "cpu:7", NULL));
  g_autoptr(TwBenchReport) report = tw_fake_run(request);
  const char *reasons[] = {"power of two", "was lost", "no device", "no device"};
  for (guint i = 0; i < G_N_ELEMENTS(reasons); i++)
    g_assert_nonnull(strstr(tw_bench_report_at(report, i)->skipped, reasons[i]));
}

static TwPlan *plan_small_sizes(TwDevice *device, const TwPlanSpec *spec, GCancellable *cancellable,
                                GError **error) {
  g_assert_cmpint(spec->algorithm, ==, TW_ALGORITHM_RADIX4);
  if (spec->size <= 16)
    return tw_plan_new(device, spec, cancellable, error);
  g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, "Too large for me.");
  return NULL;
}

static void test_own_method(void) {
  static const TwBenchMethod own = {.id = "own",
                                    .label = "My kernel",
                                    .algorithm = TW_ALGORITHM_RADIX4,
                                    .plan = plan_small_sizes};
  TwFake fake = {.id = "cpu", .compute = 0.01};
  g_autoptr(TwBenchRequest) request = tw_fake_request_new(16);
  tw_fake_sweep_to(request, 64);
  tw_bench_request_use_only(request, &own);
  tw_fake_join(&fake, request);
  g_autoptr(TwBenchReport) report = tw_fake_run(request);
  g_assert_true(tw_bench_result_is_ranked(tw_bench_report_at(report, 0)));
  g_assert_cmpstr(tw_bench_report_at(report, 1)->skipped, ==, "Too large for me.");
  g_autofree char *table = tw_bench_report_to_table(report);
  g_assert_nonnull(strstr(table, "My kernel on CPU"));
}

/* Analyse's timing bars look a method up for whichever algorithm is set. */
static void test_every_algorithm_has_a_method(void) {
  for (TwAlgorithm algorithm = 0; algorithm < TW_N_ALGORITHMS; algorithm++) {
    const TwBenchMethod *method = tw_bench_method_for_algorithm(algorithm);
    g_assert_nonnull(method);
    g_assert_cmpint(method->algorithm, ==, algorithm);
    g_assert_cmpstr(method->label, ==, tw_algorithm_names[algorithm].label);
  }
}

/* The input of the larger cases repeats, and the fault lies in the last repeat. */
static void test_wrong_results(void) {
  for (TwWorkload workload = 0; workload <= TW_WORKLOAD_SPECTRUM; workload++) {
    TwFake fakes[] = {{.id = "cpu", .compute = 0.2},
                      {.id = "cuda:0", .compute = 0.1, .fault = TW_FAULT_SILENT},
                      {.id = "opencl:0", .compute = 0.1, .fault = TW_FAULT_ONE_NUMBER}};
    g_autoptr(TwBenchRequest) request = tw_fake_request_new(1000);
    request->workload = workload;
    request->points = 200000;
    for (size_t i = 0; i < G_N_ELEMENTS(fakes); i++)
      tw_fake_join(&fakes[i], request);
    g_autoptr(TwBenchReport) report = tw_fake_run(request);

    const TwBenchResult *right = tw_bench_report_at(report, 0);
    g_assert_cmpuint(right->work.batch, ==, ((size_t[]){1, 200, 797})[workload]);
    g_assert_true(tw_bench_result_is_ranked(right));
    g_assert_true(right->error > 1e-8 && right->error < 1e-6);
    for (guint i = 1; i < 3; i++) {
      g_assert_true(tw_bench_report_at(report, i)->is_wrong);
      g_assert_null(tw_bench_report_find_fastest(report, &right->work, fakes[i].id, TRUE));
    }
  }
}

static void test_audio(void) {
  const size_t sizes[] = {1, 512, 1 << 20}; /* the last is longer than the signal */
  for (size_t i = 0; i < 2 * G_N_ELEMENTS(sizes); i++) {
    TwFake fake = {.id = "cpu", .compute = 1};
    g_autoptr(TwBenchRequest) request = tw_fake_request_new(sizes[i / 2]);
    request->workload = TW_WORKLOAD_SPECTRUM;
    request->source = tw_generator_new_source(TW_SIGNAL_NOISE);
    request->points = sizes[i / 2] == 512 ? 5120 : 100000;
    request->overlap = 50;
    request->average = i % 2 ? TW_AVERAGE_MAX : TW_AVERAGE_MEAN;
    request->repeats = 1;
    g_autoptr(TwBenchResult) result = run_alone(&fake, request);
    g_assert_true(tw_bench_result_is_ranked(result));
    g_assert_cmpuint(result->work.batch, ==, ((size_t[]){100000, 19, 1})[i / 2]);
  }
}

static void cancel_at_size_64(TwBenchResult *result, gpointer cancellable) {
  g_assert_cmpuint(result->work.size, <=, 64);
  if (result->work.size == 64)
    g_cancellable_cancel(cancellable);
}

static void test_cancel(void) {
  TwFake fake = {.id = "cpu", .compute = 0.01};
  g_autoptr(TwBenchRequest) request = tw_fake_request_new(16);
  tw_fake_sweep_to(request, 4096);
  tw_fake_join(&fake, request);
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_autoptr(GError) error = NULL;
  TwBenchListener listener = {.measured = cancel_at_size_64, .data = cancellable};
  g_assert_null(tw_bench_run(request, &listener, cancellable, &error));
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_cmpuint(fake.n_calls, ==, 2 * (2 + 5 + 2)); /* warm-up, timed, overlapped */
}

static gpointer run_in_thread(gpointer request) {
  return tw_fake_run(request);
}

static void note_turn_and_rest(TwFake *fake, const TwRun *run) {
  note_turn(fake, run);
  g_usleep(2000);
}

static void test_one_at_a_time(void) {
  g_autoptr(GString) order = turns = g_string_new(NULL);
  TwFake a = {.id = "a", .compute = 0.01, .on_call = note_turn_and_rest}, b = a;
  b.id = "b";
  g_autoptr(TwBenchRequest) first = tw_fake_request_new(8);
  g_autoptr(TwBenchRequest) second = tw_fake_request_new(8);
  tw_fake_join(&a, first);
  tw_fake_join(&b, second);
  GThread *thread = g_thread_new("other", run_in_thread, first);
  tw_bench_report_unref(tw_fake_run(second));
  tw_bench_report_unref(g_thread_join(thread));
  g_assert_true(g_regex_match_simple("^(a{6}b{6}|b{6}a{6})$", order->str, 0, 0));
}

static void test_awkward_sizes(void) {
  static const size_t expected[] = {256, 331, 384, 512, 641, 768, 1024};
  g_autoptr(GArray) sizes = g_array_new(FALSE, FALSE, sizeof(size_t));
  tw_bench_append_awkward_sizes(sizes, 2000);
  g_assert_cmpmem(sizes->data, sizes->len * sizeof(size_t), expected, sizeof expected);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/runner/statistics", test_statistics);
  g_test_add_func("/runner/short-calls", test_short_calls);
  g_test_add_func("/runner/interleaving", test_interleaving);
  g_test_add_func("/runner/disturbed-runs", test_disturbed_runs);
  g_test_add_func("/runner/skip/by-forecast", test_skip_by_forecast);
  g_test_add_func("/runner/skip/not-a-quick-device", test_no_skip_of_a_quick_device);
  g_test_add_func("/runner/skip/in-a-sweep", test_skip_in_a_sweep);
  g_test_add_func("/runner/skip/other-reasons", test_other_skips);
  g_test_add_func("/runner/methods/own", test_own_method);
  g_test_add_func("/runner/methods/every-algorithm", test_every_algorithm_has_a_method);
  g_test_add_func("/runner/wrong-results", test_wrong_results);
  g_test_add_func("/runner/audio", test_audio);
  g_test_add_func("/runner/cancel", test_cancel);
  g_test_add_func("/runner/one-at-a-time", test_one_at_a_time);
  g_test_add_func("/runner/awkward-sizes", test_awkward_sizes);
  return g_test_run();
}
