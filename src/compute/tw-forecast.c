#include "compute/tw-forecast.h"

#include "compute/tw-backend.h"

#include <math.h>

#define CONVOLUTION_FACTOR 4.0 /* more operations for a size with a large prime factor */

#define SHORTEST_SECONDS 0.5e-3 /* to learn from: shorter work shows little but overheads */
#define LEARNING_RATE 0.25      /* how far one measurement moves the correction */

/* The logarithm of a device's measured time over its backend's estimate: for each algorithm, with
 * samples that are uploaded and that are resident. */
typedef double Slowness[TW_N_ALGORITHMS][2];
static GMutex slowness_mutex;

static double *slowness_of(const TwDevice *device, const TwEngineJob *job) {
  static GHashTable *by_device;
  if (!by_device)
    by_device = g_hash_table_new(NULL, NULL);
  if (!g_hash_table_contains(by_device, device))
    g_hash_table_insert(by_device, (gpointer)device, g_new0(Slowness, 1));
  Slowness *slowness = g_hash_table_lookup(by_device, device);
  return &(*slowness)[job->spec.algorithm][job->is_resident != FALSE];
}

static double count_flops(const TwEngineJob *job) {
  const TwPlanSpec *spec = &job->spec;
  double flops = tw_algorithm_flops(spec->algorithm, spec->size) * job->n_frames;
  if (spec->algorithm == TW_ALGORITHM_TUNED && !tw_is_smooth(spec->size))
    flops *= CONVOLUTION_FACTOR;
  return spec->input == TW_INPUT_COMPLEX ? flops : flops / 2;
}

static double count_bytes(const TwEngineJob *job) {
  if (job->is_resident)
    return 0;
  if (job->spec.input == TW_INPUT_COMPLEX)
    return 2.0 * job->n_frames * job->spec.size * sizeof(TwComplex);
  return ((double)job->n_frames * job->hop + job->spec.size) * sizeof(float);
}

static double ask_backend(const TwDevice *device, const TwEngineJob *job) {
  TwCost cost = {
      .algorithm = job->spec.algorithm,
      .n_transforms = job->n_frames,
      .flops = count_flops(job),
      .bytes = count_bytes(job),
  };
  return device->backend->forecast(device, &cost, job->threads);
}

double tw_forecast_seconds(const TwDevice *device, const TwEngineJob *job) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&slowness_mutex);
  return ask_backend(device, job) * exp(*slowness_of(device, job));
}

void tw_forecast_learn(const TwDevice *device, const TwEngineJob *job, double seconds) {
  double expected = ask_backend(device, job);
  if (expected < SHORTEST_SECONDS)
    return;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&slowness_mutex);
  double *slowness = slowness_of(device, job);
  *slowness += LEARNING_RATE * (log(seconds / expected) - *slowness);
}
