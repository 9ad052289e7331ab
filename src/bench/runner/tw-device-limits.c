#include "bench/runner/tw-device-limits.h"

#include "base/tw-activity.h"
#include "base/tw-clock.h"
#include "base/tw-memory.h"
#include "base/tw-parallel.h"
#include "compute/cpu/tw-isa.h"
#include "compute/gpu/tw-gpu-kernel.h"
#include "compute/gpu/tw-gpu-queue.h"

#include <math.h>

#define TRIES 5 /* the best counts, and the first only warms up */
#define MIB ((size_t)1 << 20)
#define COPIED_BYTES (256 * MIB) /* to be well beyond the caches */
#define COPIED_BYTES_A_THREAD (32 * MIB)
#define CPU_ROUNDS (1 << 20)
#define CPU_CHAINS 12 /* enough to hide the latency of two units, and few enough for registers */
#define GPU_CHAINS 64 /* as in limits.cl */
#define EMPTY_LAUNCHES 16

/* Each returns the operations that it did. Its sum is stored so that they cannot be left out. */
#define DEFINE_MULTIPLY_ADDS(name, lanes, ...)                                                     \
  __attribute__((__VA_ARGS__)) static double name(volatile float *sink) {                          \
    float __attribute__((vector_size(4 * (lanes)))) x[CPU_CHAINS], zero = {0};                     \
    for (int i = 0; i < CPU_CHAINS; i++)                                                           \
      x[i] = zero + *sink + (float)i;                                                              \
    for (int round = 0; round < CPU_ROUNDS; round++) {                                             \
      _Pragma("GCC unroll 12") for (int i = 0; i < CPU_CHAINS; i++) x[i] = x[i] * 0.75F + 1.0F;    \
    }                                                                                              \
    for (int i = 0; i < CPU_CHAINS * (lanes); i++)                                                 \
      *sink += x[i / (lanes)][i % (lanes)];                                                        \
    return 2.0 * (lanes)*CPU_CHAINS * CPU_ROUNDS;                                                  \
  }

DEFINE_MULTIPLY_ADDS(multiply_add_baseline, 4, noinline)
#ifdef __x86_64__
DEFINE_MULTIPLY_ADDS(multiply_add_avx2, 8, target("avx2,fma"))
DEFINE_MULTIPLY_ADDS(multiply_add_avx512, 16, target("avx512f"))
#endif

typedef struct {
  unsigned threads;
  char *from, *to;
  size_t share; /* bytes a thread */
  double operations[TW_MAX_THREADS];
} Host;

static void copy_share(size_t task, unsigned worker, gpointer data) {
  const Host *host = data;
  memcpy(host->to + task * host->share, host->from + task * host->share, host->share);
}

static void multiply_add(size_t task, unsigned worker, gpointer data) {
  static double (*const versions[])(volatile float *) = TW_FOR_EACH_ISA(multiply_add);
  volatile float sink = 0;
  ((Host *)data)->operations[task] = versions[tw_isa_get()](&sink);
}

static double time_on_host(Host *host, TwParallelFunc func, GCancellable *cancellable) {
  double best = INFINITY;
  guint stamp = 0;
  for (int i = 0; i < TRIES && tw_activity_wait_for_quiet(&stamp, cancellable, NULL); i++) {
    double start = tw_clock_now();
    tw_parallel_for(host->threads, host->threads, func, host);
    best = fmin(best, tw_clock_now() - start);
  }
  return best;
}

static TwDeviceLimits measure_host(unsigned threads, GCancellable *cancellable) {
  Host host = {.threads = tw_parallel_workers(threads, TW_MAX_THREADS)};
  host.share = MIN(COPIED_BYTES_A_THREAD, COPIED_BYTES / host.threads);
  size_t bytes = host.share * host.threads;
  g_autofree char *memory = tw_alloc(2, bytes, NULL);
  if (!memory)
    return (TwDeviceLimits){0};
  host.from = memset(memory, 1, bytes);
  host.to = memory + bytes;
  double copying = time_on_host(&host, copy_share, cancellable);
  double computing = time_on_host(&host, multiply_add, cancellable);
  return (TwDeviceLimits){.bandwidth = 2.0 * bytes / copying,
                          .flops = host.threads * host.operations[0] / computing};
}

