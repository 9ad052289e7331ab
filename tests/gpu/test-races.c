/* Runs each kind of kernel under a checker: Oclgrind for OpenCL, or NVIDIA's compute-sanitizer for
 * CUDA. The program starts itself again inside the checker, with a device's id as its argument. */

#include "compute/gpu/tw-gpu-plan.h"
#include "gpu/tw-test-gpu.h"

#define INSIDE "--inside"

typedef struct {
  const char *backend;
  const char *proof; /* in the output, that the checker was at work */
  const char *command[4];
} Checker;

static const char *program;

/* The frames end on the last sample of the last channel. */
static void run_resident_kernels(TwDevice *device, TwWidth width) {
  enum {
    SIZE = 60,
    HOP = 700,
    N_FRAMES = 4,
    LENGTH = 1 + (N_FRAMES - 1) * HOP + SIZE
  };
  static const float silence[LENGTH], weights[SIZE / 2 + 1];
  static const guint32 edges[] = {0, 1, 7, G_N_ELEMENTS(weights)};
  TwCells cells = {G_N_ELEMENTS(edges) - 1, edges, weights, 0, -1, TRUE};
  g_autoptr(TwPlan) plan = tw_test_plan(device, TW_ALGORITHM_TUNED, SIZE, TW_REDUCTION_POWER_BOTH);
  g_autoptr(TwResident) resident = tw_resident_new(device, width, 2, LENGTH, NULL, NULL);
  for (size_t c = 0; c < resident->n_channels; c++)
    g_assert_true(tw_resident_write(&(TwResidentSignal){.resident = resident, .channel = c},
                                    silence, LENGTH, NULL, NULL));
  float levels[G_N_ELEMENTS(edges) - 1 + G_N_ELEMENTS(weights)];
  TwResidentSignal mid = {.resident = resident, .first = 1, .next_weight = 0.5F};
  g_assert_true(tw_plan_power_resident(plan, &mid, &(TwFrames){.hop = HOP, .n_frames = N_FRAMES},
                                       &cells, levels, NULL, NULL));
  g_assert_cmpfloat(levels[cells.n_cells - 1], ==, cells.floor_db);
}

static void run_kernels(TwDevice *device) {
  /* One stage, idle work-items, Bluestein, an unpadded tile, two halves, and two passes. */
  static const size_t complex_sizes[] = {7, 60, 17, 2048, 4096, 2145};
  /* The last two are folded: in four, and in three with idle work-items. */
  static const size_t power_sizes[] = {3, 60, 17, 1024, 8192, 3645};
  for (TwAlgorithm algorithm = 0; algorithm < TW_ALGORITHM_TUNED; algorithm++)
    tw_test_check(device, algorithm, 32, TW_REDUCTION_POWER_SUM);
  tw_test_check(device, TW_ALGORITHM_RADIX4, 4096, TW_REDUCTION_NONE);
  tw_test_check(device, TW_ALGORITHM_TUNED, 1031, TW_REDUCTION_NONE);
  for (size_t i = 0; i < G_N_ELEMENTS(complex_sizes); i++)
    tw_test_check(device, TW_ALGORITHM_TUNED, complex_sizes[i], TW_REDUCTION_NONE);
  for (size_t i = 0; i < G_N_ELEMENTS(power_sizes); i++) {
    tw_test_check(device, TW_ALGORITHM_TUNED, power_sizes[i], TW_REDUCTION_POWER_SUM);
    tw_test_check(device, TW_ALGORITHM_TUNED, power_sizes[i], TW_REDUCTION_POWER_BOTH);
  }

  for (TwWidth width = TW_WIDTH_16_BITS; width <= TW_WIDTH_FLOAT; width++)
    run_resident_kernels(device, width);

  /* Enough frames that a segment has several pairs, and several work-items combine each value. */
  g_autoptr(TwPlan) plan = tw_test_plan(device, TW_ALGORITHM_TUNED, 60, TW_REDUCTION_POWER_MAX);
  tw_test_check_power(
      plan,
      &(TwFrames){.hop = 1,
                  .n_frames = 2 * ((TwGpuPlan *)plan->state)->method->parallel_segments + 41},
      NULL);
}

static void test_checker(gconstpointer data) {
  const Checker *checker = data;
  g_autofree char *path = g_find_program_in_path(checker->command[0]);
  g_autoptr(GError) error = NULL;
  if (!path) {
    g_test_skip_printf("%s is not installed.", checker->command[0]);
    return;
  }
  if (!tw_test_find_device(checker->backend))
    return;

  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_addv(builder, (const char **)checker->command);
  g_strv_builder_add_many(builder, program, INSIDE, checker->backend, NULL);
  g_auto(GStrv) command = g_strv_builder_end(builder);
  g_autofree char *complaints = NULL, *output = NULL;
  int status = 0;
  g_spawn_sync(NULL, command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output, &complaints, &status,
               &error);
  g_assert_no_error(error);
  /* Oclgrind's compiler counts the loops that it did not unroll. */
  g_autoptr(GRegex) harmless =
      g_regex_new("^\\d+ warnings? generated.\n", G_REGEX_MULTILINE, 0, NULL);
  g_autofree char *findings = g_regex_replace_literal(harmless, complaints, -1, 0, "", 0, NULL);
  g_assert_cmpstr(findings, ==, "");
  if (!g_spawn_check_wait_status(status, NULL) || !strstr(output, checker->proof))
    g_test_fail_printf("%s", output);
}

int main(int argc, char **argv) {
  static const Checker oclgrind = {.backend = "opencl",
                                   .proof = "Oclgrind",
                                   .command = {"oclgrind", "--data-races", "--uniform-writes"}};
  static const Checker memcheck = {
      .backend = "cuda",
      .proof = "0 errors",
      .command = {"compute-sanitizer", "--error-exitcode=1", "--tool=memcheck"}};
  static const Checker racecheck = {
      .backend = "cuda",
      .proof = "0 hazards",
      .command = {"compute-sanitizer", "--error-exitcode=1", "--tool=racecheck"}};
  program = argv[0];
  g_setenv("TWIDDLE_GPU_LOCAL_BYTES", "16384", TRUE);
  g_test_init(&argc, &argv, NULL);
  if (argc == 3 && g_str_equal(argv[1], INSIDE)) {
    TwDevice *device = tw_device_find(argv[2], NULL);
    run_kernels(device);
    g_print("%s\n", device->name);
    return 0;
  }
  g_test_add_data_func("/races/oclgrind", &oclgrind, test_checker);
  g_test_add_data_func("/races/memcheck", &memcheck, test_checker);
  g_test_add_data_func("/races/racecheck", &racecheck, test_checker);
  return g_test_run();
}
