#include "base/tw-parallel.h"
#include "compute/gpu/tw-gpu.h"

enum {
  TYPICAL_UNITS = 30,
  MOST_COPYING_THREADS = 4
};

#define THREAD_COPY_RATE 6e9 /* bytes a second, to or from a device */
#define CALL_SECONDS 60e-6

/* Operations a second on one compute unit. OpenCL may run the kernels on a processor. */
static const double unit_flops[][TW_N_ALGORITHMS] = {
    [TW_DEVICE_CPU] = {[TW_ALGORITHM_DFT] = 1.4e9,
                       [TW_ALGORITHM_RADIX2] = 0.5e9,
                       [TW_ALGORITHM_RADIX4] = 0.6e9,
                       [TW_ALGORITHM_TUNED] = 1.5e9},
    [TW_DEVICE_GPU] = {[TW_ALGORITHM_DFT] = 20e9,
                       [TW_ALGORITHM_RADIX2] = 6e9,
                       [TW_ALGORITHM_RADIX4] = 15e9,
                       [TW_ALGORITHM_TUNED] = 50e9},
};

double tw_gpu_forecast(const TwDevice *device, const TwCost *cost, unsigned threads) {
  const TwGpu *gpu = device->state;
  double copy_rate = THREAD_COPY_RATE * tw_parallel_workers(threads, MOST_COPYING_THREADS);
  return CALL_SECONDS + cost->bytes / copy_rate +
         cost->flops / unit_flops[device->kind][cost->algorithm] / (double)gpu->limits.units;
}

const TwDevice *tw_gpu_get_typical_device(void) {
  static const TwBackend backend = {.forecast = tw_gpu_forecast};
  static TwGpu gpu = {.limits.units = TYPICAL_UNITS};
  static const TwDevice device = {.backend = &backend, .kind = TW_DEVICE_GPU, .state = &gpu};
  return &device;
}
