#include "compute/tw-forecast.h"

#include "base/tw-parallel.h"
#include "compute/gpu/tw-gpu.h"

#include <math.h>

enum {
  TYPICAL_GPU_UNITS = 30,
  MOST_COPYING_THREADS = 4
};

/* tw_algorithm_flops() a second, for one core or compute unit. */
static const double cpu_rates[TW_N_ALGORITHMS] = {30e9, 2.5e9, 3.3e9, 30e9};
static const double cpu_kernel_rates[TW_N_ALGORITHMS] = {1.4e9, 0.5e9, 0.6e9, 1.5e9};
static const double gpu_rates[TW_N_ALGORITHMS] = {20e9, 6e9, 15e9, 50e9};

#define CONVOLUTION_FACTOR 4.0 /* for a size with a large prime factor */
#define THREAD_COPY_RATE 6e9   /* bytes a second, to or from a device */
#define DEVICE_CALL_SECONDS 60e-6

#define LEAST_TELLING_SECONDS 0.5e-3 /* shorter work shows overheads and little else */
#define LESSON_WEIGHT 0.25

/* The factor by which each device has been slower than the figures above, as its logarithm. */
typedef double Slowness[TW_N_ALGORITHMS];
static GMutex slowness_mutex;

static double *slowness_of(const TwDevice *device, TwAlgorithm algorithm) {
  static GHashTable *by_device;
  if (!by_device)
    by_device = g_hash_table_new(NULL, NULL);
  if (!g_hash_table_contains(by_device, device))
    g_hash_table_insert(by_device, (gpointer)device, g_new0(Slowness, 1));
  return (double *)g_hash_table_lookup(by_device, device) + algorithm;
}

static double count_flops(const TwEngineJob *job) {
  const TwPlanSpec *spec = &job->spec;
  double flops = tw_algorithm_flops(spec->algorithm, spec->size) * job->n_frames;
  if (spec->algorithm == TW_ALGORITHM_TUNED && !tw_is_smooth(spec->size))
    flops *= CONVOLUTION_FACTOR;
  return spec->input == TW_INPUT_COMPLEX ? flops : flops / 2;
}

static double count_bytes(const TwEngineJob *job) {
  if (job->spec.input == TW_INPUT_COMPLEX)
    return 2.0 * job->n_frames * job->spec.size * sizeof(TwComplex);
  return ((double)job->n_frames * job->hop + job->spec.size) * sizeof(float);
}

static double model_seconds(const TwDevice *device, const TwEngineJob *job) {
  TwAlgorithm algorithm = job->spec.algorithm;
  double flops = count_flops(job);
  if (device && device->backend == &tw_cpu_backend) {
    /* The CPU shares out even a single transform if it is long. */
    double n_tasks = MAX((double)job->n_frames, flops / 1e7);
    return flops / cpu_rates[algorithm] /
           tw_parallel_workers(job->threads, MIN(n_tasks, TW_MAX_THREADS));
  }
  double n_units = device ? ((const TwGpu *)device->state)->limits.units : TYPICAL_GPU_UNITS;
  const double *rates = device && device->kind == TW_DEVICE_CPU ? cpu_kernel_rates : gpu_rates;
  double copy_rate = THREAD_COPY_RATE * tw_parallel_workers(job->threads, MOST_COPYING_THREADS);
  return DEVICE_CALL_SECONDS + count_bytes(job) / copy_rate + flops / rates[algorithm] / n_units;
}

double tw_forecast_seconds(const TwDevice *device, const TwEngineJob *job) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&slowness_mutex);
  return model_seconds(device, job) * exp(*slowness_of(device, job->spec.algorithm));
}

void tw_forecast_learn(const TwDevice *device, const TwEngineJob *job, double seconds) {
  double expected = model_seconds(device, job);
  if (expected < LEAST_TELLING_SECONDS)
    return;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&slowness_mutex);
  double *slowness = slowness_of(device, job->spec.algorithm);
  *slowness += LESSON_WEIGHT * (log(seconds / expected) - *slowness);
}
