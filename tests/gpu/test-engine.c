/* The engine: faults, "auto", cancelling and leaving. OpenCL's first device plays the GPU. */

#include "base/tw-background.h"
#include "base/tw-error.h"
#include "base/tw-parallel.h"
#include "compute/gpu/tw-gpu-fault.h"
#include "compute/tw-engine-resident.h"
#include "compute/tw-engine.h"
#include "compute/tw-forecast.h"
#include "compute/tw-plan-cache.h"
#include "compute/tw-test-data.h"
#include "gpu/tw-test-gpu.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum {
  SIZE = 4096,
  N_CALLS = 24,
  CALL_FRAMES = 5,
  N_THREADS = 4
};

typedef struct {
  TwGpuFault fault;
  gint64 n_spared;
  const char *words; /* of the message */
} Fault;

typedef struct {
  TwEngine *engine;
  const float *samples;
  float *rows;
  GError *errors[N_CALLS];
} Calls;

static TwEngineJob job_for(const char *backend) {
  TwPlanSpec spec = {.size = SIZE,
                     .algorithm = TW_ALGORITHM_RADIX2,
                     .input = TW_INPUT_REAL_FRAMES,
                     .reduction = TW_REDUCTION_POWER_SUM,
                     .window = {.kind = TW_WINDOW_KAISER, .beta = 3}};
  return (TwEngineJob){.backend = backend,
                       .spec = spec,
                       .n_frames = N_CALLS * CALL_FRAMES,
                       .hop = SIZE,
                       .threads = 1};
}

static TwEngine *new_engine(const TwEngineJob *job) {
  g_autoptr(GError) error = NULL;
  TwEngine *engine = tw_engine_new(job, NULL, &error);
  g_assert_no_error(error);
  return engine;
}

static void make_call(size_t call, unsigned worker, gpointer data) {
  Calls *calls = data;
  TwFrames frames = {
      .samples = calls->samples + call * CALL_FRAMES * SIZE, .hop = SIZE, .n_frames = CALL_FRAMES};
  tw_engine_power(calls->engine, &frames, calls->rows + call * tw_bin_count(SIZE), NULL,
                  &calls->errors[call]);
}

/* Several threads share the engine. Unless one of them fails, every row must be right. */
static gboolean run_job(TwEngine *engine, GError **error) {
  g_auto(TwTestBuffer) samples = tw_test_buffer_new_random(N_CALLS * CALL_FRAMES * SIZE, 0);
  g_auto(TwTestBuffer) rows = tw_test_buffer_new(N_CALLS * tw_bin_count(SIZE), 0);
  Calls calls = {
      .engine = engine, .samples = samples.floats, .rows = rows.floats, .errors = {NULL}};
  tw_parallel_for(N_THREADS, N_CALLS, make_call, &calls);

  size_t ends[N_CALLS];
  for (size_t call = 0; call < N_CALLS; call++) {
    ends[call] = (call + 1) * CALL_FRAMES;
    if (calls.errors[call])
      g_propagate_error(*error ? NULL : error, calls.errors[call]);
  }
  if (*error)
    return FALSE;
  TwPlanSpec spec = job_for(NULL).spec;
  spec.window_length = SIZE;
  g_autofree double *expected =
      tw_test_reference_power(&spec, &(TwFrames){.samples = samples.floats,
                                                 .hop = SIZE,
                                                 .n_frames = ends[N_CALLS - 1],
                                                 .n_groups = N_CALLS,
                                                 .group_ends = ends});
  g_assert_cmpfloat(tw_test_error(rows.floats, expected, rows.n_floats), <=,
                    tw_test_power_tolerance(&spec));
  return TRUE;
}

static void assert_runs_on(TwEngine *engine, const char *id) {
  g_autoptr(GError) error = NULL;
  run_job(engine, &error);
  g_assert_no_error(error);
  g_assert_cmpstr(tw_engine_get_device(engine)->id, ==, id);
}

