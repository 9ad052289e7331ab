#pragma once

#include "bench/kernel/tw-kernel-check.h"
#include "bench/runner/tw-bench-request.h"

/* Checks and times a person's kernel as a contender, case after case. */
typedef struct TwKernelTimer TwKernelTimer;

/* The contender's method must be that of one of the request's kernels. */
TwKernelTimer *tw_kernel_timer_new(const TwContender *contender, const TwBenchRequest *request);
void tw_kernel_timer_free(TwKernelTimer *timer);

/* Fills in the result for its case, or skips it with the reason. */
void tw_kernel_timer_measure(TwKernelTimer *timer, TwBenchResult *result,
                             GCancellable *cancellable);
