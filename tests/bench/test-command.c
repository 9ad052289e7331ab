#include "bench/formats/tw-bench-file.h"

#include <glib/gstdio.h>
#include <math.h>
#include <sndfile.h>
#include <sys/wait.h>

static const char *program;

/* Returns standard output, or standard error if wrong usage is expected. */
static char *bench(const char *arguments, int expected_status) {
  g_autofree char *quoted = g_shell_quote(program);
  g_autofree char *command = g_strdup_printf("%s bench %s", quoted, arguments);
  g_autofree char *out = NULL, *err = NULL;
  int status = 0;
  g_assert_true(g_spawn_command_line_sync(command, &out, &err, &status, NULL));
  g_test_message("%s\n%s", command, err);
  g_assert_true(WIFEXITED(status));
  g_assert_cmpint(WEXITSTATUS(status), ==, expected_status);
  return expected_status == 2 ? g_steal_pointer(&err) : g_steal_pointer(&out);
}

static TwBenchReport *bench_json(const char *arguments, int expected_status) {
  g_autofree char *with_json = g_strconcat("--json --repeats 1 ", arguments, NULL);
  g_autofree char *text = bench(with_json, expected_status);
  g_autoptr(GBytes) json = g_bytes_new(text, strlen(text));
  g_autoptr(GError) error = NULL;
  TwBenchReport *report = tw_bench_report_from_json(json, "output", &error);
  g_assert_no_error(error);
  return report;
}

static int status_with(const char *named_device) {
  return tw_device_find(named_device, NULL) ? 0 : 1;
}

static void test_only_a_named_device_must_be_there(void) {
  g_free(bench("-a tuned -N 16 --repeats 1 -b cpu --peers", 0));
  g_free(bench("-a tuned -N 16 --repeats 1 -b cuda:0", status_with("cuda")));
  g_autofree char *table = bench("-a tuned -N 16 --repeats 1 -b cuda:99,cpu", 1);
  g_assert_nonnull(strstr(table, "Tuned on CPU "));
}

static void test_rows(void) {
  g_autoptr(TwBenchReport) report = bench_json("--sizes '16..32, 100' --backends cpu,cpu:3", 1);
  g_assert_cmpuint(report->results->len, ==, 3 * 2 * TW_N_ALGORITHMS);
  for (guint i = 0; i < report->results->len; i++) {
    const TwBenchResult *result = tw_bench_report_at(report, i);
    gboolean can_run =
        g_str_equal(result->contender.device->id, "cpu") &&
        tw_algorithm_check_size(result->contender.method->algorithm, result->work.size, NULL);
    g_assert_cmpuint(result->work.size, ==, ((size_t[]){16, 32, 100})[i / 8]);
    g_assert_cmpint(tw_bench_result_is_ranked(result), ==, can_run);
  }
}

static void test_workloads(void) {
  g_autoptr(TwBenchReport) batch = bench_json("-b cpu -a tuned -N 64 --points 2^12 --threads 1", 0);
  g_assert_cmpint(batch->workload, ==, TW_WORKLOAD_BATCH);
  g_assert_cmpuint(batch->threads, ==, 1);
  g_assert_cmpuint(tw_bench_report_at(batch, 0)->work.batch, ==, 64);
  g_autoptr(TwBenchReport) spectrum =
      bench_json("-b cpu -a tuned -N 64 --points 2^12 --overlap 50 --average max", 0);
  g_assert_cmpint(spectrum->average, ==, TW_AVERAGE_MAX);
  g_assert_cmpuint(tw_bench_report_at(spectrum, 0)->work.batch, ==, 127);
  g_autoptr(TwBenchReport) sweep = bench_json("-b cpu -a tuned --batch 1..4", 0);
  g_assert_cmpint(sweep->sweep, ==, TW_SWEEP_BATCH);
  g_assert_cmpuint(sweep->results->len, ==, 3);
}

static void test_redraw(void) {
  g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
  g_autofree char *path = g_build_filename(folder, "noise.wav", NULL);
  const char *generate[] = {program, "generate", "white", "--duration", "1", "-o", path, NULL};
  g_assert_true(g_spawn_sync(NULL, (char **)generate, NULL, 0, NULL, NULL, NULL, NULL, NULL, NULL));
  g_autofree char *quoted = g_shell_quote(path);
  g_autofree char *arguments = g_strconcat("--workload redraw -b cpu,opencl ", quoted, NULL);
  g_autoptr(TwBenchReport) report = bench_json(arguments, status_with("opencl"));
  g_unlink(path);
  g_rmdir(folder);
  g_free(bench("--workload redraw -b cpu", 2));

  const TwBenchResult *cpu = tw_bench_report_at(report, 0), *device = tw_bench_report_at(report, 1);
  g_assert_true(tw_bench_result_is_ranked(cpu) && cpu->resident == 0);
  if (device->contender.device->missing) {
    g_test_skip(device->contender.device->missing);
    return;
  }
  g_assert_true(tw_bench_result_is_ranked(device));
  g_assert_true(device->error > 0 && device->resident > 0 && device->uploaded > 0);
}

static void test_table(void) {
  g_autofree char *table = bench("-b cpu,fftw -a tuned -N 16,32 --repeats 1", status_with("fftw"));
  g_assert_nonnull(strstr(table, "One transform, N = 32\nTuned on CPU "));
  if (tw_device_find("fftw", NULL))
    g_assert_nonnull(strstr(table, "as fast as FFTW in the geometric mean"));
}