static void test_fault(gconstpointer data) {
  const Fault *fault = data;
  TwDevice *device = tw_test_find_device("opencl");
  if (!device)
    return;
  TwEngineJob named = job_for("opencl"), automatic = job_for(TW_BACKEND_AUTO);
  g_autoptr(GError) error = NULL;
  tw_plan_cache_forget(device);
  tw_gpu_fault_inject(fault->fault, fault->n_spared);
  g_autoptr(TwEngine) failing = tw_engine_new(&named, NULL, &error);
  g_assert_cmpint(failing != NULL, ==, fault->n_spared > 0);
  g_assert_false(failing && run_job(failing, &error));
  g_assert_error(error, TW_ERROR, TW_ERROR_DEVICE);
  g_assert_nonnull(strstr(error->message, fault->words));
  g_assert_nonnull(strstr(error->message, device->id));

  tw_gpu_fault_inject(fault->fault, fault->n_spared);
  g_autoptr(TwEngine) surviving = new_engine(&automatic);
  g_assert_cmpint(tw_engine_get_device(surviving) == device, ==, fault->n_spared > 0);
  assert_runs_on(surviving, "cpu");
  g_assert_nonnull(strstr(tw_engine_get_warning(surviving), fault->words));

  tw_gpu_fault_inject(TW_GPU_FAULT_NONE, 0);
  g_autoptr(TwEngine) recovered = new_engine(&automatic);
  assert_runs_on(recovered, device->id);
  g_assert_null(tw_engine_get_warning(recovered));
}

/* Returns TRUE in a new process, which has started no driver and has this variable set. */
static gboolean is_in_new_process(const char *variable, const char *value) {
  if (g_test_subprocess())
    return g_setenv(variable, value, TRUE);
  if (tw_test_find_device("opencl")) {
    g_test_trap_subprocess(NULL, 0, 0);
    g_test_trap_assert_passed();
  }
  return FALSE;
}

static void test_fault_from_environment(void) {
  if (!is_in_new_process("TWIDDLE_GPU_FAULT", "memory:2"))
    return;
  TwEngineJob job = job_for(TW_BACKEND_AUTO);
  g_autoptr(TwEngine) engine = new_engine(&job);
  g_assert_null(tw_engine_get_warning(engine));
  assert_runs_on(engine, "cpu");
  g_assert_nonnull(strstr(tw_engine_get_warning(engine), "out of memory"));
}

static gboolean has_loaded_driver(void) {
  g_autofree char *maps = NULL;
  g_assert_true(g_file_get_contents("/proc/self/maps", &maps, NULL, NULL));
  return strstr(maps, "libpocl") || strstr(maps, "libcuda");
}

static void test_small_jobs_start_no_driver(void) {
  if (!is_in_new_process("TWIDDLE_AUTO_DEVICE", ""))
    return;
  TwEngineJob job = job_for(TW_BACKEND_AUTO);
  job.spec.algorithm = TW_ALGORITHM_TUNED;
  for (int i = 0; i < 10000; i++)
    tw_engine_free(new_engine(&job));
  g_autoptr(TwEngine) engine = new_engine(&job);
  assert_runs_on(engine, "cpu");
  g_assert_false(has_loaded_driver());
}

static TwDevice *first_gpu(void) {
  TwDevice *device = tw_device_find("cuda", NULL) ?: tw_device_find("opencl", NULL);
  return device->kind == TW_DEVICE_GPU ? device : NULL;
}

static void test_long_job_gets_gpu_if_any(void) {
  if (!is_in_new_process("TWIDDLE_AUTO_DEVICE", ""))
    return;
  TwEngineJob job = job_for(TW_BACKEND_AUTO);
  job.n_frames = 1 << 30;
  g_autoptr(TwEngine) engine = new_engine(&job);
  g_assert_cmpstr(tw_engine_get_device(engine)->id, ==, first_gpu() ? first_gpu()->id : "cpu");
  g_assert_null(tw_engine_get_warning(engine));
}

static void pretend_to_take(const TwDevice *device, const TwEngineJob *job, double seconds) {
  for (int i = 0; i < 50; i++)
    tw_forecast_learn(device, job, seconds);
  g_assert_cmpfloat_with_epsilon(tw_forecast_seconds(device, job), seconds, seconds / 100);
}

static void test_cpu_works_until_gpu_is_faster(void) {
  if (!is_in_new_process("TWIDDLE_AUTO_DEVICE", ""))
    return;
  TwDevice *cpu = tw_device_find("cpu", NULL), *gpu = first_gpu() ?: tw_device_find("opencl", NULL);
  gpu->kind = TW_DEVICE_GPU;
  TwEngineJob job = job_for(TW_BACKEND_AUTO);
  job.n_frames = 100000;
  pretend_to_take(cpu, &job, 5);
  g_autoptr(TwEngine) engine = new_engine(&job);
  g_assert_true(tw_engine_get_device(engine) == cpu);

  float silence[SIZE] = {0}, row[SIZE];
  while (tw_engine_get_device(engine) == cpu) {
    g_assert_true(tw_engine_power(engine, &(TwFrames){.samples = silence, .hop = 1, .n_frames = 1},
                                  row, NULL, NULL));
    g_assert_null(tw_engine_get_warning(engine));
    g_usleep(10 * G_TIME_SPAN_MILLISECOND);
  }
  assert_runs_on(engine, gpu->id);
  g_autoptr(TwEngine) next = new_engine(&job);
  g_assert_true(tw_engine_get_device(next) == gpu);

  pretend_to_take(gpu, &job, 500);
  assert_runs_on(engine, "cpu");
  g_assert_null(tw_engine_get_warning(engine));
}

