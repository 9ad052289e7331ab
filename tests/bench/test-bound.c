#include "tw-fake-device.h"

#include "bench/tw-bound.h"
#include "bench/tw-crossover.h"

/* 1024 transforms of 1024 points: 2^23 bytes and 52.4 million operations. */
static TwBenchResult *new_result(const TwBenchMethod *method) {
  g_autoptr(TwBenchDevice) device = tw_bench_device_new("cuda:0", "Fake", TW_DEVICE_GPU, FALSE);
  TwBenchResult *result = tw_bench_result_new(&(TwContender){device, method},
                                              &(TwBenchCase){TW_WORKLOAD_BATCH, 1024, 1024});
  result->bytes = 1 << 23;
  result->runs = result->launches = result->passes = 1;
  result->error = 1e-7;
  result->compute = 1e-3;
  result->limits = (TwDeviceLimits){.bandwidth = 0x1p24 * 1e4, .flops = 1e12, .launch = 5e-6};
  return result;
}

static void assert_bound(const TwBenchResult *result, gboolean with_transfers, TwBound bound,
                         const char *words) {
  g_autofree char *sentence = tw_bound_explain(result, with_transfers);
  g_assert_cmpint(tw_bound_find(result, with_transfers), ==, bound);
  g_assert_nonnull(strstr(sentence, words));
}

static void test_bounds(void) {
  g_autoptr(TwBenchResult) result = new_result(tw_bench_method_for_algorithm(TW_ALGORITHM_TUNED));
  assert_bound(result, TRUE, TW_BOUND_LATENCY, "memory is nearest, at 10%");
  result->passes = 7;
  assert_bound(result, TRUE, TW_BOUND_MEMORY, "70%");
  result->launches = 160;
  assert_bound(result, TRUE, TW_BOUND_LAUNCH, "80%");
  result->operations = 9e8;
  assert_bound(result, TRUE, TW_BOUND_ARITHMETIC, "90%");
  result->upload = 3e-3;
  assert_bound(result, TRUE, TW_BOUND_TRANSFER, "75%");
  assert_bound(result, FALSE, TW_BOUND_ARITHMETIC, "90%");
  result->passes = 30; /* faster than memory allows, so it was not in memory */
  assert_bound(result, FALSE, TW_BOUND_ARITHMETIC, "90%");
  result->operations = 1.1e9;
  assert_bound(result, FALSE, TW_BOUND_UNKNOWN, "outran");
  result->limits = (TwDeviceLimits){0};
  g_assert_null(tw_bound_explain(result, FALSE));
}

static void test_counts(void) {
  g_autoptr(TwBenchRequest) request = tw_bench_request_new();
  size_t size = 64;
  g_array_append_val(request->sizes, size);
  tw_bench_devices_add(request->devices, "opencl", NULL);
  tw_bench_request_use_only(request, tw_bench_method_for_algorithm(TW_ALGORITHM_RADIX2));
  request->repeats = 1;
  if (((TwBenchDevice *)request->devices->pdata[0])->missing) {
    g_test_skip("There is no OpenCL device.");
    return;
  }
  g_autoptr(TwBenchReport) report = tw_fake_run(request);
  const TwBenchResult *result = tw_bench_report_at(report, 0);
  g_assert_cmpuint(result->launches, ==, 7); /* the reordering, and six stages */
  g_assert_cmpfloat(tw_bound_count_bytes(result), ==, 7 * 2 * 64 * sizeof(TwComplex));
}

/* Here the medians of the parts add up to 3, and the middle half of the totals is from 7 to 11. */
static void test_bar_within_whisker(void) {
  static const TwTiming parts[] = {{.upload = 9, .compute = 1, .download = 1},
                                   {.upload = 1, .compute = 9, .download = 1},
                                   {.upload = 1, .compute = 1, .download = 1}};
  g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(TwBenchRun));
  for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
    g_array_append_vals(runs, &(TwBenchRun){.parts = parts[i]}, 1);
  TwBenchTimes times = tw_bench_runs_summarise(runs);
  g_assert_cmpfloat(times.compute, ==, 1);
  g_assert_cmpfloat(times.upload + times.compute + times.download, ==, 11);
  g_assert_true(times.total_spread.low == 7 && times.total_spread.high == 11);
}

static void test_ratios(void) {
  static const struct {
    double ratio;
    const char *text;
  } cases[] = {{340.2, "340×"}, {1.5, "1.50×"}, {0.14, "0.14×"}, {1 / 11.0, "0.091×"}};
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text = tw_bench_format_ratio(cases[i].ratio);
    g_assert_cmpstr(text, ==, cases[i].text);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/bound/each", test_bounds);
  g_test_add_func("/bound/counts", test_counts);
  g_test_add_func("/figures/bar-within-whisker", test_bar_within_whisker);
  g_test_add_func("/figures/ratios", test_ratios);
  return g_test_run();
}