static void test_kernel_without_its_device(void) {
  const char *kernel = g_test_get_filename(G_TEST_DIST, "../data/kernels/4-radix4.cu", NULL);
  g_autofree char *arguments = g_strdup_printf("-b cuda:99 -N 16 --kernel '%s'", kernel);
  g_autofree char *table = bench(arguments, 1);
  g_assert_nonnull(strstr(table, "4-radix4.cu on CUDA:99  Skipped: "));
  if (tw_device_find("cuda", NULL))
    return;
  /* Radix-2 is skipped at once at this N, so no device has anything to compile. */
  g_autofree char *on_every_device = g_strdup_printf("-a radix2 -N 3 --kernel '%s'", kernel);
  g_free(bench(on_every_device, 1));
}

static void test_files(void) {
  static const char *const starts[][2] = {{"a.JSON", "{"},
                                          {"a.csv", "# format"},
                                          {"a.png", "\x89PNG"},
                                          {"a.svg", "<?xml"},
                                          {"a.pdf", "%PDF"}};
  g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(starts); i++) {
    g_autofree char *path = g_build_filename(folder, starts[i][0], NULL);
    g_autofree char *arguments = g_strdup_printf("-b cpu -N 8,9 --repeats 1 -o '%s'", path);
    g_autofree char *out = bench(arguments, 0), *content = NULL;
    g_assert_cmpstr(out, ==, "");
    g_assert_true(g_file_get_contents(path, &content, NULL, NULL));
    g_assert_true(g_str_has_prefix(content, starts[i][1]));
    g_unlink(path);
  }
  g_rmdir(folder);
}

static void test_from(void) {
  g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
  g_autofree char *path = g_build_filename(folder, "saved.json", NULL), *saved = NULL;
  g_autofree char *save = g_strdup_printf("-b cpu,cpu:3 -N 16,32 --repeats 1 -o '%s'", path);
  g_autofree char *from = g_strdup_printf("--from '%s'", path);
  g_autofree char *json = g_strconcat(from, " --json", NULL);
  g_autofree char *part = g_strconcat(from, " -N 32 -a dft -b cpu:3", NULL);
  g_autofree char *none = g_strconcat(from, " -N 64", NULL);
  g_free(bench(save, 1));
  g_assert_true(g_file_get_contents(path, &saved, NULL, NULL));
  g_autofree char *again = bench(json, 0), *table = bench(from, 0), *refusal = bench(none, 2);
  g_assert_cmpstr(again, ==, saved);
  g_assert_nonnull(strstr(table, "One transform, N = 32\nDirect DFT on CPU "));
  g_assert_nonnull(strstr(refusal, "no such results"));
  g_autoptr(TwBenchReport) chosen = bench_json(part, 0);
  g_assert_cmpuint(chosen->results->len, ==, 1);
  g_assert_cmpint(chosen->sweep, ==, TW_SWEEP_NONE);
  g_assert_cmpstrv(chosen->warnings,
                   ((const char *[]){"--repeats has no effect here, and is ignored.", NULL}));
  g_unlink(path);
  g_rmdir(folder);
}

static void test_extreme_levels(void) {
  static const float amplitudes[] = {1e18F, 1e-22F};
  g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
  g_autofree char *path = g_build_filename(folder, "a.wav", NULL);
  g_autofree char *arguments = g_strdup_printf("-b cpu -a tuned -N 1024 '%s'", path);
  for (size_t i = 0; i < G_N_ELEMENTS(amplitudes); i++) {
    SF_INFO info = {.samplerate = 8000, .channels = 1, .format = SF_FORMAT_WAV | SF_FORMAT_FLOAT};
    SNDFILE *file = sf_open(path, SFM_WRITE, &info);
    for (int n = 0; n < 4096; n++)
      sf_write_float(file, &(float){amplitudes[i] * sinf(0.3F * n)}, 1);
    sf_close(file);
    g_assert_cmpint(truncate(path, 12000), ==, 0); /* for a warning, which the report must keep */
    g_autoptr(TwBenchReport) report = bench_json(arguments, 0);
    g_assert_true(tw_bench_result_is_ranked(tw_bench_report_at(report, 0)));
    g_assert_cmpfloat(tw_bench_report_at(report, 0)->error, >, 0);
    g_assert_cmpuint(g_strv_length(report->warnings), >, 0);
  }
  g_unlink(path);
  g_rmdir(folder);
}

static void test_wrong_usage(void) {
  static const char *const cases[][2] = {
      {"-N 0", "from 1 to 16777216"},
      {"-N ''", "whole number"},
      {"-N 1,024", "plain digits"},
      {"-N 64..16", "from 64"},
      {"-a fast", "radix2"},
      {"-b gpu", "opencl"},
      {"--budget 0", "from 0.001"},
      {"--workload transform --batch 2", "--workload batch"},
      {"--workload batch --overlap 50", "--workload spectrum"},
      {"--batch 2 --points 8", "not both"},
      {"-b cpu -N 8,16 --batch 1,2", "not both"},
      {"-b cpu -N 2^24 --batch 2^20", "limit"},
      {"--plot bars", "roofline"},
      {"--kernel a.c", ".cu"},
      {"-o a.txt", ".json"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *message = bench(cases[i][0], 2);
    g_assert_nonnull(strstr(message, cases[i][1]));
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  program = argv[1];
  g_test_add_func("/command/rows", test_rows);
  g_test_add_func("/command/named-device", test_only_a_named_device_must_be_there);
  g_test_add_func("/command/workloads", test_workloads);
  g_test_add_func("/command/redraw", test_redraw);
  g_test_add_func("/command/table", test_table);
  g_test_add_func("/command/kernel-without-its-device", test_kernel_without_its_device);
  g_test_add_func("/command/files", test_files);
  g_test_add_func("/command/from", test_from);
  g_test_add_func("/command/extreme-levels", test_extreme_levels);
  g_test_add_func("/command/wrong-usage", test_wrong_usage);
  return g_test_run();
}