static gpointer cancel_soon(gpointer cancellable) {
  g_usleep(g_test_rand_int_range(20, 300) * G_TIME_SPAN_MILLISECOND);
  g_cancellable_cancel(cancellable);
  return NULL;
}

static gpointer compile_for_ever(gpointer unused, GError **error) {
  g_usleep((gulong)G_TIME_SPAN_HOUR);
  return NULL;
}

/* abort() stands for the destructor of something that a compiler made after it had started. */
static void test_exit_while_compiling(void) {
  if (!g_test_subprocess()) {
    g_test_trap_subprocess(NULL, 0, 0);
    g_test_trap_assert_passed();
    g_test_trap_assert_stdout("unflushed");
    return;
  }
  tw_background_unref(tw_background_start(compile_for_ever, NULL, g_free));
  atexit(abort);
  fputs("unflushed", stdout);
}

static void test_cancelling_is_no_failure(void) {
  TwDevice *device = tw_test_find_device("opencl");
  if (!device)
    return;
  TwEngineJob job = {.backend = TW_BACKEND_AUTO,
                     .spec = {.size = TW_MAX_DFT_SIZE, .algorithm = TW_ALGORITHM_DFT},
                     .n_frames = 1};
  g_autoptr(TwEngine) engine = new_engine(&job);
  g_autofree TwComplex *points = g_new0(TwComplex, 2 * TW_MAX_DFT_SIZE);
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_autoptr(GError) error = NULL;
  GThread *canceller = g_thread_new("canceller", cancel_soon, cancellable);
  tw_engine_transform(engine, points, points + TW_MAX_DFT_SIZE, 1,
                      &(TwRun){.cancellable = cancellable}, &error);
  g_thread_join(canceller);
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_true(tw_engine_get_device(engine) == device);
  g_assert_null(tw_engine_get_warning(engine));
}

static void test_refusals(void) {
  static const struct {
    TwEngineJob job;
    TwErrorCode code;
  } refusals[] = {
      {.job = {.backend = "cpu:1", .spec = {.size = 8}, .n_frames = 1},
       .code = TW_ERROR_UNAVAILABLE},
      {.job = {.backend = "opencl:99", .spec = {.size = 8}, .n_frames = 1},
       .code = TW_ERROR_UNAVAILABLE},
      {.job = {.backend = "cufft", .spec = {.size = 8}, .n_frames = 1}, .code = TW_ERROR_USAGE},
      {.job = {.backend = TW_BACKEND_AUTO,
               .spec = {.size = 12, .algorithm = TW_ALGORITHM_RADIX2},
               .n_frames = 1},
       .code = TW_ERROR_USAGE},
      {.job = {.backend = "cpu", .spec = {.size = 8, .input = TW_INPUT_REAL_FRAMES}, .n_frames = 1},
       .code = TW_ERROR_USAGE},
      {.job = {.backend = "cpu",
               .spec = {.size = 8, .reduction = TW_REDUCTION_POWER_SUM},
               .n_frames = 1},
       .code = TW_ERROR_USAGE},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(refusals); i++) {
    g_autoptr(GError) error = NULL;
    g_assert_null(tw_engine_new(&refusals[i].job, NULL, &error));
    g_assert_error(error, TW_ERROR, (int)refusals[i].code);
  }
}

static TwPlan *get_cached(size_t size) {
  TwPlanSpec spec = {.size = size, .algorithm = TW_ALGORITHM_TUNED};
  return tw_plan_cache_get(tw_device_find("cpu", NULL), &spec, NULL, NULL);
}

static void test_plan_cache(void) {
  g_autoptr(TwPlan) used = get_cached(1), unused = get_cached(2);
  for (size_t i = 0; i < TW_PLAN_CACHE_MAX_PLANS; i++) {
    tw_plan_unref(get_cached(3 + i));
    g_autoptr(TwPlan) again = get_cached(1);
    g_assert_true(again == used);
  }
  g_assert_false(tw_plan_cache_has_like(unused->device, &unused->spec));
  tw_plan_unref(get_cached(1 << 23));
  g_assert_false(tw_plan_cache_has_like(used->device, &used->spec));
}

