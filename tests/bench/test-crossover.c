#include "tw-fake-device.h"

#include "bench/tw-crossover.h"

static void assert_sentence(const TwBenchReport *report, gboolean with_transfers,
                            const char *expected) {
  g_autoptr(GArray) crossovers = tw_crossovers_find(report, with_transfers);
  g_assert_cmpuint(crossovers->len, ==, 1);
  g_autofree char *sentence =
      tw_crossover_describe(&g_array_index(crossovers, TwCrossover, 0), report, with_transfers);
  g_assert_cmpstr(sentence, ==, expected);
}

/* The wrong device is the quickest of all, and neither it nor the peer gets a sentence. */
static void test_overtaking(void) {
  g_autoptr(TwBenchReport) report = tw_fake_sweep();
  assert_sentence(report, TRUE,
                  "CUDA overtakes the CPU from N = 4096. 80% of its time is transfer.");
  assert_sentence(report, FALSE, "CUDA overtakes the CPU from N = 256.");

  TwBenchCase small = {TW_WORKLOAD_TRANSFORM, 16, 0};
  g_autoptr(TwBenchReport) bars = tw_bench_report_select(report, TW_SWEEP_NONE, &small);
  assert_sentence(bars, TRUE, "CUDA takes 9.69× as long as the CPU. 80% of its time is transfer.");
  bars->is_recorded = TRUE;
  assert_sentence(bars, TRUE,
                  "CUDA takes 9.69× as long as that machine’s CPU. 80% of its time is transfer.");
  g_assert_null(tw_bench_report_select(report, TW_SWEEP_BATCH, &small));
}

/* The CPU takes 10 ms for each transform of a batch, given in no order. */
static void assert_batch_sentence(TwFake challenger, const char *expected) {
  TwFake cpu = {.id = "cpu", .per_flop = 0.01 / 320};
  g_autoptr(TwBenchRequest) request = tw_fake_request_new(16);
  request->workload = TW_WORKLOAD_BATCH;
  g_array_append_vals(request->batches, (size_t[]){16, 1, 4}, 3);
  tw_fake_join(&cpu, request);
  tw_fake_join(&challenger, request);
  g_autoptr(TwBenchReport) report = tw_fake_run(request);
  assert_sentence(report, TRUE, expected);
}

static void test_other_outcomes(void) {
  assert_batch_sentence(
      (TwFake){.id = "cuda:0", .kind = TW_DEVICE_GPU, .upload = 0.01, .compute = 0.01},
      "CUDA overtakes the CPU from batch = 4. 50% of its time is transfer.");
  assert_batch_sentence(
      (TwFake){.id = "cuda:1", .kind = TW_DEVICE_GPU, .upload = 0.001, .compute = 0.003},
      "CUDA:1 is ahead of the CPU throughout, by up to 40× at batch = 16. "
      "25% of its time is transfer.");
  assert_batch_sentence(
      (TwFake){.id = "opencl:0", .kind = TW_DEVICE_CPU, .compute = 0.32},
      "OpenCL (CPU) does not overtake the CPU here: at best it takes 2.00× as long, at "
      "batch = 16. 0% of its time is transfer.");
}

static void test_lead_lost(void) {
  g_autoptr(TwBenchReport) report = tw_fake_sweep();
  for (guint i = 0; i < report->results->len; i++) {
    TwBenchResult *result = tw_bench_report_at(report, i);
    if (result->work.size == 65536 && g_str_equal(result->contender.device->id, "cuda:0"))
      result->upload = 100;
  }
  assert_sentence(report, TRUE,
                  "CUDA does not keep its lead over the CPU, which peaks at 12× at N = 16384. "
                  "80% of its time is transfer.");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/crossover/overtaking", test_overtaking);
  g_test_add_func("/crossover/other-outcomes", test_other_outcomes);
  g_test_add_func("/crossover/lead-lost", test_lead_lost);
  return g_test_run();
}
