#include "gpu/tw-test-gpu.h"

#include "compute/tw-test-data.h"

TwDevice *tw_test_find_device(const char *id) {
  g_autoptr(GError) error = NULL;
  TwDevice *device = tw_device_find(id, &error);
  if (!device)
    g_test_skip(error->message);
  return device;
}

TwPlan *tw_test_plan(TwDevice *device, TwAlgorithm algorithm, size_t size, TwReduction reduction) {
  g_autoptr(GError) error = NULL;
  TwPlanSpec spec = tw_test_spec(algorithm, size, reduction);
  TwPlan *plan = tw_plan_new(device, &spec, NULL, &error);
  g_assert_no_error(error);
  return plan;
}

void tw_test_check(TwDevice *device, TwAlgorithm algorithm, size_t size, TwReduction reduction) {
  g_autoptr(TwPlan) plan = tw_test_plan(device, algorithm, size, reduction);
  TwFrames layout = {.samples = NULL,
                     .hop = size / 3 + 1,
                     .n_frames = 8,
                     .n_groups = 2,
                     .group_ends = (size_t[]){7, 8}};
  if (reduction == TW_REDUCTION_NONE)
    tw_test_check_transform(plan, 3, NULL);
  else
    tw_test_check_power(plan, &layout, NULL);
}

static gboolean open_idle(TwGpu *gpu, GError **error) {
  gpu->limits = (TwGpuLimits){.local_bytes = 227 << 10,
                              .block_items = 1024,
                              .buffer_bytes = (size_t)1 << 30,
                              .memory_bytes = (size_t)1 << 31,
                              .units = 132};
  gpu->identity = g_strdup("idle");
  return TRUE;
}

static gpointer load(TwGpu *gpu, GBytes *binary, const TwGpuKernel *kernel, GError **error) {
  return gpu;
}

static gpointer new_buffer(TwGpu *gpu, size_t bytes, GError **error) {
  return gpu;
}

static void free_buffer(TwGpu *gpu, gpointer buffer) {
  g_assert_true(buffer == gpu);
}

static size_t count_free_bytes(TwGpu *gpu) {
  return gpu->limits.memory_bytes;
}

static gpointer new_stream(TwGpu *gpu, size_t pinned_bytes, gpointer *pinned, GError **error) {
  return *pinned = g_malloc0(pinned_bytes);
}

static gboolean transfer(gpointer stream, gpointer buffer, size_t offset, gpointer pinned,
                         size_t bytes, GError **error) {
  return TRUE;
}

static gboolean launch(gpointer stream, const TwGpuKernel *kernel, size_t n_blocks,
                       const TwGpuArg *args, size_t n_args, GError **error) {
  return TRUE;
}

static gboolean finish(gpointer stream, double *seconds, GError **error) {
  return TRUE;
}

TwDevice *tw_test_idle_device(GBytes *(*compile)(TwGpu *gpu, const char *source, GError **error)) {
  static const TwBackend backend = {.name = "idle",
                                    .plan = tw_gpu_plan,
                                    .free_plan = tw_gpu_free_plan,
                                    .keep = tw_gpu_keep,
                                    .free_resident = tw_gpu_free_resident};
  static GPtrArray *devices;
  if (!devices)
    devices = g_ptr_array_new();
  TwGpuDriver driver = {.open = open_idle,
                        .compile = compile,
                        .load = load,
                        .new_buffer = new_buffer,
                        .free_buffer = free_buffer,
                        .count_free_bytes = count_free_bytes,
                        .new_stream = new_stream,
                        .write = transfer,
                        .read = transfer,
                        .launch = launch,
                        .finish = finish};
  TwGpu *gpu = tw_gpu_add_device(&backend, devices, "Idle", TW_DEVICE_GPU,
                                 g_memdup2(&driver, sizeof driver), NULL);
  g_assert_true(tw_gpu_open(gpu->device, NULL));
  return gpu->device;
}