static void test_plan_cache_counts_scratch(void) {
  enum {
    LARGE_PRIME = 3000017
  };
  g_autoptr(TwPlan) large = get_cached(LARGE_PRIME);
  tw_plan_unref(get_cached(1));
  g_assert_true(tw_plan_cache_has_like(large->device, &large->spec));
  g_autofree TwComplex *points = g_new0(TwComplex, 2 * LARGE_PRIME);
  g_assert_true(tw_plan_transform(large, points, points + LARGE_PRIME, 1, NULL, NULL));
  tw_plan_unref(get_cached(1 << 22));
  g_assert_false(tw_plan_cache_has_like(large->device, &large->spec));
}

static void test_compile_without_threads(void) {
  TwDevice *device = tw_test_find_device("opencl");
  if (!device)
    return;
  if (!g_test_subprocess()) {
    g_test_trap_subprocess(NULL, 60 * G_USEC_PER_SEC, 0);
    g_test_trap_assert_passed();
    return;
  }
  g_assert_true(tw_device_open(device, NULL));
  pthread_attr_t impossible;
  pthread_attr_init(&impossible);
  pthread_attr_setstacksize(&impossible, G_MAXSIZE / 2 + 1);
  g_assert_cmpint(pthread_setattr_default_np(&impossible), ==, 0);
  g_assert_null(g_thread_try_new(NULL, (GThreadFunc)g_strdup, NULL, NULL));
  TwPlanSpec spec = {.size = 64, .algorithm = TW_ALGORITHM_TUNED};
  g_autoptr(TwPlan) plan = tw_plan_new(device, &spec, NULL, NULL);
  g_assert_nonnull(plan);
}

/* Two of PoCL's devices play GPUs, and the first has no room for a plan. */
static void test_second_gpu(void) {
  if (!g_test_subprocess()) {
    const TwDevice *device = tw_device_find("opencl", NULL);
    if (!device || !g_regex_match_simple("^(pthread|cpu)-", device->name, 0, 0)) {
      g_test_skip("The first OpenCL device is not PoCL's.");
      return;
    }
    g_test_trap_subprocess(NULL, 0, 0);
    g_test_trap_assert_passed();
    return;
  }
  g_unsetenv("TWIDDLE_AUTO_DEVICE");
  g_setenv("CUDA_VISIBLE_DEVICES", "", TRUE);
  g_setenv("POCL_DEVICES", "pthread basic", TRUE);
  TwDevice *first = tw_device_find("opencl:0", NULL), *second = tw_device_find("opencl:1", NULL);
  g_assert_true(tw_device_open(first, NULL));
  ((TwGpu *)first->state)->limits.buffer_bytes = 1;
  first->kind = second->kind = TW_DEVICE_GPU;
  TwEngineJob job = job_for(TW_BACKEND_AUTO);
  g_assert_true(tw_engine_find_home(&job, NULL, NULL) == second);
}

int main(int argc, char **argv) {
  static const Fault compile = {
      .fault = TW_GPU_FAULT_COMPILE, .n_spared = 0, .words = "failed to compile"};
  static const Fault lost = {.fault = TW_GPU_FAULT_LOST, .n_spared = 100, .words = "was lost"};
  static const Fault memory = {
      .fault = TW_GPU_FAULT_MEMORY, .n_spared = 9, .words = "out of memory"};
  g_setenv("TWIDDLE_AUTO_DEVICE", "opencl", TRUE);
  g_test_init(&argc, &argv, NULL);
  g_test_add_data_func("/engine/fault/compile", &compile, test_fault);
  g_test_add_data_func("/engine/fault/lost", &lost, test_fault);
  g_test_add_data_func("/engine/fault/memory", &memory, test_fault);
  g_test_add_func("/engine/fault/from-environment", test_fault_from_environment);
  g_test_add_func("/engine/auto/small-jobs-start-no-driver", test_small_jobs_start_no_driver);
  g_test_add_func("/engine/auto/long-job-gets-gpu-if-any", test_long_job_gets_gpu_if_any);
  g_test_add_func("/engine/auto/cpu-works-until-gpu-is-faster", test_cpu_works_until_gpu_is_faster);
  g_test_add_func("/engine/auto/second-gpu", test_second_gpu);
  g_test_add_func("/engine/exit-while-compiling", test_exit_while_compiling);
  g_test_add_func("/engine/cancelling-is-no-failure", test_cancelling_is_no_failure);
  g_test_add_func("/engine/refusals", test_refusals);
  g_test_add_func("/engine/plan-cache", test_plan_cache);
  g_test_add_func("/engine/plan-cache-counts-scratch", test_plan_cache_counts_scratch);
  g_test_add_func("/engine/compile-without-threads", test_compile_without_threads);
  return g_test_run();
}
