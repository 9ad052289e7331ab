#pragma once

#include "bench/kernel/tw-kernel-worker.h"

#define TW_KERNEL_USUAL_TIMEOUT_S 10.0

/* Checks and times one size. Where its output alone does not show what is wrong, the kernel is also
 * tried at another size or with other blocks. */
TwKernelResult *tw_kernel_check(TwKernelWorker *worker, const TwKernelTrial *trial,
                                GCancellable *cancellable, GError **error);