typedef struct {
  const TwGpuKernel *kernel;
  size_t bytes;   /* to reserve */
  size_t n_items; /* of a launch */
  size_t count;   /* the kernel's last argument */
  double operations;
  int n_launches;
} Probe;

static void launch_probe(TwGpuQueue *queue, size_t task, gpointer data) {
  const Probe *probe = data;
  tw_gpu_queue_reserve(queue, probe->bytes);
  for (int i = 0; i < probe->n_launches; i++)
    tw_gpu_launch(queue, probe->kernel, probe->n_items, probe->operations,
                  tw_arg_buffer(queue->data), tw_arg_buffer(queue->spare),
                  tw_arg_uint(probe->count));
}

/* INFINITY if it fails. */
static double time_on_gpu(TwGpu *gpu, const char *name, Probe probe, GCancellable *cancellable) {
  probe.kernel = tw_gpu_kernel_get_plain(gpu, "limits", name, cancellable, NULL);
  double best = INFINITY;
  guint stamp = 0;
  for (int i = 0; i < TRIES; i++) {
    TwTiming timing = {0};
    if (!probe.kernel || !tw_activity_wait_for_quiet(&stamp, cancellable, NULL) ||
        !tw_gpu_run_tasks(gpu, &(TwRun){.cancellable = cancellable, .timing = &timing}, 1,
                          probe.bytes, launch_probe, &probe, NULL))
      return INFINITY;
    best = fmin(best, timing.compute);
  }
  return best;
}

static TwDeviceLimits measure_gpu(TwGpu *gpu, GCancellable *cancellable) {
  gboolean is_cpu = gpu->device->kind == TW_DEVICE_CPU;
  size_t most = MIN(gpu->limits.buffer_bytes, gpu->limits.memory_bytes / 16) / MIB * MIB;
  size_t bytes = MIN(most, COPIED_BYTES);
  bytes = is_cpu ? MIN(bytes, gpu->limits.units * COPIED_BYTES_A_THREAD) : bytes;
  Probe copy = {.bytes = bytes, .operations = 1, .n_launches = 1};
  copy.n_items = copy.count = bytes / (4 * sizeof(float));
  Probe sums = {.n_items = gpu->limits.units * 2048, .count = is_cpu ? 256 : 1024, .n_launches = 1};
  sums.bytes = sums.n_items * sizeof(float);
  sums.operations = 2.0 * GPU_CHAINS * sums.count;
  Probe empty = {.bytes = MIB, .n_items = 1, .operations = 1, .n_launches = EMPTY_LAUNCHES};
  double launch = time_on_gpu(gpu, "copy", empty, cancellable) / EMPTY_LAUNCHES;
  return (TwDeviceLimits){.bandwidth = 2.0 * bytes / time_on_gpu(gpu, "copy", copy, cancellable),
                          .flops = sums.n_items * sums.operations /
                                   time_on_gpu(gpu, "multiply_add", sums, cancellable),
                          .launch = launch};
}

gconstpointer tw_device_limits_key(const TwBenchDevice *device) {
  gboolean is_host = device->kind == TW_DEVICE_CPU &&
                     (device->is_peer || device->handle->backend == &tw_cpu_backend);
  return is_host ? NULL : device->handle->state;
}

TwDeviceLimits tw_device_limits_measure(const TwBenchDevice *device, unsigned threads,
                                        GCancellable *cancellable) {
  TwGpu *gpu = (TwGpu *)tw_device_limits_key(device);
  if (gpu && !tw_device_open(gpu->device, NULL))
    return (TwDeviceLimits){0};
  TwDeviceLimits limits = gpu ? measure_gpu(gpu, cancellable) : measure_host(threads, cancellable);
  gboolean is_whole = isnormal(limits.bandwidth) && isnormal(limits.flops) && limits.launch < 1;
  return is_whole ? limits : (TwDeviceLimits){0};
}
