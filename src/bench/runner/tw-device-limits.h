#pragma once

#include "bench/tw-bench-result.h"

/* Times a copy, a chain of multiply-adds and an empty launch on the hardware that a device of this
 * machine runs on. It takes about 0.2 s, after compiling. What cannot be measured is 0. */
TwDeviceLimits tw_device_limits_measure(const TwBenchDevice *device, unsigned threads,
                                        GCancellable *cancellable);

/* The same for all devices and peers that share that hardware, through one API. */
gconstpointer tw_device_limits_key(const TwBenchDevice *device);
